#include "editor/palette/palette.h"

#include "base/os/file.h"
#include "editor/assets/assets.h"
#include "editor/commands/commands.h"
#include "editor/core/editor.h"

enum { WORD_SCORE = 80, RUN_SCORE = 60, LONGEST_TEXT = 255 };

static bool starts_word(const char *text, const char *at) {
    const bool is_capital = at > text && rk_ascii_lower(*at) != *at && rk_ascii_lower(at[-1]) == at[-1];
    return at == text || is_capital || strchr(" _-./:", at[-1]) != NULL;
}

int rk_fuzzy_score(const char *query, const char *text) {
    const size_t length = strlen(text) < LONGEST_TEXT ? strlen(text) : LONGEST_TEXT;
    // For the query so far, the best score with its last letter just before each place.
    int best[LONGEST_TEXT + 1];
    memset(best, 0xff, (length + 1) * sizeof *best);
    best[0] = 0;
    int top = 0;
    for (; *query != '\0' && top >= 0; query++) {
        if (*query == ' ') {
            continue;
        }
        top = -1;
        int adjacent = best[0];
        best[0] = -1;
        int earlier = -1;
        for (size_t i = 0; i < length; i++) {
            earlier = adjacent > earlier ? adjacent : earlier;
            const int joined = adjacent >= 0 && adjacent + RUN_SCORE > earlier ? adjacent + RUN_SCORE : earlier;
            const bool fits = joined >= 0 && rk_ascii_lower(text[i]) == rk_ascii_lower(*query);
            adjacent = best[i + 1];
            best[i + 1] = fits ? joined + LONGEST_TEXT + WORD_SCORE * starts_word(text, text + i) : -1;
            top = best[i + 1] > top ? best[i + 1] : top;
        }
    }
    return top > 0 ? top - (int)length : top;
}

static const char *kept(rk_palette *palette, const char *text) {
    return text != NULL ? rk_arena_string(&palette->arena, text) : NULL;
}

void rk_palette_offer(rk_palette *palette, const rk_palette_item *item) {
    const int score = rk_fuzzy_score(palette->query, item->title);
    size_t at = palette->results.count;
    while (at > 0 && palette->results.items[at - 1].score < score) {
        at--;
    }
    if (score >= 0 && at < RK_MAX_PALETTE_RESULTS) {
        const rk_palette_item copy = {kept(palette, item->key), kept(palette, item->title), kept(palette, item->detail),
                                      kept(palette, item->icon)};
        rk_array_insert(&palette->results, at, (rk_palette_result){copy, palette->provider, score});
        palette->results.count -= palette->results.count > RK_MAX_PALETTE_RESULTS;
    }
}

void rk_palette_search(rk_palette *palette, rk_editor *editor, const rk_palette_provider_desc *only,
                       const char *query) {
    rk_arena_reset(&palette->arena);
    palette->results.count = 0;
    palette->query = query;
    if (only != NULL) {
        palette->provider = only;
        only->list(editor, only->user, palette);
        return;
    }
    bool has_prefix = false;
    RK_EACH_EXTENSION(editor, rk_palette_provider_desc, provider) {
        has_prefix |= query[0] != '\0' && provider->prefix == query[0];
    }
    palette->query += has_prefix;
    RK_EACH_EXTENSION(editor, rk_palette_provider_desc, provider) {
        if (!has_prefix || provider->prefix == query[0]) {
            const rk_extension_call call = rk_extension_enter(editor, provider);
            palette->provider = provider;
            provider->list(editor, provider->user, palette);
            rk_extension_leave(editor, call);
        }
    }
}

void rk_palette_free(rk_palette *palette) {
    rk_array_free(&palette->results);
    rk_arena_free(&palette->arena);
}

void rk_editor_add_palette_provider(rk_editor *editor, const rk_palette_provider_desc *desc) {
    RK_EXTEND(editor, rk_palette_provider_desc, desc);
}

static void list_commands(rk_editor *editor, void *user, rk_palette *palette) {
    (void)user;
    RK_EACH_EXTENSION(editor, rk_editor_command_desc, command) {
        const rk_command_state state = rk_command_state_of(editor, command, &palette->arena);
        if (state.is_enabled) {
            const char *title = rk_command_full_title(command, state.title, &palette->arena);
            rk_palette_offer(
                palette, &(rk_palette_item){command->id, title, rk_command_shortcut(editor, command), command->icon});
        }
    }
}

static void choose_command(rk_editor *editor, void *user, const char *id) {
    (void)user;
    rk_editor_run_command(editor, id);
}

/// A service: the project's files, listed again only after one has changed.
typedef struct rk_palette_files {
    rk_strings paths;
    rk_arena arena;
} rk_palette_files;

static void forget_files(void *instance) {
    rk_palette_files *files = instance;
    rk_array_free(&files->paths);
    rk_arena_free(&files->arena);
}

static void on_file_changed(void *user, const rk_project_file_changed *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    forget_files(user);
}

static void list_files(rk_editor *editor, void *user, rk_palette *palette) {
    rk_palette_files *files = user;
    if (files->paths.count == 0) {
        rk_list_files(&files->arena, rk_editor_folder(editor), &files->paths, NULL);
    }
    for (size_t i = 0; i < files->paths.count; i++) {
        const char *path = files->paths.items[i];
        if ((rk_starts_with(path, "assets/") || rk_starts_with(path, "scripts/")) &&
            !rk_ends_with_ignoring_case(path, ".meta")) {
            rk_palette_offer(palette, &(rk_palette_item){path, path, .icon = rk_asset_icon(editor, path)});
        }
    }
}

static void choose_file(rk_editor *editor, void *user, const char *path) {
    (void)user;
    if (RK_PUBLISH(editor->events, rk_file_wanted, &(rk_file_wanted){{path}})) {
        rk_editor_toast(editor, RK_LOG_INFO, "Nothing in the editor opens %s", path);
    }
}

void rk_editor_add_palette_providers(rk_editor *editor) {
    rk_palette_files *files = RK_ARENA_NEW(&editor->arena, rk_palette_files, 1);
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_palette_files", files, .destroy = forget_files});
    RK_SUBSCRIBE(editor->events, rk_project_file_changed, on_file_changed, .user = files, .owner = files);
    rk_editor_add_palette_provider(editor,
                                   &(rk_palette_provider_desc){"commands", NULL, list_commands, choose_command, '>'});
    rk_editor_add_palette_provider(editor, &(rk_palette_provider_desc){"assets", files, list_files, choose_file, '#'});
}

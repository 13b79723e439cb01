#include "editor/assets/browser.h"

#include "base/hash.h"
#include "base/os/entries.h"
#include "base/os/path.h"
#include "editor/assets/assets.h"
#include "editor/assets/file_steps.h"
#include "editor/assets/health.h"
#include "editor/assets/operations.h"
#include "editor/commands/commands.h"
#include "editor/core/editor.h"
#include "editor/core/watch.h"
#include "editor/project/edit_game.h"
#include "editor/settings/state_file.h"

#define STATE_FILE "assets.json"
/// Links can make a tree of any size.
enum { MOST_DEPTH = 32, MOST_FOLDERS = 65536 };

typedef struct keyed_path {
    const char *key, *path;
} keyed_path;

/// A text that sorts in any letter case, and with 2 before 10: each number follows a 0 and its count of digits.
static const char *sort_key(const char *path, rk_arena *arena) {
    char *key = RK_ARENA_NEW(arena, char, 3 * strlen(path) + 1);
    char *end = key;
    for (const char *at = path; *at != '\0'; at++) {
        if (rk_ascii_is_digit(*at) && (at == path || !rk_ascii_is_digit(at[-1]))) {
            uint8_t digits = 1;
            while (digits < UINT8_MAX && rk_ascii_is_digit(at[digits])) {
                digits++;
            }
            *end++ = '0';
            *end++ = (char)digits;
        }
        *end++ = rk_ascii_lower(*at);
    }
    return key;
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(((const keyed_path *)a)->key, ((const keyed_path *)b)->key);
}

/// They all start alike for `skipped` bytes.
static void sort_paths(const rk_strings *paths, size_t skipped) {
    rk_arena arena = {0};
    keyed_path *all = RK_ARENA_NEW(&arena, keyed_path, paths->count + 1);
    for (size_t i = 0; i < paths->count; i++) {
        all[i] = (keyed_path){sort_key(paths->items[i] + skipped, &arena), paths->items[i]};
    }
    qsort(all, paths->count, sizeof *all, compare_keys);
    for (size_t i = 0; i < paths->count; i++) {
        paths->items[i] = all[i].path;
    }
    rk_arena_free(&arena);
}

static rk_strings folders_in(const rk_editor *editor, const char *folder, rk_arena *arena) {
    rk_strings paths = {0};
    rk_list_subfolders(arena, rk_asset_file(editor, folder, arena), &paths);
    for (size_t i = 0; i < paths.count; i++) {
        paths.items[i] = rk_path_join(arena, folder, paths.items[i]);
    }
    sort_paths(&paths, strlen(folder));
    return paths;
}

static void add_folders(const rk_editor *editor, const char *folder, uint32_t depth, rk_arena *arena, rk_strings *all) {
    rk_strings inner = folders_in(editor, folder, arena);
    rk_array_push(all, folder);
    for (size_t i = 0; i < inner.count && depth < MOST_DEPTH && all->count < MOST_FOLDERS; i++) {
        add_folders(editor, inner.items[i], depth + 1, arena, all);
    }
    rk_array_free(&inner);
}

void rk_list_asset_folders(const rk_editor *editor, rk_arena *arena, rk_strings *folders) {
    add_folders(editor, "", 0, arena, folders);
}

static void add_to_tree(rk_browser *self, const char *folder, uint32_t depth) {
    rk_strings inner = folders_in(self->editor, folder, &self->arena);
    const bool is_open = rk_map_get(&self->open_folders, rk_hash_name(folder), NULL) && depth < MOST_DEPTH;
    rk_array_push(&self->tree, (rk_browser_folder){folder, depth, inner.count > 0, is_open});
    for (size_t i = 0; is_open && i < inner.count; i++) {
        add_to_tree(self, inner.items[i], depth + 1);
    }
    rk_array_free(&inner);
}

static bool holds_word(const char *text, const char *word, size_t length) {
    for (; *text != '\0'; text++) {
        size_t same = 0;
        while (same < length && rk_ascii_lower(text[same]) == rk_ascii_lower(word[same])) {
            same++;
        }
        if (same == length) {
            return true;
        }
    }
    return false;
}

static bool matches(const rk_browser *self, const char *path) {
    for (const char *word = self->query; *(word += strspn(word, " ")) != '\0'; word += strcspn(word, " ")) {
        if (!holds_word(path, word, strcspn(word, " "))) {
            return false;
        }
    }
    const rk_asset_kind_desc *kind = self->kind[0] != '\0' ? rk_asset_kind_of(self->editor, path) : NULL;
    return self->kind[0] == '\0' || (kind != NULL && strcmp(kind->id, self->kind) == 0);
}

static void add_items(rk_browser *self, rk_strings *paths, bool are_folders) {
    for (size_t i = 0; i < paths->count; i++) {
        rk_array_push(&self->items, (rk_browser_item){paths->items[i], are_folders});
    }
    rk_array_free(paths);
}

static void list_items(rk_browser *self) {
    const bool is_filtered = rk_browser_is_filtered(self);
    rk_strings paths = is_filtered ? (rk_strings){0} : folders_in(self->editor, self->folder, &self->arena);
    add_items(self, &paths, true);
    const size_t skipped = strlen(self->folder) + (self->folder[0] != '\0');
    const rk_catalog *catalog = rk_editor_catalog(self->editor);
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const char *path = catalog->assets.items[i].path;
        if (rk_file_is_within(path, self->folder) && strlen(path) > skipped &&
            (is_filtered ? matches(self, path + skipped) : strchr(path + skipped, '/') == NULL)) {
            rk_array_push(&paths, rk_arena_string(&self->arena, path));
        }
    }
    sort_paths(&paths, skipped);
    add_items(self, &paths, false);
}

static void set_text(char **field, const char *text) {
    char *old = *field;
    *field = rk_copy_string(text);
    free(old);
}

static void list_all(rk_browser *self) {
    rk_arena_reset(&self->arena);
    while (self->folder[0] != '\0' &&
           rk_path_kind_of(rk_asset_file(self->editor, self->folder, &self->arena)) != RK_PATH_FOLDER) {
        set_text(&self->folder, rk_asset_folder(self->folder, &self->arena));
    }
    self->tree.count = 0;
    self->items.count = 0;
    add_to_tree(self, "", 0);
    list_items(self);
    self->cursor = self->cursor < self->items.count ? self->cursor : 0;
    self->anchor = self->anchor < self->items.count ? self->anchor : 0;
}

static void read_selection(rk_browser *self) {
    rk_map_clear(&self->selected);
    for (size_t i = 0; rk_selected_asset_at(self->editor, i) != NULL; i++) {
        rk_map_put(&self->selected, rk_hash_name(rk_selected_asset_at(self->editor, i)), 0);
    }
    const bool is_astray = self->items.count > 0 && !rk_browser_is_selected(self, self->cursor);
    for (size_t i = self->items.count; is_astray && !self->is_selecting && i-- > 0;) {
        self->cursor = rk_browser_is_selected(self, i) ? i : self->cursor;
        self->anchor = self->cursor;
    }
}

rk_browser *rk_browser_of(const rk_editor *editor) {
    rk_browser *self = RK_EDITOR_SERVICE(editor, rk_browser);
    if (self->is_outdated) {
        list_all(self);
    }
    if (self->is_outdated || self->is_selection_outdated) {
        read_selection(self);
    }
    self->is_outdated = false;
    self->is_selection_outdated = false;
    return self;
}

static void outdate(void *user) {
    rk_browser *self = user;
    self->is_outdated = true;
    RK_PUBLISH(self->editor->events, rk_browser_changed, &(rk_browser_changed){0});
}

static void start_visit(rk_browser *self) {
    self->cursor = 0;
    self->anchor = 0;
    self->visit++;
    outdate(self);
}

void rk_browser_go_to(rk_browser *browser, const char *folder) {
    rk_arena arena = {0};
    set_text(&browser->folder, folder);
    for (const char *outer = browser->folder; outer[0] != '\0';) {
        outer = rk_asset_folder(outer, &arena);
        rk_map_put(&browser->open_folders, rk_hash_name(outer), 0);
    }
    rk_arena_free(&arena);
    start_visit(browser);
}

void rk_browser_toggle_folder(rk_browser *browser, const char *folder) {
    if (rk_map_get(&browser->open_folders, rk_hash_name(folder), NULL)) {
        rk_map_remove(&browser->open_folders, rk_hash_name(folder));
    } else {
        rk_map_put(&browser->open_folders, rk_hash_name(folder), 0);
    }
    outdate(browser);
}

void rk_browser_filter(rk_browser *browser, const char *query, const char *kind) {
    set_text(&browser->query, query);
    set_text(&browser->kind, kind);
    start_visit(browser);
}

bool rk_browser_is_selected(const rk_browser *browser, size_t index) {
    return rk_map_get(&browser->selected, rk_hash_name(browser->items.items[index].path), NULL);
}

void rk_browser_choose(rk_browser *browser, size_t index, rk_select_mode mode, bool is_range) {
    rk_strings paths = {0};
    if (index < browser->items.count) {
        browser->cursor = index;
        browser->anchor = is_range ? browser->anchor : index;
        const size_t last = index > browser->anchor ? index : browser->anchor;
        for (size_t i = index + browser->anchor - last; i <= last; i++) {
            rk_array_push(&paths, browser->items.items[i].path);
        }
    }
    browser->is_selecting = true;
    rk_select_assets(browser->editor, paths.items, paths.count, mode);
    rk_browser_of(browser->editor);
    browser->is_selecting = false;
    rk_array_free(&paths);
    RK_PUBLISH(browser->editor->events, rk_browser_changed, &(rk_browser_changed){0});
}

void rk_browser_step(rk_browser *browser, ptrdiff_t items, bool is_range) {
    if (browser->items.count == 0) {
        return;
    }
    const ptrdiff_t last = (ptrdiff_t)browser->items.count - 1;
    // The first key only takes up the item that the cursor is at, unless it goes to an end.
    const bool moves = rk_browser_is_selected(browser, browser->cursor) || items > last || items < -last;
    const ptrdiff_t wanted = (ptrdiff_t)browser->cursor + (moves ? items : 0);
    rk_browser_choose(browser, (size_t)(wanted < 0 ? 0 : wanted > last ? last : wanted), RK_SELECT_ONLY, is_range);
}

void rk_browser_jump(rk_browser *browser, char letter) {
    const size_t count = browser->items.count;
    const size_t first = count > 0 ? browser->cursor + rk_browser_is_selected(browser, browser->cursor) : 0;
    for (size_t i = first; i < first + count; i++) {
        if (rk_ascii_lower(rk_path_name(browser->items.items[i % count].path)[0]) == rk_ascii_lower(letter)) {
            rk_browser_choose(browser, i % count, RK_SELECT_ONLY, false);
            return;
        }
    }
}

void rk_browser_open(rk_browser *browser, size_t index) {
    if (index >= browser->items.count) {
        return;
    }
    const rk_browser_item item = browser->items.items[index];
    rk_arena arena = {0};
    if (item.is_folder) {
        rk_select_assets(browser->editor, NULL, 0, RK_SELECT_ONLY);
        rk_browser_go_to(browser, item.path);
    } else {
        RK_PUBLISH(browser->editor->events, rk_file_wanted, &(rk_file_wanted){{rk_project_path(item.path, &arena)}});
    }
    rk_arena_free(&arena);
}

rk_path_list rk_selected_assets(const rk_editor *editor, rk_arena *arena) {
    size_t count = 0;
    while (rk_selected_asset_at(editor, count) != NULL) {
        count++;
    }
    const char **paths = RK_ARENA_NEW(arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        paths[i] = rk_selected_asset_at(editor, i);
    }
    return (rk_path_list){paths, count};
}

/// An asset that is selected elsewhere, such as in the palette, is brought into view.
static void follow_selection(void *user, const rk_selection_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rk_browser *self = user;
    self->is_selection_outdated |= event->document == NULL;
    const char *first = rk_selected_asset_at(self->editor, 0);
    rk_arena arena = {0};
    const bool is_filtered = rk_browser_is_filtered(self);
    if (event->document == NULL && !self->is_selecting && !is_filtered && first != NULL &&
        strcmp(rk_asset_folder(first, &arena), self->folder) != 0) {
        rk_browser_go_to(self, rk_asset_folder(first, &arena));
    }
    rk_arena_free(&arena);
    RK_PUBLISH(self->editor->events, rk_browser_changed, &(rk_browser_changed){0});
}

/// What has left the grid is no longer selected.
static void follow_files(void *user, const rk_files_rearranged *event, rk_delivery *delivery) {
    (void)delivery;
    rk_browser *self = user;
    rk_arena arena = {0};
    set_text(&self->folder, rk_path_after(event->moves, self->folder, &arena));
    const rk_path_list selected = rk_selected_assets(self->editor, &arena);
    rk_strings kept = {0};
    bool differs = false;
    for (size_t i = 0; i < selected.count; i++) {
        const char *path = rk_path_after(event->moves, selected.items[i], &arena);
        const char *old_folder = rk_path_after(event->moves, rk_asset_folder(selected.items[i], &arena), &arena);
        if (strcmp(rk_asset_folder(path, &arena), old_folder) == 0 &&
            rk_path_kind_of(rk_asset_file(self->editor, path, &arena)) != RK_PATH_MISSING) {
            rk_array_push(&kept, path);
        }
        differs |= path != selected.items[i];
    }
    if (differs || kept.count != selected.count) {
        self->is_selecting = true;
        rk_select_assets(self->editor, kept.items, rk_selection_is_of_assets(self->editor) ? kept.count : 0,
                         RK_SELECT_ONLY);
        self->is_selecting = false;
    }
    rk_array_free(&kept);
    rk_arena_free(&arena);
}

/// The watcher tells of files alone.
static void follow_file(void *user, const rk_project_file_changed *event, rk_delivery *delivery) {
    (void)delivery;
    if (event->path == NULL) {
        outdate(user);
    }
}

static void go_up(rk_editor *editor, void *user) {
    (void)user;
    rk_browser *self = rk_browser_of(editor);
    rk_arena arena = {0};
    const char *left = rk_arena_string(&arena, self->folder);
    rk_browser_go_to(self, rk_asset_folder(left, &arena));
    rk_browser_of(editor);
    for (size_t i = 0; i < self->items.count; i++) {
        self->cursor = strcmp(self->items.items[i].path, left) == 0 ? i : self->cursor;
    }
    self->anchor = self->cursor;
    rk_arena_free(&arena);
}

static void select_all(rk_editor *editor, void *user) {
    (void)user;
    rk_browser *self = rk_browser_of(editor);
    self->anchor = self->items.count > 0 ? self->items.count - 1 : 0;
    rk_browser_choose(self, 0, RK_SELECT_ONLY, true);
}

static void flip_compact(rk_editor *editor, void *user) {
    (void)editor;
    rk_browser *self = user;
    self->is_compact = !self->is_compact;
    self->visit++;
    outdate(self);
}

static bool is_compact(rk_editor *editor, void *user) {
    (void)editor;
    return ((const rk_browser *)user)->is_compact;
}

static void restore(rk_browser *self) {
    rk_arena arena = {0};
    json_t *state = rk_state_file_read(rk_editor_file(self->editor, &arena, ".retick/editor/" STATE_FILE));
    const char *folder = json_string_value(json_object_get(state, "folder"));
    self->is_compact = json_is_true(json_object_get(state, "compact"));
    if (folder != NULL && folder[0] != '/' && folder[0] != '.' && strstr(folder, "/.") == NULL) {
        rk_browser_go_to(self, folder);
    }
    json_decref(state);
    rk_arena_free(&arena);
}

static void destroy_browser(void *instance) {
    rk_browser *self = instance;
    if (self->visit > 0) {
        json_t *state = json_pack("{sb so*}", "compact", self->is_compact, "folder", json_string(self->folder));
        rk_state_file_write(rk_editor_state_file(self->editor, &self->arena, STATE_FILE), state, NULL);
        json_decref(state);
    }
    free(self->folder);
    free(self->query);
    free(self->kind);
    rk_array_free(&self->items);
    rk_array_free(&self->tree);
    rk_map_free(&self->open_folders);
    rk_map_free(&self->selected);
    rk_arena_free(&self->arena);
    free(self);
}

void rk_editor_add_asset_browser(rk_editor *editor) {
    rk_editor_add_file_steps(editor);
    rk_editor_add_asset_health(editor);
    rk_browser *self = RK_NEW(rk_browser, 1);
    *self = (rk_browser){editor, rk_copy_string(""), rk_copy_string(""), rk_copy_string(""), .is_outdated = true};
    rk_map_put(&self->open_folders, rk_hash_name(""), 0);
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_browser", self, .destroy = destroy_browser});
    RK_EDITOR_WATCH(editor, rk_catalog_changed, outdate, self);
    RK_SUBSCRIBE(editor->events, rk_selection_changed, follow_selection, .user = self, .owner = self);
    RK_SUBSCRIBE(editor->events, rk_files_rearranged, follow_files, .user = self, .owner = self);
    RK_SUBSCRIBE(editor->events, rk_project_file_changed, follow_file, .user = self, .owner = self);
    const rk_editor_command_desc commands[] = {
        {"assets.up", NULL, "Up a Folder", go_up, "Project/Assets", 40},
        {"assets.select_all", NULL, "Select All Assets", select_all, "Project/Assets", 40},
        {"assets.compact", self, "Show as a List", flip_compact, "Project/Assets", 40, .is_checked = is_compact},
    };
    rk_editor_add_commands(editor, commands, RK_COUNT(commands));
    restore(self);
}

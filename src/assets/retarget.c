#include "assets/retarget.h"

#include "assets/codes.h"
#include "base/os/path.h"

void rk_retargeting_init(rk_retargeting *work, const rk_catalog *catalog, const rk_path_changes *changes,
                         bool files_move) {
    *work = (rk_retargeting){changes, files_move};
    rk_targets_init(&work->before, catalog, NULL);
    rk_targets_init(&work->after, catalog, files_move ? changes : NULL);
}

void rk_retargeting_free(rk_retargeting *work) {
    rk_targets_free(&work->before);
    rk_targets_free(&work->after);
}

/// `folder` has no "..".
static const char *path_from(const char *folder, const char *path, rk_arena *arena) {
    const char *rest = strcmp(folder, ".") == 0 ? "" : rk_arena_format(arena, "%s/", folder);
    while (*rest && strncmp(rest, path, strcspn(rest, "/") + 1) == 0) {
        const size_t length = strcspn(rest, "/") + 1;
        rest += length;
        path += length;
    }
    for (; *rest; rest++) {
        path = *rest == '/' ? rk_arena_format(arena, "../%s", path) : path;
    }
    return path;
}

static const char *base_after(const rk_retargeting *work, const char *source, rk_arena *arena) {
    const rk_path_changes *moves = work->files_move ? work->changes : NULL;
    const char *project = rk_arena_format(arena, "%s.ldtk", rk_path_folder(arena, source));
    const bool is_level =
        rk_ends_with_ignoring_case(source, ".ldtkl") && rk_catalog_find_name(work->before.catalog, project);
    return rk_relative_base(rk_path_after(moves, is_level ? project : source, arena), arena);
}

static const char *relative_text(const rk_retargeting *work, const char *source, const char *text, const char *target,
                                 const char *wanted, rk_arena *arena) {
    const char *base = base_after(work, source, arena);
    const char *written = rk_path_with_slashes(arena, text);
    const bool is_unmoved = wanted == target && (text[0] == '/' || strcmp(base, rk_relative_base(source, arena)) == 0);
    const bool still_leads = strcmp(rk_path_collapse(arena, rk_path_join(arena, base, written)), wanted) == 0;
    return is_unmoved || still_leads ? text : path_from(base, wanted, arena);
}

static bool leads_to(const rk_retargeting *work, rk_mention_form form, const char *text, const char *wanted,
                     rk_arena *arena) {
    const char *target = rk_mention_target(&work->after, "", &(rk_mention){form, .text = text}, arena);
    return target && strcmp(target, wanted) == 0;
}

/// A class stays a plain name while that tells its prefab apart.
static const char *class_text(const rk_retargeting *work, const char *text, const char *wanted, rk_arena *arena) {
    const char *name = rk_path_name(wanted);
    const char *stem = rk_arena_format(arena, "%.*s", (int)(strlen(name) - strlen(".prefab")), name);
    return leads_to(work, RK_MENTION_CLASS, text, wanted, arena)   ? text
           : leads_to(work, RK_MENTION_CLASS, stem, wanted, arena) ? stem
                                                                   : wanted;
}

/// `mention->text` itself if it can stay. NULL if nothing would do.
static const char *new_text(const rk_retargeting *work, const char *source, const rk_mention *mention,
                            rk_arena *arena) {
    const char *text = mention->text;
    const char *target = rk_mention_target(&work->before, source, mention, arena);
    if (!target || (work->files_move && rk_starts_with(text, RK_GUID_PREFIX))) {
        return text;
    }
    const char *wanted = rk_path_after(work->changes, target, arena);
    if (mention->form == RK_MENTION_RELATIVE) {
        return relative_text(work, source, text, target, wanted, arena);
    }
    if (mention->form == RK_MENTION_CONSTANT) {
        const char *name = rk_asset_constant(wanted, arena);
        return leads_to(work, RK_MENTION_CONSTANT, name, wanted, arena) ? name : NULL;
    }
    if (mention->form == RK_MENTION_CLASS && !rk_ends_with_ignoring_case(text, ".prefab") &&
        !rk_starts_with(text, RK_GUID_PREFIX)) {
        return class_text(work, text, wanted, arena);
    }
    return wanted == target ? text : wanted;
}

bool rk_retarget(const rk_retargeting *work, const char *source, const rk_text *text, rk_text *out, rk_error *err) {
    rk_arena arena = {0};
    rk_mentions found = {0};
    rk_find_mentions(source, text, &arena, &found);
    size_t done = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < found.count; i++) {
        const rk_mention *mention = &found.items[i];
        const char *replacement = new_text(work, source, mention, &arena);
        if (!replacement) {
            ok = rk_fail(err, RK_CODE_CONSTANT_CLASH, (rk_place){rk_catalog_file(work->before.catalog, source, &arena)},
                         "the asset that %s calls %s would share its constant with another; choose a name that differs "
                         "in a letter or a digit",
                         rk_path_name(source), mention->text);
        } else if (mention->start >= done && strcmp(replacement, mention->text) != 0) {
            rk_text_append_bytes(out, text->items + done, mention->start - done);
            rk_append_mention(out, mention, replacement);
            done = mention->end;
        }
    }
    rk_text_append_bytes(out, rk_text_string(text) + done, text->count - done);
    rk_array_free(&found);
    rk_arena_free(&arena);
    return ok;
}

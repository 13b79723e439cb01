#include "assets/targets.h"

#include "assets/kinds.h"
#include "base/hash.h"
#include "base/os/path.h"
#include "gen/constants.h"

#define PREFAB_ENDING ".prefab"
/// In a map of names, for one that two assets have.
#define AMBIGUOUS UINT64_MAX

void rk_path_changes_add(rk_path_changes *changes, const char *from, const char *to) {
    rk_map_put(&changes->index_by_from, rk_hash_bytes(from, strlen(from)), changes->all.count);
    rk_array_push(&changes->all,
                  (rk_path_change){rk_arena_string(&changes->arena, from), rk_arena_string(&changes->arena, to)});
}

void rk_path_changes_free(rk_path_changes *changes) {
    rk_array_free(&changes->all);
    rk_map_free(&changes->index_by_from);
    rk_arena_free(&changes->arena);
}

const char *rk_path_after(const rk_path_changes *changes, const char *path, rk_arena *arena) {
    for (size_t length = changes ? strlen(path) : 0; length > 0; length--) {
        uint64_t index = 0;
        if ((path[length] == '\0' || path[length] == '/') &&
            rk_map_get(&changes->index_by_from, rk_hash_bytes(path, length), &index)) {
            return rk_arena_format(arena, "%s%s", changes->all.items[index].to, path + length);
        }
    }
    return path;
}

const char *rk_asset_constant(const char *path, rk_arena *arena) {
    rk_project_constants constants = {.arena = *arena};
    rk_constants_add_asset(&constants, path, "");
    const char *name = constants.all.items[0].name;
    *arena = constants.arena;
    rk_array_free(&constants.all);
    return name;
}

static void enter(rk_map *names, uint64_t key, size_t index) {
    uint64_t known = index;
    rk_map_get(names, key, &known);
    rk_map_put(names, key, known == index ? index : AMBIGUOUS);
}

static uint64_t class_key(const char *name, size_t length, bool ignores_case) {
    uint64_t key = ignores_case;
    for (size_t i = 0; i < length; i++) {
        key = rk_hash_combine(key, (uint8_t)(ignores_case ? rk_ascii_lower(name[i]) : name[i]));
    }
    return key;
}

static void enter_class(rk_targets *targets, const char *name, size_t index) {
    const size_t length = strlen(name) - strlen(PREFAB_ENDING);
    enter(&targets->by_class, class_key(name, length, false), index);
    enter(&targets->by_class, class_key(name, length, true), index);
}

void rk_targets_init(rk_targets *targets, const rk_catalog *catalog, const rk_path_changes *moves) {
    *targets = (rk_targets){catalog};
    rk_arena scratch = {0};
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const char *path = rk_path_after(moves, catalog->assets.items[i].path, &targets->arena);
        rk_array_push(&targets->paths, path);
        enter(&targets->by_constant, rk_hash_name(rk_asset_constant(path, &scratch)), i);
        rk_arena_reset(&scratch);
        if (rk_ends_with_ignoring_case(path, PREFAB_ENDING)) {
            enter_class(targets, path, i);
            enter_class(targets, rk_path_name(path), i);
        }
    }
    rk_arena_free(&scratch);
}

void rk_targets_free(rk_targets *targets) {
    rk_array_free(&targets->paths);
    rk_map_free(&targets->by_class);
    rk_map_free(&targets->by_constant);
    rk_arena_free(&targets->arena);
}

const char *rk_relative_base(const char *source, rk_arena *arena) {
    // LDtk keeps its levels in a folder beside the project, and their paths start from the project.
    const char *folder = rk_path_folder(arena, source);
    return rk_ends_with_ignoring_case(source, ".ldtkl") ? rk_path_folder(arena, folder) : folder;
}

const char *rk_catalog_file(const rk_catalog *catalog, const char *path, rk_arena *arena) {
    return rk_path_collapse(arena, rk_path_join(arena, catalog->folder, path));
}

static const char *named_target(const rk_catalog *catalog, const char *name, bool may_be_missing) {
    const bool looks_like_one = rk_has_built_in_ending(name) || !rk_guid_is_zero(rk_guid_of_name(name));
    const rk_asset *asset =
        looks_like_one ? rk_catalog_find_name(catalog, name) : rk_catalog_find(catalog, rk_hash_name(name));
    return asset ? asset->path : looks_like_one && may_be_missing ? name : NULL;
}

static const char *relative_target(const rk_catalog *catalog, const char *source, const char *text, rk_arena *arena) {
    const char *written = rk_path_with_slashes(arena, text);
    if (strstr(written, ":/")) {
        return NULL;
    }
    const char *path = rk_path_collapse(arena, rk_path_join(arena, rk_relative_base(source, arena), written));
    const char *inside = rk_catalog_path_of_file(catalog, arena, rk_path_join(arena, catalog->folder, path));
    const rk_asset *asset = inside ? rk_catalog_find_name(catalog, inside) : NULL;
    return asset ? asset->path : inside ? inside : path[0] == '/' ? NULL : path;
}

const char *rk_mention_target(const rk_targets *targets, const char *source, const rk_mention *mention,
                              rk_arena *arena) {
    const char *text = mention->text;
    uint64_t index = AMBIGUOUS;
    if (mention->form == RK_MENTION_RELATIVE) {
        return relative_target(targets->catalog, source, text, arena);
    }
    if (mention->form == RK_MENTION_CONSTANT) {
        rk_map_get(&targets->by_constant, rk_hash_name(text), &index);
    } else if (mention->form != RK_MENTION_CLASS || rk_ends_with_ignoring_case(text, PREFAB_ENDING) ||
               rk_starts_with(text, RK_GUID_PREFIX)) {
        // A script may well name a file that it is going to write.
        return named_target(targets->catalog, text, mention->form != RK_MENTION_LITERAL);
    } else if (!rk_map_get(&targets->by_class, class_key(text, strlen(text), false), &index)) {
        rk_map_get(&targets->by_class, class_key(text, strlen(text), true), &index);
    }
    return index != AMBIGUOUS ? targets->paths.items[index] : NULL;
}

void rk_list_sources(const rk_catalog *catalog, const rk_importer *importers, size_t importer_count, rk_arena *arena,
                     rk_strings *paths) {
    static const char *const code_folders[] = {"../scripts", "../tests", "../plugins"};
    rk_array_push(paths, "../game.json");
    for (size_t i = 0; catalog->folder && i < RK_COUNT(code_folders); i++) {
        rk_strings files = {0};
        rk_list_files(arena, rk_catalog_file(catalog, code_folders[i], arena), &files, NULL);
        for (size_t at = 0; at < files.count; at++) {
            if (rk_ends_with_ignoring_case(files.items[at], ".c") ||
                rk_ends_with_ignoring_case(files.items[at], ".h")) {
                rk_array_push(paths, rk_path_join(arena, code_folders[i], files.items[at]));
            }
        }
        rk_array_free(&files);
    }
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const rk_asset *asset = &catalog->assets.items[i];
        const rk_importer *importer = rk_asset_importer(asset, importers, importer_count);
        if (rk_may_mention(asset->path) || (importer && importer->list_dependencies)) {
            rk_array_push(paths, asset->path);
        }
    }
}

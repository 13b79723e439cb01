#include "modules/tilemap/tiled/reader.h"

#include "assets/manager.h"
#include "base/os/path.h"

static const rk_tiled_source *find_source(const rk_tiled_reader *reader, const char *absolute_path, const char *kind) {
    for (size_t i = 0; i < reader->sources.count; i++) {
        const rk_tiled_source *source = &reader->sources.items[i];
        if (strcmp(source->absolute_path, absolute_path) == 0 && strcmp(source->kind, kind) == 0) {
            return source;
        }
    }
    return NULL;
}

static const void *read_new_source(rk_tiled_reader *reader, const char *path, rk_tiled_source source,
                                   rk_tiled_source_reader *read) {
    const size_t index = reader->sources.count;
    rk_array_push(&reader->sources, source);
    reader->open_sources++;
    rk_tiled_file file;
    json_t *tree =
        reader->trees.find != NULL ? reader->trees.find(reader->trees.user, source.absolute_path, source.kind) : NULL;
    const rk_tiled_node root = tree != NULL ? rk_tiled_open_tree(&file, &reader->status, path, tree)
                                            : rk_tiled_open(&file, &reader->status, path, source.kind);
    const void *result = rk_tiled_exists(root) ? read(reader, root) : NULL;
    rk_tiled_close(&file);
    reader->open_sources--;
    reader->sources.items[index].result = result;
    return reader->status.failed ? NULL : result;
}

const void *rk_tiled_read_source(rk_tiled_reader *reader, rk_tiled_node node, const char *key, const char *kind,
                                 rk_tiled_source_reader *read) {
    const char *path = rk_tiled_path(node, key);
    const rk_place place = rk_tiled_place(node, key);
    if (path != NULL && reader->import != NULL) {
        rk_import_depend_on_file(reader->import, path);
        const rk_catalog *catalog = rk_import_catalog(reader->import);
        const rk_asset *asset = rk_catalog_resolve_file(catalog, path, place, reader->status.report);
        path = asset != NULL ? asset->file : path;
    }
    if (path == NULL || rk_path_kind_of(path) != RK_PATH_FILE) {
        rk_tiled_fail(&reader->status, RK_CODE_MAP_MISSING_FILE, place,
                      "there is no %s at \"%s\"; put it there, or correct the path, which is relative to this file",
                      kind, path != NULL ? path : "");
        return NULL;
    }
    const char *absolute_path = rk_path_absolute(reader->status.arena, path);
    const rk_tiled_source *known = find_source(reader, absolute_path, kind);
    if (known != NULL) {
        if (known->result == NULL) {
            rk_tiled_fail(&reader->status, RK_CODE_MAP_CYCLE, place,
                          "the %s \"%s\" leads back to itself; remove one reference of the circle", kind, path);
        }
        return known->result;
    }
    if (reader->open_sources >= RK_MAP_MAX_NESTING) {
        rk_tiled_fail(&reader->status, RK_CODE_MAP_LIMIT, place,
                      "files refer to one another more than %d deep; name the last one directly", RK_MAP_MAX_NESTING);
        return NULL;
    }
    return read_new_source(reader, path, (rk_tiled_source){absolute_path, kind}, read);
}

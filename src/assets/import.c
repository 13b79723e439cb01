// What importers call.
#include "assets/import.h"

#include "assets/versions.h"

static rk_import_call *call_of(rk_import *import) {
    return (rk_import_call *)import;
}

rk_import_call rk_import_call_begin(const rk_catalog *catalog, const rk_asset *asset, rk_report *report) {
    return (rk_import_call){.import = {asset->path, asset->file, report}, .catalog = catalog};
}

void rk_import_call_end(rk_import_call *call) {
    rk_array_free(&call->dependencies);
    rk_array_free(&call->contents);
    rk_arena_free(&call->scratch);
}

static bool read_stand_in(rk_import_call *call) {
    if (!call->version) {
        return false;
    }
    const rk_asset_entry *entry = call->version->entry;
    rk_mutex_lock(entry->assets->mutex);
    const bool has_one = entry->stand_in != NULL;
    call->contents.count = 0;
    rk_text_append(&call->contents, has_one ? entry->stand_in : "");
    rk_mutex_unlock(entry->assets->mutex);
    return has_one;
}

const char *rk_import_read(rk_import *import, bool is_text, size_t *size) {
    rk_text *contents = &call_of(import)->contents;
    rk_error err;
    if (!read_stand_in(call_of(import)) &&
        !(is_text ? rk_read_text_file : rk_read_file)(import->file, contents, &err)) {
        rk_report_add(import->report, &err);
        return NULL;
    }
    if (size) {
        *size = contents->count;
    }
    return rk_text_string(contents);
}

rk_arena *rk_import_arena(rk_import *import) {
    rk_import_call *call = call_of(import);
    return call->version ? &call->version->arena : &call->scratch;
}

void *rk_import_alloc(rk_import *import, size_t count, size_t size) {
    return rk_arena_alloc(rk_import_arena(import), count, size);
}

const rk_catalog *rk_import_catalog(const rk_import *import) {
    return ((const rk_import_call *)import)->catalog;
}

void rk_import_summarise(rk_import *import, rk_asset_summary summary) {
    if (call_of(import)->version) {
        call_of(import)->version->summary = summary;
    }
}

void rk_import_depend(rk_import *import, const char *name) {
    rk_import_call *call = call_of(import);
    const rk_asset *asset = rk_catalog_find_name(call->catalog, name);
    const char *path = asset ? asset->path : rk_arena_string(&call->scratch, name);
    rk_array_push(&call->dependencies, path);
    if (call->version) {
        rk_version_depend(call->version, path);
    }
}

void rk_import_depend_on_file(rk_import *import, const char *file) {
    rk_import_call *call = call_of(import);
    const char *path = rk_catalog_path_of_file(call->catalog, &call->scratch, file);
    if (path) {
        rk_import_depend(import, path);
    }
}

const rk_loaded_asset *rk_import_load(rk_import *import, const char *name, const char *kind, rk_place place) {
    rk_asset_version *version = call_of(import)->version;
    rk_import_depend(import, name);
    if (!version) {
        return NULL;
    }
    const rk_loaded_asset *input = rk_assets_load_at(version->entry->assets, name, kind, place, import->report);
    if (input) {
        rk_array_push(&version->inputs, input);
    }
    return input;
}

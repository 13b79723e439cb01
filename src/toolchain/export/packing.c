// Puts the project into the pack, each file in the form that a game needs.
#include "toolchain/export/job.h"

#include "assets/guid_index.h"
#include "assets/manager.h"
#include "assets/settings.h"
#include "base/hash.h"
#include "base/os/path.h"
#include "modules/text/font_file.h"
#include "render/shader.h"
#include "toolchain/export/pack_writer.h"

#define PACKED_ASSETS RK_PACKED_PROJECT "/assets"

typedef struct packer {
    rk_export_job *job;
    rk_pack_writer *writer;
    rk_map names;
    rk_text bytes; ///< Of the file that is added next.
} packer;

/// A second file of one name is the same file, listed again.
static bool add(packer *p, const char *folder, const char *name) {
    const char *path = rk_path_join(&p->job->arena, folder, name);
    rk_error err;
    const bool is_added = rk_map_get(&p->names, rk_hash_name(path), NULL) ||
                          rk_pack_writer_add(p->writer, path, &p->bytes, &err) || rk_report_add(p->job->report, &err);
    rk_map_put(&p->names, rk_hash_name(path), 0);
    rk_array_free(&p->bytes);
    return is_added;
}

static bool add_file(packer *p, const char *folder, const char *name, const char *file) {
    rk_error err;
    return rk_read_file(file, &p->bytes, &err) ? add(p, folder, name) : rk_report_add(p->job->report, &err);
}

static bool add_shader(packer *p, const rk_asset *asset) {
    const rk_loaded_asset *loaded = rk_assets_load_id(p->job->game->assets, asset->id, asset->kind, p->job->report);
    if (loaded == NULL) {
        return false;
    }
    const rk_shader *shader = loaded->value;
    rk_text_append_bytes(&p->bytes, shader->spirv, shader->size);
    rk_asset_release(loaded);
    return add(p, PACKED_ASSETS, asset->path);
}

static bool add_settings(packer *p, const rk_asset *asset) {
    return !asset->has_meta || !rk_import_settings_pack(asset->file, &p->bytes) ||
           add(p, PACKED_ASSETS, rk_packed_settings_path(&p->job->arena, asset->path));
}

static bool add_asset(packer *p, const rk_asset *asset) {
    if (rk_asset_has_kind(asset, "sound") && p->job->desc->is_server) {
        // Its name is enough, and the importer takes the empty file for silence.
        return add(p, PACKED_ASSETS, asset->path);
    }
    return (rk_asset_has_kind(asset, "shader") ? add_shader(p, asset)
                                               : add_file(p, PACKED_ASSETS, asset->path, asset->file)) &&
           add_settings(p, asset);
}

static bool add_assets(packer *p, float from, float to) {
    const rk_catalog *catalog = &p->job->project->catalog;
    rk_text guids = {0};
    bool is_added = true;
    for (size_t i = 0; is_added && i < catalog->assets.count; i++) {
        const rk_asset *asset = &catalog->assets.items[i];
        if (rk_map_get(&p->job->taken, asset->id, NULL)) {
            const float done = from + (to - from) * (float)i / (float)catalog->assets.count;
            is_added = rk_export_advance(p->job, done, "Packing the assets") && add_asset(p, asset);
            rk_guid_index_append(&guids, catalog, asset);
        }
    }
    rk_array_free(&p->bytes);
    p->bytes = guids;
    return is_added && add(p, PACKED_ASSETS, RK_GUID_INDEX_FILE);
}

static bool add_folder(packer *p, const rk_code_entry *entry) {
    rk_arena *arena = &p->job->arena;
    const char *name = rk_path_collapse(arena, entry->text);
    const char *folder = rk_path_join(arena, p->job->project->folder, name);
    if (name[0] == '/' || name[0] == '.' || rk_starts_with(rk_arena_format(arena, "%s/", name), "assets/") ||
        rk_path_kind_of(folder) != RK_PATH_FOLDER) {
        return rk_report_error(p->job->report, RK_CODE_EXPORT_BAD_ENTRY, entry->place,
                               "'%s' is not a folder of the project beside assets/; name one, or list assets under "
                               "export.include",
                               entry->text);
    }
    rk_strings files = {0};
    rk_error err;
    bool is_added = rk_list_files(arena, folder, &files, &err) || rk_report_add(p->job->report, &err);
    for (size_t i = 0; is_added && i < files.count; i++) {
        is_added = add_file(p, rk_path_join(arena, RK_PACKED_PROJECT, name), files.items[i],
                            rk_path_join(arena, folder, files.items[i]));
    }
    rk_array_free(&files);
    return is_added;
}

static bool add_font(packer *p, bool bold) {
    const char *font = rk_default_font_path(&p->job->arena, bold);
    rk_array_push(&p->job->borrowed, font);
    return add_file(p, RK_PACKED_FONTS, rk_path_name(font), font);
}

static bool add_all(packer *p, float from, float to) {
    const rk_project *project = p->job->project;
    rk_shipment_write(&p->job->shipment, &p->bytes);
    bool is_added = add(p, RK_PACKED_PROJECT, RK_SHIPMENT_FILE) &&
                    add_file(p, RK_PACKED_PROJECT, rk_path_name(project->file), project->file) && add_font(p, false) &&
                    add_font(p, true) && add_assets(p, from, to);
    for (size_t i = 0; is_added && i < project->exported_folders.count; i++) {
        is_added = add_folder(p, &project->exported_folders.items[i]);
    }
    return is_added;
}

bool rk_export_stage_pack(rk_export_job *job, float from, float to) {
    rk_error err;
    packer p = {job, rk_pack_writer_create(rk_export_staged(job, RK_PACK_NAME), &err)};
    if (p.writer == NULL) {
        return rk_report_add(job->report, &err);
    }
    const bool is_added = add_all(&p, from, to);
    const bool is_finished = rk_pack_writer_finish(p.writer, &err);
    rk_array_free(&p.bytes);
    rk_map_free(&p.names);
    return is_added && (is_finished || rk_report_add(job->report, &err));
}

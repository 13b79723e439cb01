#include "modules/sprite/sheet_file.h"

#include "base/text.h"

static bool read_aseprite(rk_sheet_file *file, rk_import *import) {
    size_t size = 0;
    const uint8_t *bytes = (const uint8_t *)rk_import_read(import, false, &size);
    if (bytes == NULL) {
        return false;
    }
    rk_error err;
    if (!rk_aseprite_read(&file->own_aseprite, import->file, bytes, size, &err)) {
        rk_report_add(import->report, &err);
        return false;
    }
    file->aseprite = &file->own_aseprite;
    return rk_sheet_from_aseprite(file, rk_import_arena(import), import->report);
}

static void destroy_sheet(void *value, void *user) {
    (void)user;
    rk_sheet_file *file = value;
    rk_aseprite_free(&file->own_aseprite);
}

static void *import_sheet(rk_import *import, void *user) {
    rk_sheet_file *file = rk_import_alloc(import, 1, sizeof *file);
    file->file = rk_arena_string(rk_import_arena(import), import->file);
    if (!(rk_ends_with_ignoring_case(import->path, ".sheet") ? rk_sheet_from_document : read_aseprite)(file, import)) {
        destroy_sheet(file, user);
        return NULL;
    }
    file->sheet.path = rk_arena_string(rk_import_arena(import), import->path);
    rk_import_summarise(import, (rk_asset_summary){RK_TYPE(rk_animation), rk_sheet_hash(&file->sheet)});
    return file;
}

const rk_importer rk_sheet_importer = {
    .name = "sheet",
    .extensions = (const char *const[]){".sheet", ".aseprite", ".ase", NULL},
    .import = import_sheet,
    .destroy = destroy_sheet,
};

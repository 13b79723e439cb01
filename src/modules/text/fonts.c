#include "modules/text/fonts.h"

#include "base/memory.h"
#include "modules/text/codes.h"
#include "modules/text/font_file.h"
#include <ft2build.h>
#include <hb.h>
#include <retick/math.h>
#include FT_FREETYPE_H

/// In ems. Many fonts ask for less, which makes a paragraph hard to read.
#define LEAST_LINE_HEIGHT 1.25f

static void close_face(rk_face *face) {
    if (face != NULL) {
        hb_font_destroy(face->shaper);
        FT_Done_Face(face->outlines);
        rk_asset_release(face->asset);
        rk_array_free(&face->own_bytes);
        free(face);
    }
}

/// Returns `face`, or closes it and returns NULL.
static rk_face *open_face(rk_fonts *fonts, rk_face *face, const rk_text *bytes) {
    if ((fonts->library == NULL && FT_Init_FreeType(&fonts->library) != 0) ||
        FT_New_Memory_Face(fonts->library, (const FT_Byte *)bytes->items, (FT_Long)bytes->count, 0, &face->outlines) !=
            0) {
        close_face(face);
        return NULL;
    }
    hb_blob_t *blob = hb_blob_create(bytes->items, (unsigned)bytes->count, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *tables = hb_face_create(blob, 0);
    face->shaper = hb_font_create(tables);
    hb_face_destroy(tables);
    hb_blob_destroy(blob);
    // Shaping in the font's own units makes one layout serve every size and scale.
    hb_font_set_scale(face->shaper, face->outlines->units_per_EM, face->outlines->units_per_EM);
    face->id = ++fonts->opened_count;
    face->em_per_unit = 1.0f / (float)face->outlines->units_per_EM;
    const float ascent = (float)face->outlines->ascender * face->em_per_unit;
    const float extent = ascent - (float)face->outlines->descender * face->em_per_unit;
    face->line_height = rk_max(extent, LEAST_LINE_HEIGHT);
    face->ascent = ascent + (face->line_height - extent) / 2;
    return face;
}

static const rk_face *keep(rk_fonts *fonts, uint64_t id, rk_face *face) {
    rk_map_put(&fonts->index_by_id, id, fonts->faces.count);
    rk_array_push(&fonts->faces, face);
    return face;
}

const rk_face *rk_fonts_default(rk_fonts *fonts, bool bold) {
    // In place of an asset's id.
    const uint64_t id = bold;
    uint64_t index = 0;
    if (rk_map_get(&fonts->index_by_id, id, &index)) {
        return fonts->faces.items[index];
    }
    rk_arena arena = {0};
    const char *path = rk_default_font_path(&arena, bold);
    rk_face *face = RK_NEW(rk_face, 1);
    const bool is_read = rk_font_file_read(path, &face->own_bytes, NULL);
    if (!is_read) {
        rk_report_error(fonts->report, RK_CODE_FONT_NO_DEFAULT, (rk_place){path},
                        "the default font is missing or damaged; install the package fonts-dejavu-core");
        close_face(face);
    }
    rk_arena_free(&arena);
    return keep(fonts, id, is_read ? open_face(fonts, face, &face->own_bytes) : NULL);
}

const rk_face *rk_fonts_find(rk_fonts *fonts, rk_font_ref font) {
    uint64_t index = 0;
    if (font.id == 0) {
        return NULL;
    }
    if (rk_map_get(&fonts->index_by_id, font.id, &index)) {
        return fonts->faces.items[index];
    }
    const rk_loaded_asset *asset = rk_assets_load_id(fonts->assets, font.id, "font", fonts->report);
    if (asset == NULL) {
        return keep(fonts, font.id, NULL);
    }
    rk_face *face = RK_NEW(rk_face, 1);
    face->asset = asset;
    return keep(fonts, font.id, open_face(fonts, face, asset->value));
}

bool rk_fonts_forget(rk_fonts *fonts, uint64_t id) {
    uint64_t index = 0;
    if (!rk_map_get(&fonts->index_by_id, id, &index)) {
        return false;
    }
    close_face(fonts->faces.items[index]);
    fonts->faces.items[index] = NULL;
    rk_map_remove(&fonts->index_by_id, id);
    return true;
}

void rk_fonts_free(rk_fonts *fonts) {
    for (size_t i = 0; i < fonts->faces.count; i++) {
        close_face(fonts->faces.items[i]);
    }
    FT_Done_FreeType(fonts->library);
    rk_array_free(&fonts->faces);
    rk_map_free(&fonts->index_by_id);
}

#include "modules/text/glyphs.h"

#include "base/hash.h"
#include <ft2build.h>
#include <math.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

/// In pixels to the em. Larger text is enlarged from this, and smaller text than the least is left out.
#define LARGEST_SIZE 256.0f
#define LEAST_SIZE 1.0f
/// Up to this size, a glyph is rasterised for each quarter of a pixel that it may start at, so that spacing is even.
#define LARGEST_PHASED_SIZE 32.0f
/// In ems.
#define OUTLINE_WIDTH 0.08f
#define THICKENING 0.02f
/// FreeType counts in 64ths of a pixel.
#define PIXEL 64

/// All that decides a glyph's pixels.
typedef struct glyph_look {
    const rk_placed_glyph *glyph;
    int32_t size, shift, spread; ///< In 64ths of a pixel.
} glyph_look;

/// Leaves a clear pixel all round, so that smoothing fades the edges rather than smearing them.
static rk_patch rasterise(rk_atlas *atlas, uint64_t key, glyph_look look) {
    FT_Face face = look.glyph->face->outlines;
    if (FT_Set_Char_Size(face, 0, look.size, 72, 72) != 0 ||
        FT_Load_Glyph(face, look.glyph->index, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0 ||
        face->glyph->format != FT_GLYPH_FORMAT_OUTLINE || face->glyph->outline.n_points == 0) {
        return rk_atlas_add(atlas, key, &(rk_mask){0});
    }
    FT_Outline *outline = &face->glyph->outline;
    FT_Outline_Embolden(outline, 2 * look.spread);
    FT_Outline_Translate(outline, look.shift - look.spread, -look.spread);
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    const FT_Pos left = (box.xMin >> 6) - 1;
    const FT_Pos bottom = (box.yMin >> 6) - 1;
    const FT_Pos width = ((box.xMax + PIXEL - 1) >> 6) + 1 - left;
    const FT_Pos height = ((box.yMax + PIXEL - 1) >> 6) + 1 - bottom;
    if (width > RK_ATLAS_SIDE || height > RK_ATLAS_SIDE) {
        return rk_atlas_add(atlas, key, &(rk_mask){0});
    }
    const FT_Bitmap bitmap = {(unsigned)height, (unsigned)width,
                              (int)width,       RK_NEW(uint8_t, (size_t)(width * height)),
                              .num_grays = 256, .pixel_mode = FT_PIXEL_MODE_GRAY};
    FT_Outline_Translate(outline, -left * PIXEL, -bottom * PIXEL);
    FT_Outline_Get_Bitmap(face->glyph->library, outline, &bitmap);
    const rk_mask mask = {bitmap.buffer, bitmap.width,  bitmap.rows,
                          bitmap.pitch,  (int32_t)left, (int32_t) - (bottom + height)};
    const rk_patch patch = rk_atlas_add(atlas, key, &mask);
    free(bitmap.buffer);
    return patch;
}

static rk_patch patch_of(rk_atlas *atlas, glyph_look look) {
    const uint64_t which = look.glyph->face->id << 32 | look.glyph->index;
    const uint64_t how = (uint64_t)look.size << 32 | (uint64_t)look.spread << 8 | (uint64_t)look.shift;
    const uint64_t key = rk_hash_combine(rk_hash_combine(0, which), how);
    rk_patch patch;
    return rk_atlas_find(atlas, key, &patch) ? patch : rasterise(atlas, key, look);
}

static rk_vec2 moved(rk_vec2 from, rk_vec2 across, rk_vec2 down, rk_vec2 by) {
    return rk_vec2_add(from, rk_vec2_add(rk_vec2_scale(across, by.x), rk_vec2_scale(down, by.y)));
}

/// One colour of a text.
typedef struct pass {
    const rk_inking *inking;
    rk_color color;
    float size;    ///< Texels to the em.
    float spread;  ///< In texels.
    bool is_exact; ///< Texels fall on pixels.
} pass;

static void paint_glyph(rk_atlas *atlas, const pass *own, const rk_placed_glyph *glyph, rk_vec2 origin) {
    const rk_render_frame *frame = atlas->frame;
    glyph_look look = {glyph, (int32_t)(own->size * PIXEL), 0, (int32_t)(own->spread * PIXEL)};
    rk_vec2 across = rk_vec2_scale(own->inking->across, 1 / own->size);
    rk_vec2 down = rk_vec2_scale(own->inking->down, 1 / own->size);
    if (own->is_exact) {
        const double zoom = frame->viewport.zoom;
        const double phases = own->size <= LARGEST_PHASED_SIZE ? 4 : 1;
        const double x = round((origin.x - frame->visible.min.x) * zoom * phases) / phases;
        const double y = round((origin.y - frame->visible.min.y) * zoom);
        look.shift = (int32_t)((x - floor(x)) * PIXEL);
        origin = (rk_vec2){(float)(frame->visible.min.x + floor(x) / zoom), (float)(frame->visible.min.y + y / zoom)};
        across = (rk_vec2){(float)(1 / zoom), 0};
        down = (rk_vec2){0, across.x};
    }
    const rk_patch patch = patch_of(atlas, look);
    if (patch.source.width == 0) {
        return;
    }
    const rk_quad quad = {moved(origin, across, down, (rk_vec2){(float)patch.left, (float)patch.top}),
                          rk_vec2_scale(across, patch.source.width),
                          rk_vec2_scale(down, patch.source.height),
                          patch.source.x,
                          patch.source.y,
                          patch.source.width,
                          patch.source.height,
                          own->color};
    rk_depth depth = own->inking->depth;
    depth.finish.is_smooth = !own->is_exact;
    rk_render_frame_add_sprite(atlas->frame, rk_atlas_texture(atlas, patch), &quad, depth);
}

/// With no font at all, a block shows where each letter would be.
static void paint_block(rk_render_frame *frame, const pass *own, rk_vec2 origin) {
    const rk_quad quad = {origin, rk_vec2_scale(own->inking->across, 0.5f), rk_vec2_scale(own->inking->down, -0.7f),
                          .color = own->color};
    rk_render_frame_add_sprite(frame, NULL, &quad, own->inking->depth);
}

static void paint_pass(rk_atlas *atlas, const rk_text_layout *layout, const pass *own) {
    const rk_inking *inking = own->inking;
    const double reach = 3 * (double)rk_max(rk_vec2_length(inking->across), rk_vec2_length(inking->down));
    for (const rk_placed_glyph *glyph = layout->glyphs; glyph < layout->glyphs + layout->count; glyph++) {
        const rk_vec2 origin = moved(inking->corner, inking->across, inking->down, glyph->origin);
        const rk_area around = {{origin.x - reach, origin.y - reach}, {origin.x + reach, origin.y + reach}};
        if (!rk_area_overlaps(around, atlas->frame->visible)) {
            continue;
        }
        if (glyph->face != NULL) {
            paint_glyph(atlas, own, glyph, origin);
        } else if (glyph->index != 0) {
            paint_block(atlas->frame, own, origin);
        }
    }
}

void rk_paint_glyphs(rk_atlas *atlas, const rk_text_layout *layout, const rk_inking *inking) {
    const float em = rk_max(rk_vec2_length(inking->across), rk_vec2_length(inking->down));
    const float wanted = em * (float)atlas->frame->viewport.zoom;
    if (!(wanted >= LEAST_SIZE) || !rk_is_finite(wanted)) {
        return;
    }
    // Steps too fine to see, so that a zoom does not fill the atlas with a size for every frame.
    const float step = wanted <= LARGEST_PHASED_SIZE ? 0.25f : wanted <= 3 * LARGEST_PHASED_SIZE ? 1 : 2;
    const float size = rk_min(rk_round(wanted / step) * step, LARGEST_SIZE);
    const bool is_upright =
        inking->across.y == 0 && inking->down.x == 0 && inking->across.x > 0 && inking->across.x == inking->down.y;
    const pass fill = {inking, inking->color, size, inking->thickens ? size * THICKENING : 0,
                       is_upright && wanted <= LARGEST_SIZE};
    if (inking->outline.a != 0) {
        pass rim = fill;
        rim.color = inking->outline;
        rim.color.a = rk_multiply_bytes(inking->outline.a, inking->color.a);
        rim.spread += rk_max(size * OUTLINE_WIDTH, 1);
        paint_pass(atlas, layout, &rim);
    }
    paint_pass(atlas, layout, &fill);
}

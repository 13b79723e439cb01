#include "modules/ui/brush.h"

#include "base/hash.h"
#include "modules/ui/metrics.h"
#include "render/nine_slice.h"

/// In pixels, so that a box's corners fit the atlas.
#define MOST_RADIUS 160.0f
#define MOST_SOFTNESS 80.0f

static float zoom_of(const rk_brush *brush) {
    return (float)brush->painting->overlay.viewport.zoom;
}

static rk_vec2 origin_of(const rk_brush *brush) {
    const rk_point origin = rk_viewport_area(&brush->painting->overlay.viewport).min;
    return (rk_vec2){(float)origin.x, (float)origin.y};
}

static rk_vec2 nearest_pixel(const rk_brush *brush, rk_vec2 point) {
    const rk_vec2 exact = rk_vec2_scale(rk_vec2_sub(point, origin_of(brush)), zoom_of(brush));
    return (rk_vec2){rk_round(exact.x), rk_round(exact.y)};
}

static rk_rect in_pixels(const rk_brush *brush, rk_rect rect) {
    return (rk_rect){nearest_pixel(brush, rect.min), nearest_pixel(brush, rect.max)};
}

static rk_quad quad_of(const rk_brush *brush, rk_rect pixels, rk_region source, rk_color color) {
    const rk_vec2 size = rk_vec2_scale(rk_rect_size(pixels), 1 / zoom_of(brush));
    const rk_vec2 corner = rk_vec2_add(origin_of(brush), rk_vec2_scale(pixels.min, 1 / zoom_of(brush)));
    return (rk_quad){corner, {size.x, 0}, {0, size.y}, source.x, source.y, source.width, source.height, color};
}

rk_brush rk_brush_begin(const rk_painting *painting, rk_atlas *atlas) {
    rk_atlas_begin(atlas, painting->frame);
    return (rk_brush){painting, atlas, {{0, 0}, rk_cameras_screen_size(painting->cameras)}};
}

void rk_brush_clip(rk_brush *brush, rk_rect clip) {
    if (clip.min.x == brush->clip.min.x && clip.min.y == brush->clip.min.y && clip.max.x == brush->clip.max.x &&
        clip.max.y == brush->clip.max.y) {
        return;
    }
    brush->clip = clip;
    rk_render_view view = brush->painting->overlay;
    const rk_rect whole = {{0, 0}, {(float)view.viewport.width, (float)view.viewport.height}};
    rk_rect pixels = rk_rect_shared(in_pixels(brush, clip), whole);
    pixels = rk_rect_is_empty(pixels) ? (rk_rect){0} : pixels;
    const rk_vec2 shift = rk_vec2_sub(rk_rect_center(pixels), rk_rect_center(whole));
    view.viewport.center.x += shift.x / view.viewport.zoom;
    view.viewport.center.y += shift.y / view.viewport.zoom;
    view.viewport.width = (uint32_t)rk_rect_size(pixels).x;
    view.viewport.height = (uint32_t)rk_rect_size(pixels).y;
    view.left += (uint32_t)pixels.min.x;
    view.top += (uint32_t)pixels.min.y;
    rk_render_frame_begin_view(brush->painting->frame, view);
}

/// Four corners with a texel between them to stretch. `look` is in whole pixels.
static rk_patch corners_of(rk_atlas *atlas, rk_box_look look) {
    const float lengths[] = {look.radius, look.rim, look.softness};
    const uint64_t key = rk_hash_bytes(lengths, sizeof lengths);
    rk_patch patch;
    if (rk_atlas_find(atlas, key, &patch)) {
        return patch;
    }
    const float reach = look.radius + look.softness;
    const uint32_t side = 2 * (uint32_t)reach + 1;
    uint8_t *bytes = RK_NEW(uint8_t, (size_t)side * side);
    for (uint32_t y = 0; y < side; y++) {
        for (uint32_t x = 0; x < side; x++) {
            const rk_vec2 from_middle = {rk_max(rk_abs((float)x - reach) - 0.5f, 0),
                                         rk_max(rk_abs((float)y - reach) - 0.5f, 0)};
            const float depth = reach - rk_vec2_length(from_middle);
            float cover = rk_clamp(look.softness > 0 ? depth / reach : depth + 0.5f, 0, 1);
            cover *= look.softness > 0 ? cover : 1;
            cover -= look.rim > 0 ? rk_clamp(depth - look.rim + 0.5f, 0, 1) : 0;
            bytes[y * side + x] = rk_to_uint8(cover * 255 + 0.5f);
        }
    }
    patch = rk_atlas_add(atlas, key, &(rk_mask){bytes, side, side, (int32_t)side});
    free(bytes);
    return patch;
}

/// The corners as they are, and the texels between them stretched along the edges.
static void paint_border(const rk_brush *brush, rk_rect pixels, rk_patch patch, rk_color color) {
    const rk_texture *texture = rk_atlas_texture(brush->atlas, patch);
    const uint16_t reach = patch.source.width / 2;
    const rk_rect middle = rk_rect_inset(pixels, (rk_vec2){reach, reach});
    const rk_vec2 cuts[] = {pixels.min, middle.min, middle.max, pixels.max};
    const uint16_t starts[] = {0, reach, (uint16_t)(reach + 1)};
    const uint16_t lengths[] = {reach, 1, reach};
    for (size_t y = 0; y < 3; y++) {
        for (size_t x = 0; x < 3; x += y == 1 ? 2 : 1) {
            const rk_rect part = {{cuts[x].x, cuts[y].y}, {cuts[x + 1].x, cuts[y + 1].y}};
            const rk_region source = {(uint16_t)(patch.source.x + starts[x]), (uint16_t)(patch.source.y + starts[y]),
                                      lengths[x], lengths[y]};
            const rk_quad quad = quad_of(brush, part, source, color);
            if (!rk_rect_is_empty(part)) {
                rk_render_frame_add_sprite(brush->painting->frame, texture, &quad, (rk_depth){0});
            }
        }
    }
}

void rk_brush_box(const rk_brush *brush, rk_rect rect, rk_box_look look) {
    const float zoom = zoom_of(brush);
    rk_rect pixels = in_pixels(brush, rect);
    if (look.color.a == 0 || rk_rect_is_empty(pixels)) {
        return;
    }
    const rk_vec2 size = rk_rect_size(pixels);
    const float most = rk_min(rk_floor(rk_min(size.x, size.y) / 2), MOST_RADIUS);
    look.rim = look.rim > 0 ? rk_min(rk_max(rk_round(look.rim * zoom), 1), most) : 0;
    look.radius = rk_min(rk_max(rk_round(look.radius * zoom), look.rim > 0 ? look.rim + 1 : 0), most);
    look.softness = rk_min(rk_round(look.softness * zoom), MOST_SOFTNESS);
    pixels = rk_rect_inset(pixels, (rk_vec2){-look.softness, -look.softness});
    const float reach = look.radius + look.softness;
    if (reach > 0) {
        paint_border(brush, pixels, corners_of(brush->atlas, look), look.color);
    }
    // The middle is most of a panel, and a plain quad is much cheaper in software.
    const rk_rect middle = rk_rect_inset(pixels, (rk_vec2){reach, reach});
    if (look.rim == 0 && !rk_rect_is_empty(middle)) {
        const rk_quad plain = quad_of(brush, middle, (rk_region){0}, look.color);
        rk_render_frame_add_sprite(brush->painting->frame, NULL, &plain, (rk_depth){0});
    }
}

static uint16_t length_within(uint32_t start, uint32_t length, uint32_t size) {
    const uint32_t room = start < size ? size - start : 0;
    return (uint16_t)(length == 0 || length > room ? room : length);
}

void rk_brush_image(const rk_brush *brush, rk_rect rect, rk_image_ref image, rk_region source, rk_color tint,
                    float border, float scale) {
    const rk_sprite_image *found = rk_sprite_images_find(brush->painting->images, image);
    if (found == NULL) {
        return;
    }
    source = found->file != NULL ? source : (rk_region){0};
    source.width = length_within(source.x, source.width, found->texture->width);
    source.height = length_within(source.y, source.height, found->texture->height);
    if (source.width == 0 || source.height == 0) {
        return;
    }
    const rk_rect pixels = in_pixels(brush, rect);
    const rk_quad quad = quad_of(brush, pixels, source, tint);
    const uint16_t edge = (uint16_t)border;
    // Enlarged art keeps its pixels, and art that is made smaller loses none.
    const rk_depth depth = {.finish.is_smooth = edge == 0 && rk_rect_size(pixels).x < (float)source.width};
    rk_render_frame_add_nine_slice(brush->painting->frame, found->texture, &quad, (rk_borders){edge, edge, edge, edge},
                                   (rk_vec2){scale, scale}, depth);
}

#include "modules/sprite/sprites.h"

#include "render/codes.h"
#include "render/nine_slice.h"
#include <retick/sprite.h>

/// The side of a sprite that has neither an image nor a size.
#define PLAIN_SIDE 16
#define POSES_AT_ONCE 128

typedef struct sprite_columns {
    const rk_image_ref *image;
    const uint16_t *source_x, *source_y, *source_width, *source_height;
    const float *width, *height, *pivot_x, *pivot_y;
    const uint8_t *red, *green, *blue, *alpha;
    const int32_t *layer;
    const bool *flip_x, *flip_y, *y_sort, *hidden, *smooth;
    const rk_blend *blend;
} sprite_columns;

/// All NULL for rows that have no `rk_animation`.
typedef struct animation_columns {
    const rk_sheet_ref *sheet;
    const rk_sheet_name *clip;
    const uint32_t *frame, *step;
} animation_columns;

/// The pixels that a sprite shows.
typedef struct sprite_look {
    const rk_texture *texture;
    rk_region source; ///< Empty to show nothing.
    rk_vec2 natural_size;
} sprite_look;

/// A walk over all sprites, which either draws them or measures them.
typedef struct sprite_pass {
    rk_sprite_images *images;
    rk_world *world;
    const rk_motion *motion;
    float blend;
    rk_render_frame *frame; ///< NULL to measure.
    rk_area bounds;
    rk_image_ref last_reference;
    rk_sprite_image *last_image;
    rk_sheet_ref last_sheet_reference;
    rk_drawn_sheet *last_sheet;
} sprite_pass;

static sprite_columns columns_of(const rk_rows *rows) {
    return (sprite_columns){
        .image = RK_READ_COLUMN(rows, rk_sprite, image),
        .source_x = RK_READ_COLUMN(rows, rk_sprite, source.x),
        .source_y = RK_READ_COLUMN(rows, rk_sprite, source.y),
        .source_width = RK_READ_COLUMN(rows, rk_sprite, source.width),
        .source_height = RK_READ_COLUMN(rows, rk_sprite, source.height),
        .width = RK_READ_COLUMN(rows, rk_sprite, size.x),
        .height = RK_READ_COLUMN(rows, rk_sprite, size.y),
        .pivot_x = RK_READ_COLUMN(rows, rk_sprite, pivot.x),
        .pivot_y = RK_READ_COLUMN(rows, rk_sprite, pivot.y),
        .red = RK_READ_COLUMN(rows, rk_sprite, color.r),
        .green = RK_READ_COLUMN(rows, rk_sprite, color.g),
        .blue = RK_READ_COLUMN(rows, rk_sprite, color.b),
        .alpha = RK_READ_COLUMN(rows, rk_sprite, color.a),
        .layer = RK_READ_COLUMN(rows, rk_sprite, layer),
        .flip_x = RK_READ_COLUMN(rows, rk_sprite, flip_x),
        .flip_y = RK_READ_COLUMN(rows, rk_sprite, flip_y),
        .y_sort = RK_READ_COLUMN(rows, rk_sprite, y_sort),
        .hidden = RK_READ_COLUMN(rows, rk_sprite, hidden),
        .smooth = RK_READ_COLUMN(rows, rk_sprite, smooth),
        .blend = RK_READ_COLUMN(rows, rk_sprite, blend),
    };
}

RK_INLINE rk_sprite sprite_at(const sprite_columns *columns, uint32_t row) {
    return (rk_sprite){
        .image = columns->image[row],
        .source = {columns->source_x[row], columns->source_y[row], columns->source_width[row],
                   columns->source_height[row]},
        .size = {columns->width[row], columns->height[row]},
        .pivot = {columns->pivot_x[row], columns->pivot_y[row]},
        .color = {columns->red[row], columns->green[row], columns->blue[row], columns->alpha[row]},
        .layer = columns->layer[row],
        .flip_x = columns->flip_x[row],
        .flip_y = columns->flip_y[row],
        .y_sort = columns->y_sort[row],
        .hidden = columns->hidden[row],
        .blend = columns->blend[row] <= RK_BLEND_SCREEN ? columns->blend[row] : RK_BLEND_NORMAL,
        .smooth = columns->smooth[row],
    };
}

/// The part of `length` from `start` on that lies within `size`. A length of 0 means all the rest.
static uint16_t length_within(uint32_t start, uint32_t length, uint32_t size) {
    const uint32_t room = start < size ? size - start : 0;
    return (uint16_t)(length == 0 || length > room ? room : length);
}

/// Returns an empty region if none of the source lies in the image.
RK_INLINE rk_region source_within(const sprite_pass *pass, rk_sprite_image *image, rk_region wanted) {
    const rk_texture *texture = image->texture;
    const rk_region source = {wanted.x, wanted.y, length_within(wanted.x, wanted.width, texture->width),
                              length_within(wanted.y, wanted.height, texture->height)};
    const bool fits =
        source.width >= wanted.width && source.height >= wanted.height && source.width > 0 && source.height > 0;
    if (!fits && !image->has_warned) {
        image->has_warned = true;
        rk_report_warning(
            pass->images->report, RK_CODE_SPRITE_SOURCE_OUTSIDE, (rk_place){image->file},
            "a sprite's source [%u, %u, %u, %u] reaches outside this image of %u by %u pixels, and is cut "
            "to fit; correct the source",
            wanted.x, wanted.y, wanted.width, wanted.height, texture->width, texture->height);
    }
    return source;
}

RK_INLINE rk_quad quad_of(const rk_sprite *sprite, rk_region source, rk_vec2 natural_size,
                          const rk_transform *transform) {
    const float width = (sprite->size.x != 0 ? sprite->size.x : natural_size.x) * transform->scale.x;
    const float height = (sprite->size.y != 0 ? sprite->size.y : natural_size.y) * transform->scale.y;
    const rk_vec2 right = transform->rotation != 0 ? rk_vec2_from_angle(transform->rotation) : (rk_vec2){1, 0};
    const rk_vec2 across = rk_vec2_scale(right, sprite->flip_x ? -width : width);
    const rk_vec2 down = rk_vec2_scale((rk_vec2){-right.y, right.x}, sprite->flip_y ? -height : height);
    const rk_vec2 pivot = rk_vec2_add(rk_vec2_scale(across, sprite->pivot.x), rk_vec2_scale(down, sprite->pivot.y));
    return (rk_quad){rk_vec2_sub(transform->position, pivot),
                     across,
                     down,
                     source.x,
                     source.y,
                     source.width,
                     source.height,
                     sprite->color};
}

/// A placeholder, like a plain rectangle, is stretched to the size that its source would have had.
static rk_vec2 size_or_plain(rk_region source) {
    return (rk_vec2){source.width != 0 ? (float)source.width : PLAIN_SIDE,
                     source.height != 0 ? (float)source.height : PLAIN_SIDE};
}

RK_INLINE sprite_look look_of_image(sprite_pass *pass, const rk_sprite *sprite) {
    if (sprite->image.id != pass->last_reference.id) {
        pass->last_reference = sprite->image;
        pass->last_image = rk_sprite_images_find(pass->images, sprite->image);
    }
    rk_sprite_image *image = pass->last_image;
    if (image == NULL) {
        return (sprite_look){NULL, {0, 0, PLAIN_SIDE, PLAIN_SIDE}, size_or_plain(sprite->source)};
    }
    const rk_region source = source_within(pass, image, image->file != NULL ? sprite->source : (rk_region){0});
    return (sprite_look){image->texture, source, size_or_plain(image->file != NULL ? source : sprite->source)};
}

/// Gives `sprite` the frame's pivot.
static sprite_look look_of_sheet(sprite_pass *pass, const animation_columns *animations, uint32_t row,
                                 rk_sprite *sprite) {
    if (animations->sheet[row].id != pass->last_sheet_reference.id) {
        pass->last_sheet_reference = animations->sheet[row];
        pass->last_sheet = rk_sheets_find(pass->images, animations->sheet[row]);
        // Loading a sheet's image moves the others.
        pass->last_reference = (rk_image_ref){0};
        pass->last_image = NULL;
    }
    const rk_sheet_file *file = pass->last_sheet->file;
    const uint32_t number = file != NULL ? rk_frame_shown(&file->sheet, &animations->clip[row], animations->step[row],
                                                          animations->frame[row])
                                         : 0;
    const rk_sheet_look look = rk_sheet_look_of(pass->images, pass->last_sheet, number);
    if (look.frame != NULL && look.frame->has_pivot) {
        sprite->pivot = look.frame->pivot;
    }
    return (sprite_look){look.texture, look.source,
                         size_or_plain(look.frame != NULL ? look.frame->source : (rk_region){0})};
}

static void add_sliced(const sprite_pass *pass, const rk_rows *rows, uint32_t row, const rk_texture *texture,
                       rk_quad quad, rk_vec2 scale, rk_depth depth) {
    rk_nine_slice slice;
    rk_rows_get(rows, row, RK_TYPE(rk_nine_slice), &slice);
    const rk_borders borders = {slice.left, slice.top, slice.right, slice.bottom};
    rk_render_frame_add_nine_slice(pass->frame, texture, &quad, borders, scale, depth);
}

static void visit_rows(sprite_pass *pass, const rk_rows *rows) {
    const sprite_columns sprites = columns_of(rows);
    rk_transform poses[POSES_AT_ONCE];
    const animation_columns animations = {
        RK_READ_COLUMN(rows, rk_animation, sheet), RK_READ_COLUMN(rows, rk_animation, clip),
        RK_READ_COLUMN(rows, rk_animation, frame), RK_READ_COLUMN(rows, rk_animation, step)};
    const bool are_sliced = RK_READ_COLUMN(rows, rk_nine_slice, left) != NULL;
    const bool are_shaded = pass->frame != NULL && rk_materials_are_in(rows);
    for (uint32_t row = 0; row < rows->count; row++) {
        if (row % POSES_AT_ONCE == 0) {
            const uint32_t left = rows->count - row;
            rk_motion_blend_rows(pass->motion, rows, pass->blend, row, left < POSES_AT_ONCE ? left : POSES_AT_ONCE,
                                 poses);
        }
        rk_sprite sprite = sprite_at(&sprites, row);
        const bool has_sheet = animations.sheet != NULL && animations.sheet[row].id != 0;
        const sprite_look look =
            has_sheet ? look_of_sheet(pass, &animations, row, &sprite) : look_of_image(pass, &sprite);
        if (sprite.hidden || look.source.width == 0 || look.source.height == 0) {
            continue;
        }
        const rk_transform transform = poses[row % POSES_AT_ONCE];
        const rk_quad quad = quad_of(&sprite, look.source, look.natural_size, &transform);
        const uint32_t shading = are_shaded ? rk_material_add(pass->images, rows, row, pass->frame) : 0;
        const rk_depth depth = {
            sprite.layer, sprite.y_sort, transform.position.y, {sprite.blend, sprite.smooth, shading}};
        if (pass->frame == NULL) {
            pass->bounds = rk_is_finite(quad.corner.x + quad.corner.y)
                               ? rk_area_union(pass->bounds, rk_quad_bounds(&quad))
                               : pass->bounds;
        } else if (are_sliced) {
            add_sliced(pass, rows, row, look.texture, quad, transform.scale, depth);
        } else {
            rk_render_frame_add_sprite(pass->frame, look.texture, &quad, depth);
        }
    }
}

static void visit_scope(sprite_pass *pass, rk_scope scope) {
    const rk_query_desc query = {.with = RK_TYPES(RK_TYPE(rk_transform), RK_TYPE(rk_sprite)), .scope = scope};
    for (rk_rows rows = rk_query_begin(pass->world, &query); rk_query_next(&rows);) {
        visit_rows(pass, &rows);
    }
}

static rk_area visit_all(sprite_pass pass) {
    visit_scope(&pass, RK_SCOPE_SIMULATED);
    visit_scope(&pass, RK_SCOPE_LOCAL);
    return pass.bounds;
}

void rk_sprites_load_images(rk_sprite_images *images, rk_world *world) {
    // Asking for all of them first lets the workers decode them side by side.
    RK_ARRAY(rk_asset_request *) requests = {0};
    rk_map asked = {0};
    const rk_query_desc query = {.with = RK_TYPES(RK_TYPE(rk_transform), RK_TYPE(rk_sprite)),
                                 .scope = RK_SCOPE_SIMULATED,
                                 .includes_inactive = true};
    for (rk_rows rows = rk_query_begin(world, &query); rk_query_next(&rows);) {
        const rk_image_ref *references = RK_READ_COLUMN(&rows, rk_sprite, image);
        for (uint32_t row = 0; row < rows.count; row++) {
            if (references[row].id != 0 && !rk_map_get(&asked, references[row].id, NULL)) {
                rk_map_put(&asked, references[row].id, 0);
                rk_array_push(&requests, rk_assets_request_id(images->assets, references[row].id, "image"));
            }
        }
    }
    visit_all((sprite_pass){.images = images, .world = world});
    for (size_t i = 0; i < requests.count; i++) {
        rk_asset_request_cancel(requests.items[i]);
    }
    rk_array_free(&requests);
    rk_map_free(&asked);
}

rk_area rk_sprites_bounds(rk_sprite_images *images, rk_world *world) {
    return visit_all((sprite_pass){.images = images, .world = world});
}

void rk_sprites_draw(rk_sprite_images *images, rk_world *world, const rk_motion *motion, float blend,
                     rk_render_frame *frame) {
    visit_all((sprite_pass){.images = images, .world = world, .motion = motion, .blend = blend, .frame = frame});
}

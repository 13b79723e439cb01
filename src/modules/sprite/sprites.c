#include "modules/sprite/sprites.h"

#include "modules/sprite/placing.h"
#include "render/codes.h"
#include "render/nine_slice.h"

/// The side of a sprite that has neither an image nor a size.
#define PLAIN_SIDE 16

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
    rk_sprite_measured *measured; ///< May be NULL.
    void *user;
    rk_image_ref last_reference;
    rk_sprite_image *last_image;
    rk_sheet_ref last_sheet_reference;
    rk_drawn_sheet *last_sheet;
    bool has_borders; ///< One of the block's frames has.
    rk_borders borders[RK_POSES_AT_ONCE];
} sprite_pass;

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

/// A placeholder, like a plain rectangle, is stretched to the size that its source would have had.
static rk_vec2 size_or_plain(rk_region source) {
    return (rk_vec2){source.width != 0 ? (float)source.width : PLAIN_SIDE,
                     source.height != 0 ? (float)source.height : PLAIN_SIDE};
}

RK_INLINE sprite_look look_of_image(sprite_pass *pass, rk_image_ref reference, rk_region wanted) {
    if (reference.id != pass->last_reference.id) {
        pass->last_reference = reference;
        pass->last_image = rk_sprite_images_find(pass->images, reference);
    }
    rk_sprite_image *image = pass->last_image;
    if (image == NULL) {
        return (sprite_look){NULL, {0, 0, PLAIN_SIDE, PLAIN_SIDE}, size_or_plain(wanted)};
    }
    const rk_region source = source_within(pass, image, image->file != NULL ? wanted : (rk_region){0});
    return (sprite_look){image->texture, source, size_or_plain(image->file != NULL ? source : wanted)};
}

/// Gives the block's sprite the frame's pivot.
static sprite_look look_of_sheet(sprite_pass *pass, const animation_columns *animations, rk_sprite_block *block,
                                 uint32_t i) {
    const uint32_t row = block->first + i;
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
        block->pivots_x[i] = look.frame->pivot.x;
        block->pivots_y[i] = look.frame->pivot.y;
    }
    if (look.frame != NULL && memcmp(look.frame->borders, &(rk_borders){0}, sizeof(rk_borders)) != 0) {
        const uint16_t *widths = look.frame->borders;
        pass->borders[i] = (rk_borders){widths[0], widths[1], widths[2], widths[3]};
        pass->has_borders = true;
    }
    return (sprite_look){look.texture, look.source,
                         size_or_plain(look.frame != NULL ? look.frame->source : (rk_region){0})};
}

RK_INLINE void set_look(rk_sprite_block *block, uint32_t i, sprite_look look) {
    block->textures[i] = look.texture;
    block->sources[i] = look.source;
    block->natural_widths[i] = look.natural_size.x;
    block->natural_heights[i] = look.natural_size.y;
}

/// A crowd's sprites mostly show the same pixels, and then one look does for the block.
static bool show_one_part_of_an_image(const rk_sprite_columns *sprites, const rk_sprite_block *block) {
    const size_t first = block->first;
    const size_t size = (block->count - 1) * sizeof(uint16_t);
    return memcmp(sprites->source_x + first, sprites->source_x + first + 1, size) == 0 &&
           memcmp(sprites->source_y + first, sprites->source_y + first + 1, size) == 0 &&
           memcmp(sprites->source_width + first, sprites->source_width + first + 1, size) == 0 &&
           memcmp(sprites->source_height + first, sprites->source_height + first + 1, size) == 0 &&
           memcmp(sprites->image + first, sprites->image + first + 1, (block->count - 1) * sizeof(rk_image_ref)) == 0;
}

RK_INLINE sprite_look look_of_row(sprite_pass *pass, const rk_sprite_columns *sprites, uint32_t row) {
    const rk_region source = {sprites->source_x[row], sprites->source_y[row], sprites->source_width[row],
                              sprites->source_height[row]};
    return look_of_image(pass, sprites->image[row], source);
}

static void find_looks(sprite_pass *pass, const rk_sprite_columns *sprites, const animation_columns *animations,
                       rk_sprite_block *block) {
    const uint32_t first = block->first;
    const uint32_t count = block->count;
    if (pass->has_borders) {
        memset(pass->borders, 0, sizeof pass->borders);
        pass->has_borders = false;
    }
    memcpy(block->pivots_x, sprites->pivot_x + first, count * sizeof(float));
    memcpy(block->pivots_y, sprites->pivot_y + first, count * sizeof(float));
    if (animations->sheet == NULL && show_one_part_of_an_image(sprites, block)) {
        const sprite_look look = look_of_row(pass, sprites, first);
        for (uint32_t i = 0; i < count; i++) {
            set_look(block, i, look);
        }
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const bool has_sheet = animations->sheet != NULL && animations->sheet[first + i].id != 0;
        set_look(block, i,
                 has_sheet ? look_of_sheet(pass, animations, block, i) : look_of_row(pass, sprites, first + i));
    }
}

RK_INLINE bool is_shown(const rk_sprite_columns *sprites, const rk_sprite_block *block, uint32_t i) {
    return !sprites->hidden[block->first + i] && block->sources[i].width != 0 && block->sources[i].height != 0;
}

RK_INLINE rk_depth depth_of(const rk_sprite_columns *sprites, const rk_sprite_block *block, uint32_t i) {
    const uint32_t row = block->first + i;
    const rk_blend blend = sprites->blend[row] <= RK_BLEND_SCREEN ? sprites->blend[row] : RK_BLEND_NORMAL;
    return (rk_depth){sprites->layer[row], sprites->y_sort[row], block->poses.y[i], {blend, sprites->smooth[row]}};
}

static void add_to_bounds(sprite_pass *pass, const rk_rows *rows, const rk_sprite_columns *sprites,
                          const rk_sprite_block *block) {
    for (uint32_t i = 0; i < block->count; i++) {
        rk_quad quad;
        rk_sprite_block_write_quad(block, i, &quad);
        if (is_shown(sprites, block, i) && rk_is_finite(quad.corner.x + quad.corner.y)) {
            pass->bounds = rk_area_union(pass->bounds, rk_quad_bounds(&quad));
            if (pass->measured != NULL) {
                pass->measured(pass->user, rk_rows_entity(rows, block->first + i), &quad, depth_of(sprites, block, i));
            }
        }
    }
}

static void add_plainly(rk_render_frame *frame, const rk_sprite_columns *sprites, const rk_sprite_block *block) {
    for (uint32_t i = 0; i < block->count; i++) {
        if (block->are_seen[i] && block->colors[i].a != 0 && is_shown(sprites, block, i)) {
            rk_sprite_block_write_quad(
                block, i, rk_render_frame_add_quad(frame, block->textures[i], depth_of(sprites, block, i)));
        }
    }
}

/// For rows with nine-slices or materials.
static void add_with_extras(const sprite_pass *pass, const rk_rows *rows, const rk_sprite_columns *sprites,
                            const rk_sprite_block *block) {
    const bool are_shaded = rk_materials_are_in(rows);
    for (uint32_t i = 0; i < block->count; i++) {
        if (!is_shown(sprites, block, i)) {
            continue;
        }
        rk_quad quad;
        rk_sprite_block_write_quad(block, i, &quad);
        rk_depth depth = depth_of(sprites, block, i);
        depth.finish.shading = are_shaded ? rk_material_add(pass->images, rows, block->first + i, pass->frame) : 0;
        rk_nine_slice slice;
        const bool has_own = rk_rows_get(rows, block->first + i, RK_TYPE(rk_nine_slice), &slice);
        const rk_borders borders =
            has_own ? (rk_borders){slice.left, slice.top, slice.right, slice.bottom} : pass->borders[i];
        if (has_own || memcmp(&borders, &(rk_borders){0}, sizeof borders) != 0) {
            const rk_vec2 scale = {block->poses.scale_x[i], block->poses.scale_y[i]};
            rk_render_frame_add_nine_slice(pass->frame, block->textures[i], &quad, borders, scale, depth);
        } else {
            rk_render_frame_add_sprite(pass->frame, block->textures[i], &quad, depth);
        }
    }
}

static void visit_rows(sprite_pass *pass, const rk_rows *rows) {
    const rk_sprite_columns sprites = rk_sprite_columns_of(rows);
    const animation_columns animations = {
        RK_READ_COLUMN(rows, rk_animation, sheet), RK_READ_COLUMN(rows, rk_animation, clip),
        RK_READ_COLUMN(rows, rk_animation, frame), RK_READ_COLUMN(rows, rk_animation, step)};
    const bool have_extras = RK_READ_COLUMN(rows, rk_nine_slice, left) != NULL || rk_materials_are_in(rows);
    rk_sprite_block block;
    for (block.first = 0; block.first < rows->count; block.first += block.count) {
        block.count = rows->count - block.first < RK_POSES_AT_ONCE ? rows->count - block.first : RK_POSES_AT_ONCE;
        rk_motion_blend_rows(pass->motion, rows, pass->blend, block.first, block.count, &block.poses);
        find_looks(pass, &sprites, &animations, &block);
        rk_sprite_block_place(&block, &sprites, pass->frame != NULL ? pass->frame->visible : (rk_area){0});
        if (pass->frame == NULL) {
            add_to_bounds(pass, rows, &sprites, &block);
        } else if (have_extras || pass->has_borders) {
            add_with_extras(pass, rows, &sprites, &block);
        } else {
            add_plainly(pass->frame, &sprites, &block);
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

void rk_sprites_measure(rk_sprite_images *images, rk_world *world, rk_sprite_measured *measured, void *user) {
    visit_all((sprite_pass){.images = images, .world = world, .measured = measured, .user = user});
}

void rk_sprites_draw(rk_sprite_images *images, rk_world *world, const rk_motion *motion, float blend,
                     rk_render_frame *frame) {
    visit_all((sprite_pass){.images = images, .world = world, .motion = motion, .blend = blend, .frame = frame});
}

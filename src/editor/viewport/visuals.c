#include "editor/viewport/visuals.h"

#include "editor/project/edit_game.h"
#include "editor/scenes/edit_world.h"
#include "editor/scenes/marks.h"
#include "editor/viewport/icons.h"
#include "editor/viewport/sketch.h"
#include "host/screen.h"
#include "host/stage_parts.h"
#include "modules/text/lettering.h"
#include "runtime/game.h"
#include <math.h>

/// In screen pixels: how far beside a tiny sprite a click still finds it.
#define LEAST_REACH 3.0f
/// In world pixels: the room that an icon takes when it is framed.
#define ICON_ROOM 32

typedef struct collecting {
    rk_visuals *visuals;
    rk_editor *editor;
} collecting;

static void add(rk_visuals *visuals, rk_visual visual) {
    // What a map's object or a script has spawned is no part of the document.
    if (visual.entity != 0) {
        if (rk_visual_of(visuals, visual.entity) == NULL) {
            rk_map_put(&visuals->index_of, visual.entity, visuals->all.count);
        }
        rk_array_push(&visuals->all, visual);
    }
}

static void add_sprite(void *user, rk_entity entity, const rk_quad *quad, rk_depth depth) {
    const collecting *work = user;
    add(work->visuals, (rk_visual){rk_edit_world_handle(work->editor, entity), RK_VISUAL_SPRITE, quad->corner,
                                   quad->across, quad->down, depth.layer, depth.y_sort ? depth.y : -RK_INFINITY});
}

static void add_labels(collecting *work, rk_scope scope) {
    const rk_query_desc query = {.with = RK_TYPES(RK_TYPE(rk_transform), RK_TYPE(rk_label)), .scope = scope};
    for (rk_rows rows = rk_query_begin(rk_edit_world(work->editor), &query); rk_query_next(&rows);) {
        rk_typesetter *typesetter = RK_SERVICE(rk_editor_game(work->editor)->services, rk_typesetter, NULL);
        const rk_transform_columns transforms = rk_transform_columns_of(&rows);
        for (uint32_t row = 0; row < rows.count; row++) {
            rk_label label;
            if (!rk_rows_get(&rows, row, RK_TYPE(rk_label), &label) || label.hidden || !(label.size > 0) ||
                label.text.text[0] == '\0') {
                continue;
            }
            const rk_transform at = rk_transform_at(&transforms, row);
            const rk_vec2 size = rk_vec2_mul(rk_label_size(typesetter, label), at.scale);
            const rk_quad quad = {rk_vec2_sub(at.position, rk_vec2_rotate(rk_vec2_mul(size, label.pivot), at.rotation)),
                                  rk_vec2_rotate((rk_vec2){size.x, 0}, at.rotation),
                                  rk_vec2_rotate((rk_vec2){0, size.y}, at.rotation)};
            add_sprite(work, rk_rows_entity(&rows, row), &quad, (rk_depth){label.layer, label.y_sort, at.position.y});
        }
    }
}

static void add_maps(rk_visuals *visuals, const rk_editor *editor, const rk_scene_maps *maps) {
    for (size_t i = 0; i < maps->maps.count; i++) {
        const rk_scene_map *map = &maps->maps.items[i];
        const rk_area area = rk_area_moved(rk_map_bounds(rk_scene_maps_shown(maps, map)), map->origin);
        add(visuals, (rk_visual){rk_edit_world_handle(editor, map->entity),
                                 RK_VISUAL_MAP,
                                 {(float)area.min.x, (float)area.min.y},
                                 {(float)(area.max.x - area.min.x), 0},
                                 {0, (float)(area.max.y - area.min.y)}});
    }
}

/// Returns whether it, or anything below it, shows.
static bool add_icons(rk_visuals *visuals, const rk_outline_node *node) {
    if (node->handle != 0 &&
        (!node->is_active || rk_outline_has_mark(visuals->document, node->handle, RK_ENTITY_HIDDEN))) {
        return false;
    }
    bool shows_below = false;
    for (uint32_t i = 0; i < node->child_count; i++) {
        shows_below |= add_icons(visuals, node->children[i]);
    }
    if (node->handle == 0 || rk_visual_of(visuals, node->handle) != NULL) {
        return true;
    }
    // A plain icon on each group, or on each empty part, would bury the picture.
    const bool is_plain = shows_below || rk_outline_is_part(node);
    if (rk_outline_value(node, "rk_transform") == NULL ||
        (is_plain && rk_entity_own_icon(visuals->document, node->handle) == NULL)) {
        return shows_below;
    }
    add(visuals, (rk_visual){node->handle, RK_VISUAL_ICON, rk_outline_world_pose(node).position,
                             .icon = rk_entity_icon(visuals->document, node->handle)});
    return true;
}

void rk_visuals_collect(rk_visuals *visuals, rk_editor *editor, bool with_icons) {
    visuals->document = rk_editor_active_document(editor);
    visuals->all.count = 0;
    rk_map_clear(&visuals->index_of);
    if (visuals->document != NULL) {
        rk_stage *stage = RK_SERVICE(rk_editor_game(editor)->frame.services, rk_shared_stage, NULL)->stage;
        add_maps(visuals, editor, &stage->maps);
        collecting work = {visuals, editor};
        rk_sprites_measure(&stage->images, rk_edit_world(editor), add_sprite, &work);
        add_labels(&work, RK_SCOPE_SIMULATED);
        add_labels(&work, RK_SCOPE_LOCAL);
    }
    if (visuals->document != NULL && with_icons) {
        add_icons(visuals, rk_outline_find(visuals->document, 0));
    }
}

void rk_visuals_free(rk_visuals *visuals) {
    rk_array_free(&visuals->all);
    rk_map_free(&visuals->index_of);
}

const rk_visual *rk_visual_of(const rk_visuals *visuals, rk_handle entity) {
    uint64_t index = 0;
    return rk_map_get(&visuals->index_of, entity, &index) ? &visuals->all.items[index] : NULL;
}

void rk_visual_corners(const rk_visual *visual, rk_vec2 corners[4]) {
    corners[0] = visual->corner;
    corners[1] = rk_vec2_add(visual->corner, visual->across);
    corners[2] = rk_vec2_add(corners[1], visual->down);
    corners[3] = rk_vec2_add(visual->corner, visual->down);
}

static rk_area bounds_of(const rk_visual *visual) {
    return rk_quad_bounds(&(rk_quad){visual->corner, visual->across, visual->down});
}

static rk_area bounds_below(const rk_visuals *visuals, const rk_outline_node *node) {
    const rk_visual *visual = rk_visual_of(visuals, node->handle);
    rk_area area = visual != NULL ? bounds_of(visual) : (rk_area){0};
    if (visual != NULL && visual->kind == RK_VISUAL_ICON) {
        area = rk_area_moved((rk_area){{-ICON_ROOM, -ICON_ROOM}, {ICON_ROOM, ICON_ROOM}}, area.min);
    }
    for (uint32_t i = 0; i < node->child_count; i++) {
        area = rk_area_union(area, bounds_below(visuals, node->children[i]));
    }
    return area;
}

rk_area rk_visuals_bounds(const rk_visuals *visuals, rk_handle entity) {
    const rk_outline_node *node = visuals->document != NULL ? rk_outline_find(visuals->document, entity) : NULL;
    return node != NULL ? bounds_below(visuals, node) : (rk_area){0};
}

static rk_vec2 middle_of(const rk_visual *visual) {
    return rk_vec2_add(visual->corner, rk_vec2_scale(rk_vec2_add(visual->across, visual->down), 0.5f));
}

/// Whether no side of either parts it from an upright box.
static bool touches(const rk_visual *visual, rk_vec2 center, rk_vec2 half) {
    const rk_vec2 way = rk_vec2_sub(middle_of(visual), center);
    const rk_vec2 axes[] = {{1, 0}, {0, 1}, rk_vec2_perpendicular(visual->across), rk_vec2_perpendicular(visual->down)};
    for (size_t i = 0; i < RK_COUNT(axes); i++) {
        const rk_vec2 axis = axes[i];
        const float reach = (fabsf(rk_vec2_dot(visual->across, axis)) + fabsf(rk_vec2_dot(visual->down, axis))) / 2 +
                            half.x * fabsf(axis.x) + half.y * fabsf(axis.y);
        if (!(fabsf(rk_vec2_dot(way, axis)) <= reach)) {
            return false;
        }
    }
    return true;
}

static int compare_topmost_first(const void *first, const void *second) {
    const rk_visual *a = *(const rk_visual *const *)first;
    const rk_visual *b = *(const rk_visual *const *)second;
    const bool is_above = a->kind != b->kind           ? a->kind > b->kind
                          : a->layer != b->layer       ? a->layer > b->layer
                          : a->sorted_y != b->sorted_y ? a->sorted_y > b->sorted_y
                                                       : a > b;
    return a == b ? 0 : is_above ? -1 : 1;
}

static void offer(const rk_visuals *visuals, rk_handle entity, rk_map *seen, rk_handles *found) {
    if (!rk_map_get(seen, entity, NULL) && !rk_outline_is_under_mark(visuals->document, entity, RK_ENTITY_LOCKED)) {
        rk_map_put(seen, entity, 0);
        rk_array_push(found, entity);
    }
}

static void offer_whole(const rk_visuals *visuals, rk_handle entity, rk_map *seen, rk_handles *found) {
    const rk_outline_node *node = rk_outline_find(visuals->document, entity);
    if (node != NULL && !rk_outline_is_under_mark(visuals->document, entity, RK_ENTITY_LOCKED)) {
        offer(visuals, node->instance != NULL ? node->instance->handle : entity, seen, found);
    }
}

void rk_visuals_pick(const rk_visuals *visuals, rk_vec2 at, float zoom, rk_handles *found) {
    RK_ARRAY(const rk_visual *) hits = {0};
    for (size_t i = 0; i < visuals->all.count; i++) {
        const rk_visual *visual = &visuals->all.items[i];
        const float reach = (visual->kind == RK_VISUAL_ICON ? RK_ICON_REACH : LEAST_REACH) / zoom;
        if (rk_vec2_length_squared(rk_vec2_sub(middle_of(visual), at)) <= reach * reach ||
            touches(visual, at, (rk_vec2){0})) {
            rk_array_push(&hits, visual);
        }
    }
    if (hits.count > 1) {
        qsort(hits.items, hits.count, sizeof *hits.items, compare_topmost_first);
    }
    rk_map seen = {0};
    for (size_t i = 0; i < hits.count; i++) {
        offer_whole(visuals, hits.items[i]->entity, &seen, found);
        offer(visuals, hits.items[i]->entity, &seen, found);
    }
    rk_map_free(&seen);
    rk_array_free(&hits);
}

static bool lies_inside(const rk_visual *visual, rk_vec2 center, rk_vec2 half) {
    const rk_area area = bounds_of(visual);
    return area.min.x >= center.x - half.x && area.max.x <= center.x + half.x && area.min.y >= center.y - half.y &&
           area.max.y <= center.y + half.y;
}

void rk_visuals_pick_box(const rk_visuals *visuals, rk_vec2 from, rk_vec2 to, rk_handles *found) {
    const rk_vec2 center = rk_vec2_lerp(from, to, 0.5f);
    const rk_vec2 half = {fabsf(to.x - from.x) / 2, fabsf(to.y - from.y) / 2};
    rk_map seen = {0};
    for (size_t i = 0; i < visuals->all.count; i++) {
        const rk_visual *visual = &visuals->all.items[i];
        // A backdrop that the box starts on is not what is meant either.
        const bool is_ground = visual->kind == RK_VISUAL_MAP || touches(visual, from, (rk_vec2){0});
        if (is_ground ? lies_inside(visual, center, half) : touches(visual, center, half)) {
            offer_whole(visuals, visual->entity, &seen, found);
        }
    }
    rk_map_free(&seen);
}

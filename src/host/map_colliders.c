#include "host/map_colliders.h"

#include "base/text.h"
#include "modules/physics/geometry/split.h"
#include "modules/terrain/codes.h"
#include "modules/terrain/materials.h"
#include "modules/terrain/outlines.h"
#include "modules/tilemap/object_prefabs.h"
#include "modules/tilemap/placement.h"
#include <retick/physics.h>

/// In pixels. Lengths that differ by less are the same.
#define SAME_LENGTH 1e-3f

bool rk_class_is_collider(const char *name) {
    return rk_equal_ignoring_case(name, "trigger") || rk_equal_ignoring_case(name, "solid");
}

static void *edit(rk_scene_plan *plan, uint32_t position, const rk_type *type) {
    return rk_plan_edit_value(plan, rk_plan_add_value(plan, position, type));
}

static void read_material(rk_collider *collider, rk_properties properties) {
    rk_tile_material material = {collider->friction, collider->restitution, collider->layer, collider->is_one_way};
    rk_tile_material_read(&material, properties);
    collider->friction = material.friction;
    collider->restitution = material.restitution;
    collider->layer = material.layer;
    collider->is_one_way = material.is_one_way;
}

void rk_map_add_collider(rk_scene_plan *plan, uint32_t root, const rk_map_model *model, const rk_map_object *object) {
    const rk_map_tile *tile = rk_object_tile(model, object);
    rk_collider *collider = edit(plan, root, RK_TYPE(rk_collider));
    collider->is_trigger = rk_equal_ignoring_case(rk_object_class(model, object), "trigger");
    if (tile != NULL) {
        read_material(collider, tile->properties);
    }
    rk_tile_material_check(object->properties, plan->report);
    read_material(collider, object->properties);
}

static rk_vec2 projected(const rk_map_layout *layout, rk_point point) {
    const rk_point corner = rk_layout_object_point(layout, (rk_point){0});
    const rk_point shown = rk_layout_object_point(layout, point);
    return (rk_vec2){(float)(shown.x - corner.x), (float)(shown.y - corner.y)};
}

/// Its points are about the object's centre, before it is turned.
static rk_outline outline_of_object(rk_arena *arena, const rk_map_layout *layout, const rk_map_object *object) {
    const rk_point half = {object->size.x / 2, object->size.y / 2};
    const rk_point box[] = {{-half.x, -half.y}, {half.x, -half.y}, half, {-half.x, half.y}};
    const size_t count = object->point_count > 0 ? object->point_count : RK_COUNT(box);
    rk_vec2 *points = RK_ARENA_NEW(arena, rk_vec2, count);
    for (size_t i = 0; i < count; i++) {
        points[i] = projected(layout, object->point_count > 0 ? object->points[i] : box[i]);
    }
    return (rk_outline){rk_outline_kind_of(object->shape), .points = points, .point_count = (uint32_t)count};
}

/// The same for a tile object, before it is flipped. They end with one of no kind.
static const rk_outline *outlines_of_tile(rk_arena *arena, const rk_map_model *model, const rk_map_object *object) {
    const rk_map_layout layout = rk_map_layout_of(model);
    const rk_map_brush *brush = &model->brushes.items[object->brush];
    const rk_point natural = rk_tileset_tile_size(brush->tileset, rk_object_tile(model, object));
    const rk_point size = {object->size.x != 0 ? object->size.x : natural.x,
                           object->size.y != 0 ? object->size.y : natural.y};
    // The object's centre already has the tileset's offset.
    rk_map_tileset tileset = *brush->tileset;
    tileset.offset = (rk_point){0};
    const rk_outline *shapes = rk_place_outlines_in(arena, &layout, &(rk_map_brush){&tileset, brush->tile_id},
                                                    (rk_tile_box){{-size.x / 2, -size.y / 2}, size});
    for (const rk_outline *shape = shapes; shape->kind != RK_OUTLINE_NONE; shape++) {
        if (rk_outline_has_sides(shape)) {
            return shapes;
        }
    }
    rk_outline *box = RK_ARENA_NEW(arena, rk_outline, 2);
    box[0] = outline_of_object(arena, &(rk_map_layout){0}, &(rk_map_object){.size = size});
    return box;
}

/// Takes an upright rectangle, circle or capsule, which a collider can be by itself.
static bool take_as_box(rk_collider *collider, const rk_outline *outline) {
    if (outline->kind == RK_OUTLINE_POLYLINE || outline->point_count != 4) {
        return false;
    }
    const rk_vec2 *points = outline->points;
    const rk_vec2 center = rk_vec2_lerp(points[0], points[2], 0.5f);
    const rk_vec2 size = {rk_abs(points[2].x - points[0].x), rk_abs(points[2].y - points[0].y)};
    const rk_vec2 side = rk_vec2_sub(points[1], points[0]);
    const bool is_box = rk_vec2_distance(center, rk_vec2_lerp(points[1], points[3], 0.5f)) < SAME_LENGTH &&
                        rk_min(rk_abs(side.x) + rk_abs(rk_abs(side.y) - size.y),
                               rk_abs(side.y) + rk_abs(rk_abs(side.x) - size.x)) < SAME_LENGTH;
    const bool is_ellipse = outline->kind == RK_OUTLINE_ELLIPSE;
    if (!is_box || rk_min(size.x, size.y) < SAME_LENGTH || (is_ellipse && rk_abs(size.x - size.y) > SAME_LENGTH)) {
        return false;
    }
    collider->offset = rk_vec2_add(collider->offset, center);
    collider->box = is_ellipse ? (rk_vec2){0} : size;
    collider->radius = outline->kind == RK_OUTLINE_POLYGON ? 0 : rk_min(size.x, size.y) / 2;
    return true;
}

static void check_polygon(const rk_outline *outline, rk_place place, rk_report *report) {
    rk_splitter splitter = {0};
    rk_convexes pieces = {0};
    const rk_split_outcome outcome =
        rk_split_polygon(&splitter, outline->points, outline->point_count, SAME_LENGTH, &pieces);
    if (outcome != RK_SPLIT_DONE) {
        rk_report_error(report, RK_CODE_BAD_OBJECT_SHAPE, place, "the object's shape cannot be a collider, as it %s",
                        outcome == RK_SPLIT_NO_AREA ? "has no area; give it a width and a height, or draw a polyline"
                                                    : "crosses itself; untangle it, or draw it as several objects");
    }
    rk_array_free(&pieces);
    rk_splitter_free(&splitter);
}

static void give_points(rk_scene_plan *plan, uint32_t position, rk_outline outline, rk_place place) {
    rk_made_points made;
    outline = rk_outline_straightened(outline, &made);
    const bool is_line = outline.kind == RK_OUTLINE_POLYLINE;
    const uint32_t count = outline.point_count;
    const uint32_t most = is_line ? RK_MAX_CHAIN_POINTS : RK_MAX_POLYGON_POINTS;
    if (count > most) {
        rk_report_error(plan->report, RK_CODE_BAD_OBJECT_SHAPE, place,
                        "the object's %s has %u points, but a collider may have %u; draw it as several objects",
                        is_line ? "polyline" : "polygon", count, most);
    } else if (is_line) {
        rk_chain *chain = edit(plan, position, RK_TYPE(rk_chain));
        chain->is_loop = count > 3 && rk_vec2_distance(outline.points[0], outline.points[count - 1]) < SAME_LENGTH;
        chain->points.count = count - chain->is_loop;
        memcpy(chain->points.items, outline.points, chain->points.count * sizeof(rk_vec2));
    } else {
        check_polygon(&outline, place, plan->report);
        rk_polygon *polygon = edit(plan, position, RK_TYPE(rk_polygon));
        polygon->points.count = count;
        memcpy(polygon->points.items, outline.points, count * sizeof(rk_vec2));
    }
}

static void give_shape(rk_scene_plan *plan, uint32_t position, rk_outline outline, rk_affine to_root, rk_place place) {
    rk_vec2 *points = RK_ARENA_NEW(&plan->arena, rk_vec2, outline.point_count);
    for (uint32_t i = 0; i < outline.point_count; i++) {
        points[i] = rk_affine_point(to_root, outline.points[i]);
        if (!(rk_abs(points[i].x) + rk_abs(points[i].y) <= RK_MAX_PHYSICS_LENGTH / 2)) {
            rk_report_error(plan->report, RK_CODE_BAD_OBJECT_SHAPE, place,
                            "the object is too large to be a collider; keep it under %.0f pixels across",
                            RK_MAX_PHYSICS_LENGTH / 2);
            return;
        }
    }
    outline.points = points;
    if (!take_as_box(edit(plan, position, RK_TYPE(rk_collider)), &outline)) {
        give_points(plan, position, outline, place);
    }
}

static uint32_t add_child(rk_scene_plan *plan, uint32_t root, rk_collider collider, rk_place place) {
    const rk_entity parent = plan->entities.items[root].entity;
    const uint32_t child = rk_plan_add_entity(plan, rk_entity_is_local(parent), (rk_scene_label){0}, place.line);
    plan->entities.items[child].parent = root;
    rk_plan_add_value(plan, child, RK_TYPE(rk_transform));
    *(rk_parent *)edit(plan, child, RK_TYPE(rk_parent)) = (rk_parent){.entity = parent, .scale = {1, 1}};
    *(rk_collider *)edit(plan, child, RK_TYPE(rk_collider)) = collider;
    return child;
}

static bool lacks_shape(rk_scene_plan *plan, uint32_t root) {
    if (rk_plan_find_value(plan, root, RK_TYPE(rk_collider)) == NULL ||
        rk_plan_find_value(plan, root, RK_TYPE(rk_polygon)) != NULL ||
        rk_plan_find_value(plan, root, RK_TYPE(rk_chain)) != NULL) {
        return false;
    }
    const rk_collider *collider = edit(plan, root, RK_TYPE(rk_collider));
    return collider->box.x == 0 && collider->box.y == 0 && collider->radius == 0;
}

/// Undoes the root's own turn and scale, so that the shape lies as it was drawn.
static rk_affine from_object_to_root(const rk_map_model *model, const rk_map_object *object, rk_transform own) {
    const uint32_t flips = model->brushes.items[object->brush].flips;
    const rk_vec2 mirror = {flips & RK_FLIP_X ? -1.0f : 1.0f, flips & RK_FLIP_Y ? -1.0f : 1.0f};
    const rk_affine root = rk_affine_from((rk_vec2){0}, own.rotation, rk_vec2_mul(own.scale, mirror));
    return rk_affine_mul(rk_affine_inverse(root), rk_affine_from((rk_vec2){0}, 0, mirror));
}

void rk_map_shape_collider(rk_scene_plan *plan, uint32_t root, const rk_map_model *model, const rk_map_object *object,
                           rk_transform own) {
    if (!lacks_shape(plan, root)) {
        return;
    }
    const rk_map_layout layout = rk_map_layout_of(model);
    const rk_outline drawn[] = {outline_of_object(&plan->arena, &layout, object), {0}};
    const rk_outline *outlines = object->brush != 0 ? outlines_of_tile(&plan->arena, model, object) : drawn;
    const rk_affine to_root = from_object_to_root(model, object, own);
    const rk_collider plain = *(rk_collider *)edit(plan, root, RK_TYPE(rk_collider));
    const size_t child_bytes = sizeof(rk_transform) + sizeof(rk_parent) + sizeof(rk_collider);
    uint32_t given = 0;
    for (const rk_outline *outline = outlines; outline->kind != RK_OUTLINE_NONE; outline++) {
        if (!rk_outline_has_sides(outline)) {
            continue;
        }
        if (!rk_plan_has_room_at(plan, given > 0, child_bytes + sizeof(rk_chain), object->place)) {
            return;
        }
        give_shape(plan, given++ == 0 ? root : add_child(plan, root, plain, object->place), *outline, to_root,
                   object->place);
    }
    if (given == 0) {
        rk_report_warning(plan->report, RK_CODE_BAD_OBJECT_SHAPE, object->place,
                          "the object has no size, so its collider has no shape; draw it as a rectangle, an ellipse or "
                          "a polygon, or give it the float property 'rk_collider.radius'");
    }
}

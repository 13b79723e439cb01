#include "editor/maps/object_tools.h"

#include "editor/viewport/sketch.h"
#include "render/texture.h"
#include <math.h>

#define USUAL ((rk_sketch_pen){{120, 220, 255, 220}, {120, 220, 255, 30}})
#define CHOSEN ((rk_sketch_pen){{255, 160, 40, 255}, {255, 160, 40, 40}, 2})
#define HOVERED ((rk_sketch_pen){{255, 255, 255, 255}})
/// In screen pixels.
enum { TURN_GRIP_GAP = 22, DEGREES_STEP = 15 };

void rk_object_hand_free(rk_object_hand *hand) {
    rk_array_free(&hand->selected);
    rk_array_free(&hand->starts);
    rk_array_free(&hand->draft);
    json_decref(hand->clipboard);
    *hand = (rk_object_hand){hand->tool};
}

void rk_object_hand_clear(rk_object_hand *hand) {
    hand->selected.count = 0;
    hand->draft.count = 0;
}

void rk_object_hand_follow(rk_object_hand *hand, size_t count) {
    for (size_t i = hand->selected.count; i-- > 0;) {
        rk_array_remove(&hand->selected, i, (size_t)(hand->selected.items[i] >= count));
    }
}

static size_t place_in_selection(const rk_object_hand *hand, size_t index) {
    size_t at = 0;
    while (at < hand->selected.count && hand->selected.items[at] != index) {
        at++;
    }
    return at;
}

bool rk_object_hand_holds(const rk_object_hand *hand, size_t index) {
    return place_in_selection(hand, index) < hand->selected.count;
}

typedef struct grip {
    rk_object_drag kind;
    size_t number;
    rk_vec2 at;
    bool adds; ///< It lies between two points, and makes the one of this number.
} grip;

typedef RK_ARRAY(grip) grips;

static rk_point corner_of(rk_area box, size_t number) {
    return (rk_point){number & 1 ? box.max.x : box.min.x, number & 2 ? box.max.y : box.min.y};
}

static void list_grips(const rk_object_hand *hand, const rk_object_board *board, float zoom, grips *found) {
    const rk_map_object *object = hand->selected.count == 1 && hand->tool == RK_OBJECT_SELECT
                                      ? &board->objects.items[hand->selected.items[0]]
                                      : NULL;
    if (object == NULL || object->shape == RK_SHAPE_POINT) {
        return;
    }
    const rk_area box = rk_object_box(board, object);
    for (size_t i = 0; i < object->point_count; i++) {
        const rk_vec2 at = rk_object_to_world(board, object, object->points[i]);
        const rk_vec2 next = rk_object_to_world(board, object, object->points[(i + 1) % object->point_count]);
        rk_array_push(found, (grip){RK_OBJECT_DRAG_POINT, i, at});
        if ((i + 1 < object->point_count || object->shape == RK_SHAPE_POLYGON) &&
            rk_vec2_distance(at, next) * zoom > 4 * RK_GRIP_REACH) {
            rk_array_push(found, (grip){RK_OBJECT_DRAG_POINT, i + 1, rk_vec2_scale(rk_vec2_add(at, next), 0.5f), true});
        }
    }
    // On a small one they would leave nothing to move it by.
    const bool has_room = fmax(box.max.x - box.min.x, box.max.y - box.min.y) * zoom > 2 * RK_GRIP_REACH;
    for (size_t i = 0; object->point_count == 0 && has_room && i < 4; i++) {
        rk_array_push(found, (grip){RK_OBJECT_DRAG_CORNER, i, rk_object_to_world(board, object, corner_of(box, i))});
    }
    const rk_point above = {rk_area_center(box).x, box.min.y - TURN_GRIP_GAP / (double)zoom};
    rk_array_push(found, (grip){RK_OBJECT_DRAG_TURN, 0, rk_object_to_world(board, object, above)});
}

static grip grip_at(const rk_object_hand *hand, const rk_object_board *board, const rk_viewport_pointer *pointer) {
    grips all = {0};
    list_grips(hand, board, pointer->zoom, &all);
    grip nearest = {0};
    float reach = RK_GRIP_REACH / pointer->zoom;
    for (size_t i = 0; i < all.count; i++) {
        const float distance = rk_vec2_distance(all.items[i].at, pointer->at);
        nearest = distance <= reach ? all.items[i] : nearest;
        reach = rk_min(reach, distance);
    }
    rk_array_free(&all);
    return nearest;
}

static json_t *json_of_point(rk_point point) {
    return json_pack("{so so}", "x", rk_node_number(point.x), "y", rk_node_number(point.y));
}

/// Leaves out `removed` points at `index`, and puts `added` there unless that is NULL.
static void splice_points(const rk_object_hand *hand, const rk_object_board *board, size_t index, size_t removed,
                          const rk_point *added) {
    const rk_map_object *object = &board->objects.items[hand->selected.items[0]];
    json_t *points = json_array();
    for (size_t i = 0; i < object->point_count; i++) {
        if (i < index || i >= index + removed) {
            json_array_append_new(points, json_of_point(object->points[i]));
        }
    }
    if (added != NULL) {
        json_array_insert_new(points, index, json_of_point(*added));
    }
    rk_object_update(board, hand->selected.items[0],
                     json_pack("{so}", object->shape == RK_SHAPE_POLYGON ? "polygon" : "polyline", points),
                     "Edit Points");
}

static rk_point snapped_position(const rk_object_board *board, rk_vec2 at) {
    return rk_board_snap(board, rk_board_position(board, at));
}

static rk_point snapped_own_point(const rk_object_board *board, const rk_map_object *object, rk_vec2 at) {
    return rk_object_from_world(board, object, rk_board_point(board, snapped_position(board, at)));
}

static void take_grip(rk_object_hand *hand, const rk_object_board *board, grip taken,
                      const rk_viewport_pointer *pointer) {
    hand->held = board->objects.items[hand->selected.items[0]];
    hand->held_box = rk_object_box(board, &hand->held);
    hand->drag = taken.kind;
    hand->grip = taken.number;
    if (taken.adds) {
        const rk_point point = snapped_own_point(board, &hand->held, taken.at);
        splice_points(hand, board, taken.number, 0, &point);
    } else if (taken.kind == RK_OBJECT_DRAG_POINT && pointer->has_shift &&
               hand->held.point_count > (hand->held.shape == RK_SHAPE_POLYGON ? 3U : 2U)) {
        hand->drag = RK_OBJECT_DRAG_NONE;
        splice_points(hand, board, taken.number, 1, NULL);
    }
}

static void press_to_select(rk_object_hand *hand, const rk_object_board *board, const rk_viewport_pointer *pointer) {
    const grip taken = grip_at(hand, board, pointer);
    if (taken.kind != RK_OBJECT_DRAG_NONE) {
        take_grip(hand, board, taken, pointer);
        return;
    }
    const size_t hit = rk_board_pick(board, pointer->at, pointer->zoom);
    const size_t place = place_in_selection(hand, hit);
    const bool was_selected = place < hand->selected.count;
    if (pointer->has_shift && was_selected) {
        rk_array_remove(&hand->selected, place, (size_t)1);
    } else if (!was_selected) {
        hand->selected.count = pointer->has_shift ? hand->selected.count : 0;
        if (hit != SIZE_MAX) {
            rk_array_push(&hand->selected, hit);
        }
    }
    hand->drag = hit == SIZE_MAX || pointer->has_shift ? RK_OBJECT_DRAG_BOX : RK_OBJECT_DRAG_MOVE;
    if (hit != SIZE_MAX) {
        hand->held = board->objects.items[hit];
        rk_objects_note_starts(hand, board);
    }
}

/// Takes `shape`, which may be NULL.
static void add_object(rk_object_hand *hand, const rk_object_board *board, rk_area area, const char *key,
                       json_t *shape) {
    json_t *object = json_pack("{ss ss}", "name", "", "type", "");
    json_object_set_new(object, key, shape);
    json_object_update_new(object, json_of_point(area.min));
    json_object_update_new(object,
                           json_pack("{so so si sb}", "width", rk_node_number(area.max.x - area.min.x), "height",
                                     rk_node_number(area.max.y - area.min.y), "rotation", 0, "visible", true));
    rk_objects_add(hand, board, json_pack("[o]", object), "Add Object");
}

void rk_object_hand_finish(rk_object_hand *hand, const rk_object_board *board, bool is_closed) {
    if (hand->draft.count < 2) {
        hand->draft.count = 0;
        return;
    }
    const rk_point first = hand->draft.items[0];
    json_t *points = json_array();
    for (size_t i = 0; i < hand->draft.count; i++) {
        json_array_append_new(
            points, json_of_point((rk_point){hand->draft.items[i].x - first.x, hand->draft.items[i].y - first.y}));
    }
    add_object(hand, board, (rk_area){first, first}, is_closed && hand->draft.count > 2 ? "polygon" : "polyline",
               points);
}

static bool is_on_draft_point(const rk_object_hand *hand, const rk_object_board *board, size_t index,
                              const rk_viewport_pointer *pointer) {
    return index < hand->draft.count &&
           rk_vec2_distance(rk_board_point(board, hand->draft.items[index]), pointer->at) * pointer->zoom <=
               RK_GRIP_REACH;
}

void rk_object_hand_press(rk_object_hand *hand, const rk_object_board *board, const rk_viewport_pointer *pointer) {
    const rk_point at = snapped_position(board, pointer->at);
    hand->drag = RK_OBJECT_DRAG_NONE;
    if (hand->tool == RK_OBJECT_SELECT) {
        press_to_select(hand, board, pointer);
    } else if (hand->tool == RK_OBJECT_POINT) {
        add_object(hand, board, (rk_area){at, at}, "point", json_true());
    } else if (hand->tool == RK_OBJECT_TILE) {
        add_object(hand, board, rk_area_moved((rk_area){.max = board->tile_size}, at), "gid", json_integer(board->gid));
    } else if (hand->tool != RK_OBJECT_POLYGON) {
        hand->drag = RK_OBJECT_DRAG_NEW;
    } else if (is_on_draft_point(hand, board, 0, pointer) ||
               is_on_draft_point(hand, board, hand->draft.count - 1, pointer)) {
        rk_object_hand_finish(hand, board, is_on_draft_point(hand, board, 0, pointer));
    } else {
        hand->selected.count = 0;
        rk_array_push(&hand->draft, at);
    }
}

static rk_area area_between(rk_point a, rk_point b) {
    return (rk_area){{fmin(a.x, b.x), fmin(a.y, b.y)}, {fmax(a.x, b.x), fmax(a.y, b.y)}};
}

static void resize(const rk_object_hand *hand, const rk_object_board *board, rk_vec2 at) {
    const rk_area before = hand->held_box;
    const rk_area box = area_between(corner_of(before, 3 - hand->grip), snapped_own_point(board, &hand->held, at));
    if (rk_area_is_empty(box)) {
        return;
    }
    const rk_point size = {box.max.x - box.min.x, box.max.y - box.min.y};
    // A tile hangs from a point of its own.
    const rk_point share = rk_area_is_empty(before) ? (rk_point){0}
                                                    : (rk_point){before.min.x / (before.min.x - before.max.x),
                                                                 before.min.y / (before.min.y - before.max.y)};
    const rk_point anchor = {box.min.x + share.x * size.x, box.min.y + share.y * size.y};
    json_t *members = json_of_point(rk_board_position(board, rk_object_to_world(board, &hand->held, anchor)));
    json_object_update_new(members,
                           json_pack("{so so}", "width", rk_node_number(size.x), "height", rk_node_number(size.y)));
    rk_object_update(board, hand->selected.items[0], members, "Resize Object");
}

/// About its middle, so its position moves too.
static void turn(const rk_object_hand *hand, const rk_object_board *board, const rk_viewport_pointer *pointer) {
    const rk_point middle = rk_area_center(hand->held_box);
    const rk_vec2 pivot = rk_object_to_world(board, &hand->held, middle);
    const rk_vec2 from = rk_vec2_sub(pointer->from, pivot);
    const rk_vec2 to = rk_vec2_sub(pointer->at, pivot);
    const double step = pointer->has_shift ? DEGREES_STEP : 1;
    rk_map_object turned = hand->held;
    turned.degrees += (double)(atan2f(to.y, to.x) - atan2f(from.y, from.x)) * 180 / (double)RK_PI;
    turned.degrees = remainder(round(turned.degrees / step) * step, 360);
    const rk_vec2 drift = rk_vec2_sub(rk_object_to_world(board, &turned, middle), pivot);
    json_t *members =
        json_of_point(rk_board_position(board, rk_vec2_sub(rk_board_point(board, turned.position), drift)));
    json_object_set_new(members, "rotation", rk_node_number(turned.degrees));
    rk_object_update(board, hand->selected.items[0], members, "Rotate Object");
}

void rk_object_hand_drag(rk_object_hand *hand, const rk_object_board *board, const rk_viewport_pointer *pointer) {
    if (!pointer->has_moved || hand->selected.count == 0) {
        return;
    }
    if (hand->drag == RK_OBJECT_DRAG_MOVE) {
        const rk_point from = rk_board_position(board, pointer->from);
        const rk_point to = rk_board_position(board, pointer->at);
        const rk_point start = hand->held.position;
        const rk_point end = rk_board_snap(board, (rk_point){start.x + to.x - from.x, start.y + to.y - from.y});
        rk_objects_move(hand, board, (rk_point){end.x - start.x, end.y - start.y});
    } else if (hand->drag == RK_OBJECT_DRAG_CORNER) {
        resize(hand, board, pointer->at);
    } else if (hand->drag == RK_OBJECT_DRAG_POINT) {
        const rk_point point = snapped_own_point(board, &hand->held, pointer->at);
        splice_points(hand, board, hand->grip, 1, &point);
    } else if (hand->drag == RK_OBJECT_DRAG_TURN) {
        turn(hand, board, pointer);
    }
}

/// A click gives the cell that it is in.
static rk_area new_area(const rk_object_board *board, const rk_viewport_pointer *pointer) {
    const rk_area area = area_between(snapped_position(board, pointer->from), snapped_position(board, pointer->at));
    if (pointer->has_moved && !rk_area_is_empty(area)) {
        return area;
    }
    const rk_point cell = board->layout.cell_size;
    const rk_point size = {board->layout.orientation == RK_ORIENTATION_ISOMETRIC ? cell.y : cell.x, cell.y};
    const rk_point at = rk_board_position(board, pointer->from);
    return rk_area_moved((rk_area){.max = size},
                         (rk_point){floor(at.x / size.x) * size.x, floor(at.y / size.y) * size.y});
}

static void select_box(rk_object_hand *hand, const rk_object_board *board, const rk_viewport_pointer *pointer) {
    const rk_area box =
        area_between((rk_point){pointer->from.x, pointer->from.y}, (rk_point){pointer->at.x, pointer->at.y});
    for (size_t i = 0; i < board->objects.count; i++) {
        const rk_map_object *object = &board->objects.items[i];
        const rk_vec2 middle = rk_object_to_world(board, object, rk_area_center(rk_object_box(board, object)));
        if (rk_area_overlaps(box, (rk_area){{middle.x, middle.y}, {middle.x, middle.y}}) &&
            !rk_object_hand_holds(hand, i)) {
            rk_array_push(&hand->selected, i);
        }
    }
}

void rk_object_hand_end(rk_object_hand *hand, const rk_object_board *board, const rk_viewport_pointer *pointer) {
    const rk_object_drag drag = hand->drag;
    hand->drag = RK_OBJECT_DRAG_NONE;
    if (pointer != NULL && drag == RK_OBJECT_DRAG_NEW) {
        add_object(hand, board, new_area(board, pointer), "ellipse",
                   hand->tool == RK_OBJECT_ELLIPSE ? json_true() : NULL);
    } else if (pointer != NULL && drag == RK_OBJECT_DRAG_BOX && pointer->has_moved) {
        select_box(hand, board, pointer);
    }
}

static void draw_dot(rk_sketch *sketch, rk_vec2 at, float radius, rk_color color) {
    rk_sketch_circle(sketch, at, radius / rk_sketch_zoom(sketch), (rk_sketch_pen){{20, 20, 24, 255}, color});
}

static void draw_at_pointer(const rk_object_hand *hand, const rk_object_board *board, rk_sketch *sketch,
                            const rk_viewport_pointer *pointer) {
    const rk_vec2 snapped = rk_board_point(board, snapped_position(board, pointer->at));
    if (hand->drag == RK_OBJECT_DRAG_NEW) {
        const rk_area area = new_area(board, pointer);
        const rk_map_object shape = {.shape = hand->tool == RK_OBJECT_ELLIPSE ? RK_SHAPE_ELLIPSE : RK_SHAPE_RECTANGLE,
                                     .position = area.min,
                                     .size = {area.max.x - area.min.x, area.max.y - area.min.y}};
        rk_object_draw(board, &shape, sketch, CHOSEN);
    } else if (hand->drag == RK_OBJECT_DRAG_BOX) {
        rk_sketch_box(sketch, pointer->from, pointer->at, USUAL);
    } else if (hand->draft.count > 0) {
        rk_sketch_line(sketch, rk_board_point(board, hand->draft.items[hand->draft.count - 1]), snapped, HOVERED);
    } else if (hand->tool != RK_OBJECT_SELECT) {
        draw_dot(sketch, snapped, 3, RK_WHITE);
    } else if (hand->drag == RK_OBJECT_DRAG_NONE) {
        const size_t hit = rk_board_pick(board, pointer->at, pointer->zoom);
        if (hit != SIZE_MAX) {
            const rk_map_object *object = &board->objects.items[hit];
            rk_object_draw(board, object, sketch, HOVERED);
            if (object->name[0] != '\0' || object->class_name[0] != '\0') {
                rk_sketch_text(sketch, pointer->at, object->name[0] != '\0' ? object->name : object->class_name);
            }
        }
    }
}

void rk_object_hand_draw(const rk_object_hand *hand, const rk_object_board *board, rk_sketch *sketch,
                         const rk_viewport_pointer *pointer) {
    for (size_t i = 0; i < board->objects.count; i++) {
        rk_object_draw(board, &board->objects.items[i], sketch, USUAL);
    }
    if (pointer != NULL) {
        draw_at_pointer(hand, board, sketch, pointer);
    }
    for (size_t i = 0; i < hand->selected.count; i++) {
        rk_object_draw(board, &board->objects.items[hand->selected.items[i]], sketch, CHOSEN);
    }
    for (size_t i = 0; i < hand->draft.count; i++) {
        const rk_vec2 at = rk_board_point(board, hand->draft.items[i]);
        rk_sketch_line(sketch, rk_board_point(board, hand->draft.items[i - (i > 0)]), at, CHOSEN);
        draw_dot(sketch, at, 4, RK_WHITE);
    }
    grips all = {0};
    list_grips(hand, board, rk_sketch_zoom(sketch), &all);
    for (size_t i = 0; i < all.count; i++) {
        const grip *shown = &all.items[i];
        draw_dot(sketch, shown->at, shown->adds ? 3 : 4,
                 shown->adds                          ? (rk_color){130, 130, 140, 255}
                 : shown->kind == RK_OBJECT_DRAG_TURN ? CHOSEN.line
                                                      : RK_WHITE);
    }
    rk_array_free(&all);
}

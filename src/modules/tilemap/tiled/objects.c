#include "modules/tilemap/tiled/reader.h"

#include <math.h>

#define SPACE " \t\r\n"

static rk_map_object read_object(rk_tiled_reader *reader, rk_tiled_node node, const rk_gid_table *gids);

/// A template numbers its tile by its own tileset, whatever the map calls that.
static const void *read_template(rk_tiled_reader *reader, rk_tiled_node root) {
    rk_gid_table gids = {0};
    const rk_tiled_node tileset = rk_tiled_child(root, "tileset");
    if (rk_tiled_exists(tileset)) {
        rk_tiled_read_tileset(reader, tileset, &gids);
    }
    const rk_tiled_node node = rk_tiled_child(root, "object");
    if (!rk_tiled_exists(node)) {
        rk_tiled_fail(&reader->status, RK_CODE_MAP_MISSING_VALUE, rk_tiled_place(root, NULL),
                      "the template has no object; add one");
    }
    rk_map_object *object = RK_ARENA_NEW(reader->status.arena, rk_map_object, 1);
    *object = read_object(reader, node, &gids);
    rk_array_free(&gids);
    return object;
}

static bool parse_point(char *text, rk_point *point) {
    char *comma = strchr(text, ',');
    if (comma == NULL) {
        return false;
    }
    *comma = '\0';
    return rk_parse_double(text, &point->x) && rk_parse_double(comma + 1, &point->y) &&
           fabs(point->x) <= RK_MAP_MAX_PIXELS && fabs(point->y) <= RK_MAP_MAX_PIXELS;
}

static void read_xml_points(rk_map_object *object, rk_tiled_node shape) {
    char *text = rk_copy_string(rk_tiled_string(shape, "points", ""));
    size_t most = 1;
    for (const char *comma = strchr(text, ','); comma != NULL; comma = strchr(comma + 1, ',')) {
        most++;
    }
    rk_point *points = RK_ARENA_NEW(shape.file->status->arena, rk_point, most);
    object->points = points;
    for (char *at = text + strspn(text, SPACE); *at != '\0';) {
        char *end = at + strcspn(at, SPACE);
        char *next = end + strspn(end, SPACE);
        *end = '\0';
        if (!parse_point(at, &points[object->point_count++])) {
            rk_tiled_refuse(shape, "points", "pairs of numbers, such as \"0,0 16,0 8,12.5\"");
            break;
        }
        at = next;
    }
    free(text);
}

static void read_points(rk_map_object *object, rk_tiled_node node, const char *name) {
    if (node.element != NULL) {
        read_xml_points(object, rk_tiled_child(node, name));
        return;
    }
    rk_tiled_nodes nodes = rk_tiled_children(node, NULL, name);
    rk_point *points = RK_ARENA_NEW(node.file->status->arena, rk_point, nodes.count);
    object->points = points;
    while (rk_tiled_next(&nodes)) {
        rk_point *point = &points[object->point_count++];
        point->x = rk_tiled_number(nodes.node, "x", RK_MAP_MAX_PIXELS, 0);
        point->y = rk_tiled_number(nodes.node, "y", RK_MAP_MAX_PIXELS, 0);
    }
}

static bool has_shape(rk_tiled_node node, const char *name) {
    if (node.element != NULL) {
        return rk_tiled_exists(rk_tiled_child(node, name));
    }
    return rk_tiled_has(node, name) && !json_is_false(json_object_get(node.object, name));
}

static void read_shape(rk_map_object *object, rk_tiled_node node) {
    static const char *const names[] = {
        [RK_SHAPE_ELLIPSE] = "ellipse", [RK_SHAPE_CAPSULE] = "capsule",   [RK_SHAPE_POINT] = "point",
        [RK_SHAPE_POLYGON] = "polygon", [RK_SHAPE_POLYLINE] = "polyline", [RK_SHAPE_TEXT] = "text"};
    for (uint32_t shape = RK_SHAPE_ELLIPSE; shape < RK_COUNT(names); shape++) {
        if (!has_shape(node, names[shape])) {
            continue;
        }
        object->shape = (rk_map_shape)shape;
        object->point_count = 0;
        if (shape == RK_SHAPE_POLYGON || shape == RK_SHAPE_POLYLINE) {
            read_points(object, node, names[shape]);
        } else if (shape == RK_SHAPE_TEXT) {
            const rk_tiled_node text = rk_tiled_child(node, "text");
            object->text = text.element != NULL ? rk_arena_string(node.file->status->arena, text.element->text)
                                                : rk_tiled_string(text, "text", "");
        }
    }
}

static void read_tile(rk_tiled_reader *reader, rk_map_object *object, rk_tiled_node node, const rk_gid_table *gids) {
    const uint32_t gid = (uint32_t)rk_tiled_int(node, "gid", 0, UINT32_MAX, 0);
    if (gid == 0) {
        return;
    }
    if (!rk_tiled_find_brush(reader, gids, gid, &object->brush)) {
        rk_tiled_refuse_gid(reader, gid, rk_tiled_place(node, "gid"));
    }
    rk_map_brush *brush = &reader->model->brushes.items[object->brush];
    if (brush->place.file == NULL) {
        brush->place = rk_tiled_place(node, "gid");
    }
}

/// `rk_properties_find` prefers the later of two with one name.
static rk_properties join_properties(rk_arena *arena, rk_properties inherited, rk_properties own) {
    if (inherited.count == 0 || own.count == 0) {
        return own.count == 0 ? inherited : own;
    }
    rk_property *items = RK_ARENA_NEW(arena, rk_property, inherited.count + own.count);
    memcpy(items, inherited.items, inherited.count * sizeof *items);
    memcpy(items + inherited.count, own.items, own.count * sizeof *items);
    return (rk_properties){items, inherited.count + own.count};
}

static rk_map_object read_object(rk_tiled_reader *reader, rk_tiled_node node, const rk_gid_table *gids) {
    rk_map_object object = {.name = "", .class_name = "", .text = "", .opacity = 1, .visible = true};
    if (rk_tiled_string(node, "template", "")[0] != '\0') {
        const rk_map_object *template = rk_tiled_read_source(reader, node, "template", "template", read_template);
        object = template != NULL ? *template : object;
    }
    object.id = (uint32_t)rk_tiled_int(node, "id", 0, UINT32_MAX, 0);
    const char *name = rk_tiled_string(node, "name", "");
    object.name = name[0] != '\0' ? name : object.name;
    object.class_name = rk_tiled_read_class(node, object.class_name);
    object.place = rk_tiled_place(node, NULL);
    object.position.x = rk_tiled_number(node, "x", RK_MAP_MAX_PIXELS, 0);
    object.position.y = rk_tiled_number(node, "y", RK_MAP_MAX_PIXELS, 0);
    object.size.x = rk_tiled_number(node, "width", RK_MAP_MAX_PIXELS, object.size.x);
    object.size.y = rk_tiled_number(node, "height", RK_MAP_MAX_PIXELS, object.size.y);
    object.degrees = rk_tiled_number(node, "rotation", RK_MAP_MAX_PIXELS, object.degrees);
    object.opacity = fmin(fmax(rk_tiled_number(node, "opacity", RK_MAP_MAX_PIXELS, object.opacity), 0), 1);
    object.visible = rk_tiled_bool(node, "visible", object.visible);
    object.properties = join_properties(reader->status.arena, object.properties, rk_tiled_read_properties(node));
    read_tile(reader, &object, node, gids);
    read_shape(&object, node);
    return object;
}

rk_map_objects rk_tiled_read_objects(rk_tiled_reader *reader, rk_tiled_node group) {
    rk_tiled_nodes nodes = rk_tiled_children(group, "object", "objects");
    rk_map_object *objects = RK_ARENA_NEW(reader->status.arena, rk_map_object, nodes.count);
    size_t count = 0;
    while (rk_tiled_next(&nodes)) {
        objects[count++] = read_object(reader, nodes.node, &reader->gids);
    }
    return (rk_map_objects){objects, count};
}

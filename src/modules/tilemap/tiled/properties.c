#include "modules/tilemap/tiled/reader.h"

#include <float.h>

/// Beyond this a number read through a double may not be the one that was written.
#define MAX_EXACT_INTEGER ((int64_t)1 << 53)

static rk_properties read_list(rk_tiled_nodes items, uint32_t depth);

static bool check_depth(rk_tiled_node node, uint32_t depth) {
    return depth <= RK_MAP_MAX_NESTING ||
           rk_tiled_fail(node.file->status, RK_CODE_MAP_LIMIT, rk_tiled_place(node, NULL),
                         "properties are nested more than %d deep; flatten them", RK_MAP_MAX_NESTING);
}

static rk_properties read_members(rk_tiled_node object, uint32_t depth);

/// The members of a class carry no type in JSON, so it is taken from the value.
static void read_untyped_value(rk_property *property, rk_tiled_node object, const char *key, uint32_t depth) {
    const json_t *value = json_object_get(object.object, key);
    if (json_is_boolean(value)) {
        property->kind = RK_PROPERTY_BOOL;
        property->flag = json_is_true(value);
    } else if (json_is_integer(value)) {
        property->kind = RK_PROPERTY_INT;
        property->integer = json_integer_value(value);
    } else if (json_is_real(value)) {
        property->kind = RK_PROPERTY_FLOAT;
        property->number = json_real_value(value);
    } else if (json_is_object(value)) {
        property->kind = RK_PROPERTY_CLASS;
        property->members = read_members(rk_tiled_child(object, key), depth + 1);
    } else if (json_is_array(value)) {
        property->kind = RK_PROPERTY_LIST;
        property->members = read_list(rk_tiled_children(object, NULL, key), depth + 1);
    } else {
        property->text = rk_tiled_string(object, key, "");
    }
}

static rk_properties read_members(rk_tiled_node object, uint32_t depth) {
    if (!check_depth(object, depth)) {
        return (rk_properties){0};
    }
    rk_arena *arena = object.file->status->arena;
    rk_property *items = RK_ARENA_NEW(arena, rk_property, json_object_size(object.object));
    size_t count = 0;
    for (void *at = json_object_iter(object.object); at != NULL; at = json_object_iter_next(object.object, at)) {
        const char *key = json_object_iter_key(at);
        items[count] =
            (rk_property){.name = rk_arena_string(arena, key), .custom_type = "", .place = rk_tiled_place(object, key)};
        read_untyped_value(&items[count++], object, key, depth);
    }
    return (rk_properties){items, count};
}

static rk_properties read_properties(rk_tiled_node owner, uint32_t depth) {
    if (json_is_object(json_object_get(owner.object, "properties"))) {
        return read_members(rk_tiled_child(owner, "properties"), depth);
    }
    const rk_tiled_node list = owner.element != NULL ? rk_tiled_child(owner, "properties") : owner;
    return read_list(rk_tiled_children(list, "property", "properties"), depth);
}

static void read_value(rk_property *property, rk_tiled_node node, uint32_t depth) {
    switch (property->kind) {
    case RK_PROPERTY_STRING:
        // XML keeps a string of several lines as the element's text.
        property->text = node.element != NULL && !rk_tiled_has(node, "value")
                             ? rk_arena_string(node.file->status->arena, node.element->text)
                             : rk_tiled_string(node, "value", "");
        break;
    case RK_PROPERTY_INT:
    case RK_PROPERTY_OBJECT:
        property->integer = rk_tiled_int(node, "value", -MAX_EXACT_INTEGER, MAX_EXACT_INTEGER, 0);
        break;
    case RK_PROPERTY_FLOAT:
        property->number = rk_tiled_number(node, "value", DBL_MAX, 0);
        break;
    case RK_PROPERTY_BOOL:
        property->flag = rk_tiled_bool(node, "value", false);
        break;
    case RK_PROPERTY_COLOR:
        property->color = rk_tiled_color(node, "value", (rk_color){0});
        break;
    case RK_PROPERTY_FILE: {
        const char *path = rk_tiled_path(node, "value");
        property->text = path != NULL ? path : "";
        property->written = rk_tiled_string(node, "value", "");
        break;
    }
    case RK_PROPERTY_CLASS:
        property->members = node.element != NULL ? read_properties(node, depth + 1)
                                                 : read_members(rk_tiled_child(node, "value"), depth + 1);
        break;
    case RK_PROPERTY_LIST:
        property->members = read_list(rk_tiled_children(node, "item", "value"), depth + 1);
        break;
    }
}

static rk_properties read_list(rk_tiled_nodes items, uint32_t depth) {
    rk_property *properties = RK_ARENA_NEW(items.node.file->status->arena, rk_property, items.count);
    size_t count = 0;
    while (rk_tiled_next(&items) && check_depth(items.node, depth)) {
        rk_property *property = &properties[count++];
        property->name = rk_tiled_string(items.node, "name", "");
        property->custom_type = rk_tiled_string(items.node, "propertytype", "");
        property->place = rk_tiled_place(items.node, NULL);
        property->kind = (rk_property_kind)rk_tiled_choice(
            items.node, "type",
            RK_STRINGS("string", "int", "float", "bool", "color", "file", "object", "class", "list"));
        if (items.node.object != NULL && !rk_tiled_has(items.node, "type")) {
            read_untyped_value(property, items.node, "value", depth);
        } else {
            read_value(property, items.node, depth);
        }
    }
    return (rk_properties){properties, count};
}

rk_properties rk_tiled_read_properties(rk_tiled_node owner) {
    return read_properties(owner, 0);
}

rk_properties rk_tiled_read_members(rk_tiled_node object) {
    return read_members(object, 0);
}

const char *rk_tiled_read_class(rk_tiled_node node, const char *fallback) {
    const char *name = rk_tiled_string(node, rk_tiled_has(node, "class") ? "class" : "type", "");
    return name[0] != '\0' ? name : fallback;
}

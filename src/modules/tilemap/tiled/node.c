#include "modules/tilemap/tiled/node.h"

#include "base/os/path.h"
#include "modules/tilemap/codes.h"
#include "modules/tilemap/model.h"
#include <inttypes.h>
#include <math.h>

bool rk_tiled_exists(rk_tiled_node node) {
    return node.element != NULL || node.object != NULL;
}

static const char *attribute(rk_tiled_node node, const char *key) {
    return node.element != NULL ? rk_xml_attribute(node.element, key) : NULL;
}

/// Exporters other than Tiled write null for what they leave out.
static json_t *member(rk_tiled_node node, const char *key) {
    json_t *value = json_object_get(node.object, key);
    return json_is_null(value) ? NULL : value;
}

bool rk_tiled_has(rk_tiled_node node, const char *key) {
    return !node.file->status->failed && (attribute(node, key) != NULL || member(node, key) != NULL);
}

rk_place rk_tiled_place(rk_tiled_node node, const char *key) {
    rk_place place = {0};
    if (node.element != NULL) {
        place = node.element->place;
    } else if (node.object != NULL && !node.file->is_tree) {
        place = rk_json_member_place(&node.file->json, node.object, key);
    }
    // The document's own copy of the path goes when the file is closed.
    place.file = node.file->path;
    return place;
}

bool rk_tiled_require(rk_tiled_node node, const char *key, const char *owner) {
    return rk_tiled_has(node, key) || rk_tiled_fail(node.file->status, RK_CODE_MAP_MISSING_VALUE,
                                                    rk_tiled_place(node, NULL), "%s has no \"%s\"; add it", owner, key);
}

void rk_tiled_refuse(rk_tiled_node node, const char *key, const char *wanted) {
    rk_arena *arena = node.file->status->arena;
    const json_t *value = member(node, key);
    const char *found = rk_json_describe(value);
    if (node.element != NULL) {
        found = rk_arena_format(arena, "\"%.80s\"", attribute(node, key));
    } else if (json_is_string(value)) {
        found = rk_arena_format(arena, "the string \"%.80s\"", json_string_value(value));
    } else if (json_is_integer(value)) {
        found = rk_arena_format(arena, "%lld", (long long)json_integer_value(value));
    } else if (json_is_real(value)) {
        char number[RK_FLOAT_TEXT_SIZE];
        rk_format_float((float)json_real_value(value), number);
        found = rk_arena_string(arena, number);
    }
    rk_tiled_fail(node.file->status, RK_CODE_MAP_WRONG_VALUE, rk_tiled_place(node, key), "\"%s\" is %s; make it %s",
                  key, found, wanted);
}

static bool read_number(rk_tiled_node node, const char *key, double *number) {
    if (node.element != NULL) {
        return rk_parse_double(attribute(node, key), number);
    }
    *number = json_number_value(member(node, key));
    return json_is_number(member(node, key));
}

int64_t rk_tiled_int(rk_tiled_node node, const char *key, int64_t min, int64_t max, int64_t fallback) {
    if (!rk_tiled_has(node, key)) {
        return fallback;
    }
    double number = 0;
    if (read_number(node, key, &number) && number >= (double)min && number <= (double)max && number == floor(number)) {
        return (int64_t)number;
    }
    rk_tiled_refuse(node, key,
                    rk_arena_format(node.file->status->arena, "a whole number from %" PRId64 " to %" PRId64, min, max));
    return fallback;
}

double rk_tiled_number(rk_tiled_node node, const char *key, double limit, double fallback) {
    if (!rk_tiled_has(node, key)) {
        return fallback;
    }
    double number = 0;
    if (!read_number(node, key, &number)) {
        rk_tiled_refuse(node, key, "a number, such as 2.5");
        return fallback;
    }
    if (fabs(number) > limit) {
        rk_tiled_refuse(node, key,
                        rk_arena_format(node.file->status->arena, "a number from %.0f to %.0f", -limit, limit));
        return fallback;
    }
    return number;
}

bool rk_tiled_bool(rk_tiled_node node, const char *key, bool fallback) {
    if (!rk_tiled_has(node, key)) {
        return fallback;
    }
    const char *text = attribute(node, key);
    if (json_is_boolean(member(node, key))) {
        return json_is_true(member(node, key));
    }
    if (text != NULL && (rk_equal_ignoring_case(text, "true") || rk_equal_ignoring_case(text, "false"))) {
        return rk_equal_ignoring_case(text, "true");
    }
    double number = 0;
    if (read_number(node, key, &number) && (number == 0 || number == 1)) {
        return number == 1;
    }
    rk_tiled_refuse(node, key, text != NULL ? "1, 0, true or false" : "true or false");
    return fallback;
}

/// Lasts only as long as the file. NULL if the value is absent or of another type.
static const char *borrow_string(rk_tiled_node node, const char *key) {
    if (!rk_tiled_has(node, key)) {
        return NULL;
    }
    const char *text = node.element != NULL ? attribute(node, key) : json_string_value(member(node, key));
    if (text == NULL) {
        rk_tiled_refuse(node, key, "a string");
    }
    return text;
}

const char *rk_tiled_string(rk_tiled_node node, const char *key, const char *fallback) {
    const char *text = borrow_string(node, key);
    return text != NULL ? rk_arena_string(node.file->status->arena, text) : fallback;
}

rk_color rk_tiled_color(rk_tiled_node node, const char *key, rk_color fallback) {
    const char *text = borrow_string(node, key);
    if (text == NULL || text[0] == '\0') {
        return fallback;
    }
    if (!rk_map_parse_color(text, &fallback)) {
        rk_tiled_refuse(node, key, "a colour, written #RRGGBB or #AARRGGBB");
    }
    return fallback;
}

uint32_t rk_tiled_choice(rk_tiled_node node, const char *key, const char *const *names) {
    const char *text = borrow_string(node, key);
    if (text == NULL || text[0] == '\0') {
        return 0;
    }
    for (uint32_t i = 0; names[i] != NULL; i++) {
        if (strcmp(text, names[i]) == 0) {
            return i;
        }
    }
    rk_text wanted = {0};
    for (size_t i = 0; names[i] != NULL; i++) {
        rk_text_printf(&wanted, "%s\"%s\"", i == 0 ? "" : names[i + 1] != NULL ? ", " : " or ", names[i]);
    }
    rk_tiled_refuse(node, key, rk_text_string(&wanted));
    rk_array_free(&wanted);
    return 0;
}

const char *rk_tiled_path(rk_tiled_node node, const char *key) {
    const char *text = borrow_string(node, key);
    if (text == NULL || text[0] == '\0') {
        return NULL;
    }
    rk_arena *arena = node.file->status->arena;
    const char *name = rk_path_with_slashes(arena, text);
    return rk_path_join(arena, rk_path_folder(arena, node.file->path), name);
}

static const rk_xml_element *find_element(const rk_xml_element *from, const char *name) {
    while (from != NULL && name != NULL && strcmp(from->name, name) != 0) {
        from = from->next;
    }
    return from;
}

rk_tiled_node rk_tiled_child(rk_tiled_node node, const char *name) {
    rk_tiled_node child = {.file = node.file};
    if (node.element != NULL) {
        child.element = find_element(node.element->first_child, name);
    } else if (json_is_object(member(node, name))) {
        child.object = member(node, name);
    } else if (rk_tiled_has(node, name)) {
        rk_tiled_refuse(node, name, "an object");
    }
    return child;
}

rk_tiled_nodes rk_tiled_children(rk_tiled_node node, const char *element_name, const char *list_name) {
    rk_tiled_nodes nodes = {.node = {.file = node.file}, .element_name = element_name};
    if (node.element != NULL) {
        nodes.next_element = find_element(node.element->first_child, element_name);
        for (const rk_xml_element *at = nodes.next_element; at != NULL; at = find_element(at->next, element_name)) {
            nodes.count++;
        }
    } else if (rk_tiled_has(node, list_name)) {
        nodes.list = member(node, list_name);
        nodes.next_member = json_object_iter(nodes.list);
        nodes.count = json_array_size(nodes.list) + json_object_size(nodes.list);
        if (!json_is_array(nodes.list) && !json_is_object(nodes.list)) {
            rk_tiled_refuse(node, list_name, "a list");
        }
    }
    return nodes;
}

static bool next_json(rk_tiled_nodes *nodes) {
    if (nodes->next_member != NULL) {
        nodes->key = json_object_iter_key(nodes->next_member);
        nodes->node.object = json_object_iter_value(nodes->next_member);
        nodes->next_member = json_object_iter_next(nodes->list, nodes->next_member);
    } else {
        nodes->node.object = json_array_get(nodes->list, nodes->next_item++);
    }
    if (nodes->node.object == NULL || json_is_object(nodes->node.object)) {
        return nodes->node.object != NULL;
    }
    rk_json_document *json = &nodes->node.file->json;
    const rk_place place = nodes->node.file->is_tree ? rk_tiled_place(nodes->node, NULL)
                           : nodes->key != NULL      ? rk_json_member_place(json, nodes->list, nodes->key)
                                                     : rk_json_item_place(json, nodes->list, nodes->next_item - 1);
    return rk_tiled_fail(nodes->node.file->status, RK_CODE_MAP_WRONG_VALUE, place,
                         "this is %s where a list of objects is expected; make it such an object, inside [ ]",
                         rk_json_describe(nodes->node.object));
}

bool rk_tiled_next(rk_tiled_nodes *nodes) {
    if (nodes->node.file->status->failed) {
        return false;
    }
    if (nodes->list != NULL) {
        return next_json(nodes);
    }
    nodes->node.element = nodes->next_element;
    if (nodes->node.element != NULL) {
        nodes->next_element = find_element(nodes->node.element->next, nodes->element_name);
    }
    return nodes->node.element != NULL;
}

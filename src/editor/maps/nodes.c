#include "editor/maps/nodes.h"

#include "base/check.h"
#include "editor/maps/open_maps.h"
#include <math.h>

rk_node_ref rk_node_child(const rk_node_ref *parent, const char *key, int64_t index) {
    rk_node_ref child = *parent;
    RK_ASSERT(child.count < RK_COUNT(child.steps));
    child.steps[child.count++] = (rk_node_step){key, (int32_t)index};
    return child;
}

static bool is_tile(rk_node_step step) {
    return step.index >= 0 && strcmp(step.key, "tiles") == 0;
}

/// The list's size if it has no such item.
static size_t place_in(const json_t *list, rk_node_step step) {
    size_t at = is_tile(step) ? 0 : (size_t)step.index;
    while (is_tile(step) && at < json_array_size(list) &&
           rk_tiled_whole(json_array_get(list, at), "id") != step.index) {
        at++;
    }
    return at < json_array_size(list) ? at : json_array_size(list);
}

static json_t *take_step(const json_t *node, rk_node_step step) {
    json_t *member = json_object_get(node, step.key);
    return step.index < 0 ? member : json_array_get(member, place_in(member, step));
}

json_t *rk_node_get(const rk_node_ref *ref) {
    json_t *node = ref->document != NULL ? ref->document->root : NULL;
    for (size_t i = 0; i < ref->count; i++) {
        node = take_step(node, ref->steps[i]);
    }
    return node;
}

static json_t *copy_or_make(json_t *node, rk_node_step step) {
    if (json_is_object(node)) {
        return json_copy(node);
    }
    if (strcmp(step.key, "objectgroup") == 0) {
        return json_pack("{ss ss ss si sb si si s[]}", "type", "objectgroup", "draworder", "index", "name", "",
                         "opacity", 1, "visible", true, "x", 0, "y", 0, "objects");
    }
    return is_tile(step) ? json_pack("{si}", "id", step.index) : json_object();
}

json_t *rk_node_copy(const rk_node_ref *ref) {
    return copy_or_make(rk_node_get(ref), ref->count > 0 ? ref->steps[ref->count - 1] : (rk_node_step){"", -1});
}

json_t *rk_node_own_list(json_t *node, const char *key) {
    json_t *list = json_object_get(node, key);
    json_object_set_new(node, key, json_is_array(list) ? json_copy(list) : json_array());
    return json_object_get(node, key);
}

/// Takes `child`. `node` is a copy.
static void put_child(json_t *node, rk_node_step step, json_t *child) {
    if (is_tile(step) && json_object_size(child) == 1) {
        json_decref(child);
        child = NULL;
    }
    if (step.index < 0) {
        json_object_del(child == NULL ? node : NULL, step.key);
        json_object_set_new(node, step.key, child);
        return;
    }
    json_t *list = rk_node_own_list(node, step.key);
    size_t at = place_in(list, step);
    const bool is_new = json_array_remove(list, at) != 0;
    while (is_new && is_tile(step) && at > 0 && rk_tiled_whole(json_array_get(list, at - 1), "id") > step.index) {
        at--;
    }
    json_array_insert_new(list, at, child);
    // Tiled's JSON reader needs these even when they are empty.
    if (json_array_size(list) == 0 &&
        !rk_is_among(step.key, RK_STRINGS("layers", "objects", "tilesets", "colors", "wangtiles"))) {
        json_object_del(node, step.key);
    }
}

/// Takes `value`.
static json_t *with_value(json_t *node, rk_node_step own, const rk_node_step *steps, size_t count, json_t *value) {
    if (count == 0) {
        return value;
    }
    json_t *copy = copy_or_make(node, own);
    put_child(copy, steps[0], with_value(take_step(node, steps[0]), steps[0], steps + 1, count - 1, value));
    return copy;
}

bool rk_node_put(const rk_node_ref *ref, json_t *node, const char *label) {
    rk_document *document = ref->document;
    if (document == NULL || (node == NULL && rk_node_get(ref) == NULL)) {
        json_decref(node);
        return document != NULL;
    }
    json_t *root = with_value(document->root, (rk_node_step){"", -1}, ref->steps, ref->count, node);
    rk_error err = {0};
    if (!rk_open_map_accepts(rk_open_map_of(document), root, &err)) {
        json_decref(root);
        return rk_editor_tell(document->editor, &err);
    }
    rk_document_replace(document, root, label, NULL);
    return true;
}

bool rk_node_set(const rk_node_ref *ref, const char *key, json_t *value, const char *label) {
    const rk_node_ref member = rk_node_child(ref, key, -1);
    return rk_node_put(&member, value, label);
}

json_t *rk_node_number(double value) {
    const double rounded = fabs(value) < 1e12 ? round(value * 1000) / 1000 : 0;
    return rounded == floor(rounded) ? json_integer((json_int_t)rounded) : json_real(rounded);
}

double rk_node_number_or(const json_t *node, const char *key, double usual) {
    const json_t *value = json_object_get(node, key);
    return json_is_number(value) ? json_number_value(value) : usual;
}

bool rk_map_refuse_edit(const rk_document *document, const char *reason) {
    rk_error err = {0};
    rk_fail(&err, RK_CODE_MAP_EDIT_REFUSED, (rk_place){document->path}, "%s", reason);
    return rk_editor_tell(document->editor, &err);
}

const char *const rk_custom_property_types[] = {"string", "int", "float", "bool", "color", "file", "object", NULL};

/// The list's size if none has that name.
static size_t find_named(const json_t *list, const char *name) {
    size_t at = 0;
    while (at < json_array_size(list) && !rk_tiled_says(json_array_get(list, at), "name", name)) {
        at++;
    }
    return at;
}

size_t rk_custom_property_find(const rk_node_ref *owner, const char *name) {
    return find_named(json_object_get(rk_node_get(owner), "properties"), name);
}

bool rk_custom_property_add(const rk_node_ref *owner, const char *name, const char *type) {
    const json_t *list = json_object_get(rk_node_get(owner), "properties");
    if (name[0] == '\0' || find_named(list, name) < json_array_size(list)) {
        return rk_map_refuse_edit(owner->document, "a property needs a name that no other here has; type one");
    }
    json_t *value = strcmp(type, "bool") == 0                                 ? json_false()
                    : rk_is_among(type, RK_STRINGS("int", "float", "object")) ? json_integer(0)
                                                                              : json_string("");
    const rk_node_ref added = rk_node_child(owner, "properties", (int64_t)json_array_size(list));
    return rk_node_put(&added, json_pack("{ss ss so}", "name", name, "type", type, "value", value), "Add Property");
}

bool rk_custom_property_set(const rk_node_ref *owner, size_t index, const char *member, json_t *value) {
    const rk_node_ref ref = rk_node_child(owner, "properties", (int64_t)index);
    if (rk_node_get(&ref) == NULL || value == NULL) {
        json_decref(value);
        return false;
    }
    json_t *property = rk_node_copy(&ref);
    if (member != NULL) {
        // XML has the members twice: see RK_TILED_MEMBERS.
        const json_t *typed = json_object_get(property, RK_TILED_MEMBERS);
        const size_t at = find_named(typed, member);
        if (at < json_array_size(typed)) {
            json_t *item = json_copy(json_array_get(typed, at));
            json_object_set(item, "value", value);
            put_child(property, (rk_node_step){RK_TILED_MEMBERS, (int32_t)at}, item);
        }
        json_t *members = json_copy(json_object_get(property, "value"));
        json_object_set_new(members, member, value);
        value = members;
    }
    json_object_set_new(property, "value", value);
    return rk_node_put(&ref, property, "Set Property");
}

bool rk_custom_property_remove(const rk_node_ref *owner, size_t index) {
    const rk_node_ref ref = rk_node_child(owner, "properties", (int64_t)index);
    return rk_node_put(&ref, NULL, "Remove Property");
}

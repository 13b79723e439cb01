// Lays a file out as Tiled does, so that one that Tiled saved changes only where it was edited.
#include "modules/tilemap/tree/schema.h"

#include "base/json_writing.h"

#define NAME_STARTS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_:"

typedef struct xml_writer {
    json_t *root;
    rk_text *out;
} xml_writer;

/// An element that is being written.
typedef struct tag {
    xml_writer *writer;
    const char *name;
    int depth;
    const json_t *kept;
    size_t kept_count, known_count; ///< Of the children so far.
    bool has_children, has_text;
} tag;

static void write_escaped(rk_text *out, const char *text, bool is_attribute) {
    for (; *text != '\0'; text++) {
        const char *entity = *text == '&'   ? "&amp;"
                             : *text == '<' ? "&lt;"
                             : *text == '>' ? "&gt;"
                             : *text == '"' ? "&quot;"
                                            : NULL;
        if (entity != NULL) {
            rk_text_append(out, entity);
        } else if (*text == '\r' || (is_attribute && (*text == '\n' || *text == '\t'))) {
            rk_text_printf(out, "&#%d;", *text);
        } else if ((uint8_t)*text < ' ' && *text != '\n' && *text != '\t') {
            // XML has no way to write these.
            rk_text_append(out, "\xef\xbf\xbd");
        } else {
            rk_text_append_bytes(out, text, 1);
        }
    }
}

static void start_line(const tag *owner, int depth) {
    rk_text_printf(owner->writer->out, "\n%*s", depth, "");
}

static void start_child(tag *owner) {
    rk_text_append(owner->writer->out, owner->has_children ? "" : ">");
    owner->has_children = true;
    start_line(owner, owner->depth + 1);
}

static void write_kept(tag *owner, size_t known_count) {
    for (; owner->kept_count < json_array_size(owner->kept); owner->kept_count++) {
        const json_t *entry = json_array_get(owner->kept, owner->kept_count);
        const char *text = json_string_value(json_array_get(entry, 1));
        if ((size_t)json_integer_value(json_array_get(entry, 0)) > known_count) {
            return;
        }
        start_child(owner);
        rk_text_append(owner->writer->out, text != NULL ? text : "");
    }
}

static tag begin(tag *owner, const char *name) {
    write_kept(owner, owner->known_count++);
    start_child(owner);
    rk_text_printf(owner->writer->out, "<%s", name);
    return (tag){owner->writer, name, owner->depth + 1};
}

static rk_text *start_text(tag *element) {
    element->has_text = true;
    rk_text_append(element->writer->out, element->has_children ? "" : ">");
    return element->writer->out;
}

static void end(tag *element) {
    element->has_children |= element->has_text;
    write_kept(element, SIZE_MAX);
    if (element->has_children && !element->has_text) {
        start_line(element, element->depth);
    }
    if (element->has_children) {
        rk_text_printf(element->writer->out, "</%s>", element->name);
    } else {
        rk_text_append(element->writer->out, "/>");
    }
}

static void write_scalar(rk_text *out, const json_t *value) {
    if (json_is_string(value)) {
        write_escaped(out, json_string_value(value), true);
    } else if (json_is_number(value)) {
        rk_json_write_scalar(out, value);
    } else {
        rk_text_append(out, json_is_true(value) ? "1" : "0");
    }
}

static void write_attribute(const tag *element, const char *name, const json_t *value) {
    rk_text *out = element->writer->out;
    rk_text_printf(out, " %s=\"", name);
    for (size_t i = 0; i < json_array_size(value); i++) {
        rk_text_append(out, i > 0 ? "," : "");
        if (json_number_value(json_array_get(value, i)) >= 0) {
            write_scalar(out, json_array_get(value, i));
        }
    }
    if (json_is_boolean(value) && strcmp(name, "value") == 0) {
        rk_json_write_scalar(out, value);
    } else if (!json_is_array(value)) {
        write_scalar(out, value);
    }
    rk_text_append(out, "\"");
}

static void write_text_attribute(const tag *element, const char *name, const char *text) {
    if (text[0] != '\0') {
        rk_text_printf(element->writer->out, " %s=\"", name);
        write_escaped(element->writer->out, text, true);
        rk_text_append(element->writer->out, "\"");
    }
}

static bool can_be_attribute(const char *name, const json_t *value) {
    const bool is_name = strspn(name, NAME_STARTS) > 0 && name[strspn(name, NAME_STARTS "0123456789.-")] == '\0';
    return json_is_array(value) ? rk_is_among(name, RK_STRINGS("wangid", "terrain"))
                                : is_name && !json_is_object(value) && !json_is_null(value);
}

static bool fits(const rk_tiled_rule *rule, const json_t *value) {
    return rule->form == RK_TILED_ONE     ? json_is_object(value)
           : rule->form == RK_TILED_IMAGE ? json_is_string(value)
           : rule->form == RK_TILED_FLAG  ? json_is_boolean(value)
           : rule->form == RK_TILED_DATA  ? value != NULL
                                          : json_is_array(value);
}

/// What follows `ELEMENT/`, or NULL.
static const char *name_under(const char *key, const char *element) {
    return rk_starts_with(key, element) && key[strlen(element)] == '/' ? key + strlen(element) + 1 : NULL;
}

/// The member whose string is the element's text, or NULL.
static const char *text_member(const tag *element, const json_t *node) {
    if (strcmp(element->name, "text") == 0) {
        return "text";
    }
    const bool is_property = rk_is_among(element->name, RK_STRINGS("property", "item"));
    return is_property && rk_tiled_says(node, "type", "string") && strchr(rk_tiled_text(node, "value"), '\n') != NULL
               ? "value"
               : NULL;
}

/// Whether a member is written in some way of its own, or not at all.
static bool is_spoken_for(const tag *element, const json_t *node, const char *key) {
    const json_t *value = json_object_get(node, key);
    bool is_taken = key[0] == '\1' || rk_starts_with(key, RK_TILED_KEPT) ||
                    (element->depth == 0 && strcmp(key, "type") == 0) ||
                    rk_is_among(key, RK_STRINGS(text_member(element, node))) ||
                    (strcmp(key, "value") == 0 && json_is_object(value) && rk_tiled_says(node, "type", "class"));
    for (const rk_tiled_rule *rule = rk_tiled_rules; !is_taken && rule->member != NULL; rule++) {
        is_taken = rk_is_among(element->name, rule->owners) &&
                   ((strcmp(key, rule->member) == 0 && fits(rule, value)) || name_under(key, rule->element) != NULL ||
                    (rule->form == RK_TILED_IMAGE && rk_tiled_xml_name(rk_tiled_image_attributes, key) != NULL) ||
                    (rule->form == RK_TILED_DATA &&
                     rk_is_among(key, RK_STRINGS("encoding", "compression", "chunks", "startx", "starty"))));
    }
    return is_taken;
}

static void write_points(const tag *element, const json_t *points) {
    rk_text *out = element->writer->out;
    rk_text_append(out, " points=\"");
    for (size_t i = 0; i < json_array_size(points); i++) {
        rk_text_append(out, i > 0 ? " " : "");
        write_scalar(out, json_object_get(json_array_get(points, i), "x"));
        rk_text_append(out, ",");
        write_scalar(out, json_object_get(json_array_get(points, i), "y"));
    }
    rk_text_append(out, "\"");
}

static void write_ids(tag *holder, const json_t *layer, rk_cell_range range) {
    if (rk_tiled_says(layer, "encoding", "base64")) {
        rk_text *out = start_text(holder);
        start_line(holder, holder->depth + 1);
        rk_tiled_write_packed_ids(holder->writer->root, layer, range, out);
        start_line(holder, holder->depth);
    } else if (!rk_tiled_flag(layer, RK_TILED_HAS_ELEMENTS)) {
        rk_text *out = start_text(holder);
        rk_text_append(out, "\n");
        rk_tiled_write_ids(layer, range, "\n", out);
        rk_text_append(out, "\n");
    }
    const json_t *gids = json_object_get(layer, RK_TILED_CELLS);
    for (int32_t y = range.top; !holder->has_text && y < range.bottom; y++) {
        for (int32_t x = range.left; x < range.right; x++) {
            const uint32_t gid = rk_gids_at(gids, (rk_coords){x, y});
            tag tile = begin(holder, "tile");
            if (gid != 0) {
                rk_text_printf(holder->writer->out, " gid=\"%u\"", gid);
            }
            end(&tile);
        }
    }
}

static void write_cells(tag *data, const json_t *layer) {
    const rk_cell_range whole = rk_tiled_layer_range(layer);
    if (!rk_tiled_is_chunked(data->writer->root, layer)) {
        write_ids(data, layer, whole);
        return;
    }
    rk_cell_ranges chunks = {0};
    rk_tiled_list_chunks(data->writer->root, layer, &chunks);
    for (size_t i = 0; i < chunks.count; i++) {
        const rk_cell_range range = chunks.items[i];
        tag chunk = begin(data, "chunk");
        rk_text_printf(data->writer->out, " x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"", range.left - whole.left,
                       range.top - whole.top, range.right - range.left, range.bottom - range.top);
        write_ids(&chunk, layer, range);
        end(&chunk);
    }
    rk_array_free(&chunks);
}

static void write_own_attributes(const tag *part, const json_t *node, const rk_tiled_rule *rule) {
    if (rule->form == RK_TILED_POINTS) {
        write_points(part, json_object_get(node, rule->member));
    } else if (rule->form == RK_TILED_DATA && rk_tiled_says(node, "encoding", "base64")) {
        write_text_attribute(part, "encoding", "base64");
        write_text_attribute(part, "compression", rk_tiled_text(node, "compression"));
    } else if (rule->form == RK_TILED_DATA && !rk_tiled_flag(node, RK_TILED_HAS_ELEMENTS)) {
        write_text_attribute(part, "encoding", "csv");
    }
    for (const rk_tiled_names *names = rk_tiled_image_attributes; rule->form == RK_TILED_IMAGE && names->xml != NULL;
         names++) {
        const char *text = rk_tiled_text(node, names->json);
        write_text_attribute(part, names->xml, text + (strcmp(names->xml, "trans") == 0 && text[0] == '#'));
        if (json_is_number(json_object_get(node, names->json))) {
            write_attribute(part, names->xml, json_object_get(node, names->json));
        }
    }
}

static void write_node(tag element, json_t *node);

/// For an element that has no object of its own.
static void write_from_owner(tag part, json_t *node, const rk_tiled_rule *rule, const json_t *items) {
    write_own_attributes(&part, node, rule);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(node, key, value) {
        const char *name = name_under(key, rule->element);
        if (name != NULL && strcmp(name, RK_TILED_KEPT) == 0) {
            part.kept = value;
        } else if (name != NULL && can_be_attribute(name, value)) {
            write_attribute(&part, name, value);
        }
    }
    for (size_t i = 0; rule->form == RK_TILED_WRAPPED && i < json_array_size(items); i++) {
        write_node(begin(&part, rule->item), json_array_get(items, i));
    }
    if (rule->form == RK_TILED_DATA) {
        write_cells(&part, node);
    } else if (rule->form == RK_TILED_IMAGE && json_object_get(node, RK_TILED_IMAGE_DATA) != NULL) {
        tag data = begin(&part, "data");
        write_text_attribute(&data, "encoding", "base64");
        write_escaped(start_text(&data), rk_tiled_text(node, RK_TILED_IMAGE_DATA), false);
        end(&data);
    }
    end(&part);
}

static void write_part(tag *element, json_t *node, const rk_tiled_rule *rule, json_t *value) {
    const bool is_nothing = json_is_false(value) || (rule->form == RK_TILED_IMAGE && json_string_length(value) == 0 &&
                                                     json_object_get(node, RK_TILED_IMAGE_DATA) == NULL);
    if (!fits(rule, value) || is_nothing) {
        return;
    }
    if (rule->form == RK_TILED_ONE) {
        write_node(begin(element, rule->element), value);
    } else if (rule->form == RK_TILED_MANY || rule->form == RK_TILED_LAYERS) {
        for (size_t i = 0; i < json_array_size(value); i++) {
            json_t *item = json_array_get(value, i);
            const char *layer = rule->form == RK_TILED_LAYERS
                                    ? rk_tiled_xml_name(rk_tiled_layer_types, rk_tiled_text(item, "type"))
                                    : NULL;
            write_node(begin(element, layer != NULL ? layer : rule->element), item);
        }
    } else {
        write_from_owner(begin(element, rule->element), node, rule, value);
    }
}

static void write_parts(tag *element, json_t *node) {
    for (const rk_tiled_rule *rule = rk_tiled_rules; rule->member != NULL; rule++) {
        if (!rk_is_among(element->name, rule->owners)) {
            continue;
        }
        json_t *value = json_incref(json_object_get(node, rule->member));
        if (value == NULL && strcmp(rule->member, RK_TILED_MEMBERS) == 0 &&
            json_object_size(json_object_get(node, "value")) > 0) {
            value = rk_tiled_properties_of(json_object_get(node, "value"), NULL);
        }
        write_part(element, node, rule, value);
        json_decref(value);
    }
}

static bool is_default(const json_t *value, const json_t *usual) {
    return json_is_number(value) && json_is_number(usual) ? json_number_value(value) == json_number_value(usual)
                                                          : json_equal(value, usual);
}

static void write_node(tag element, json_t *node) {
    json_t *defaults = rk_tiled_defaults(element.name, node);
    const char *key = NULL;
    json_t *value = NULL;
    bool has_others = false;
    json_object_foreach(node, key, value) {
        if (is_default(value, json_object_get(defaults, key)) || is_spoken_for(&element, node, key)) {
            continue;
        }
        if (can_be_attribute(key, value)) {
            write_attribute(&element, key, value);
        } else {
            has_others = true;
        }
    }
    json_decref(defaults);
    element.kept = json_object_get(node, RK_TILED_KEPT);
    write_parts(&element, node);
    json_object_foreach(has_others ? node : NULL, key, value) {
        if (!can_be_attribute(key, value) && !is_spoken_for(&element, node, key)) {
            char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT);
            tag other = begin(&element, RK_TILED_KEPT_JSON);
            write_text_attribute(&other, "name", key);
            write_escaped(start_text(&other), text != NULL ? text : "null", false);
            end(&other);
            free(text);
        }
    }
    if (text_member(&element, node) != NULL) {
        write_escaped(start_text(&element), rk_tiled_text(node, text_member(&element, node)), false);
    }
    end(&element);
}

void rk_tiled_write_xml(json_t *root, rk_text *out) {
    xml_writer writer = {root, out};
    const char *before = rk_tiled_text(root, RK_TILED_PROLOGUE);
    const char *after = rk_tiled_text(root, RK_TILED_EPILOGUE);
    rk_text_printf(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n%s%s<%s", before, before[0] != '\0' ? "\n" : "",
                   rk_tiled_text(root, "type"));
    write_node((tag){&writer, rk_tiled_text(root, "type")}, root);
    rk_text_printf(out, "\n%s%s", after, after[0] != '\0' ? "\n" : "");
}

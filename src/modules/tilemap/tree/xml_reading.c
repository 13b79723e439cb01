#include "modules/tilemap/tree/schema.h"

#include <math.h>

#define SPACE " \t\r\n"

typedef struct xml_reader {
    rk_tiled_reader *cells;
    rk_tiled_file *file;
    const rk_text *source;
    bool is_latin;
    rk_arena arena;
} xml_reader;

/// Where an element's attributes and unknown parts go.
typedef struct holder {
    json_t *node;
    const char *prefix;
} holder;

static json_t *number_or_text(const char *text) {
    int64_t whole = 0;
    double number = 0;
    return rk_parse_int(text, &whole)                           ? json_integer(whole)
           : rk_parse_double(text, &number) && isfinite(number) ? json_real(number)
                                                                : json_string(text);
}

static json_t *flag_or_text(const char *text) {
    const bool is_on = strcmp(text, "1") == 0 || rk_equal_ignoring_case(text, "true");
    return is_on || strcmp(text, "0") == 0 || rk_equal_ignoring_case(text, "false") ? json_boolean(is_on)
                                                                                    : json_string(text);
}

/// Such as "0,1,,2", where nothing stands for -1.
static json_t *read_numbers(xml_reader *reader, const char *text) {
    json_t *list = json_array();
    for (bool has_more = true; has_more; text += strcspn(text, ",") + 1) {
        const int length = (int)strcspn(text, ",");
        json_array_append_new(list, length == 0
                                        ? json_integer(-1)
                                        : number_or_text(rk_arena_format(&reader->arena, "%.*s", length, text)));
        has_more = text[length] != '\0';
    }
    return list;
}

static json_t *read_attribute(xml_reader *reader, const rk_xml_element *element, const char *name, const char *text) {
    static const char *const numbers[] = {"x",
                                          "y",
                                          "width",
                                          "height",
                                          "id",
                                          "gid",
                                          "rotation",
                                          "opacity",
                                          "offsetx",
                                          "offsety",
                                          "parallaxx",
                                          "parallaxy",
                                          "parallaxoriginx",
                                          "parallaxoriginy",
                                          "tilewidth",
                                          "tileheight",
                                          "hexsidelength",
                                          "nextlayerid",
                                          "nextobjectid",
                                          "compressionlevel",
                                          "firstgid",
                                          "spacing",
                                          "margin",
                                          "tilecount",
                                          "columns",
                                          "probability",
                                          "tile",
                                          "tileid",
                                          "duration",
                                          "pixelsize",
                                          "skewx",
                                          "skewy",
                                          NULL};
    static const char *const flags[] = {
        "infinite",  "visible",   "locked",  "repeatx", "repeaty", "wrap",  "bold",   "italic",
        "underline", "strikeout", "kerning", "hflip",   "vflip",   "dflip", "rotate", "preferuntransformed",
        NULL};
    const char *type = strcmp(name, "value") == 0 ? rk_xml_attribute(element, "type") : NULL;
    if (type != NULL ? rk_is_among(type, RK_STRINGS("int", "float", "object")) : rk_is_among(name, numbers)) {
        return number_or_text(text);
    }
    if (type != NULL ? strcmp(type, "bool") == 0 : rk_is_among(name, flags)) {
        return flag_or_text(text);
    }
    const bool is_list = rk_is_among(name, RK_STRINGS("wangid", "terrain")) && strchr(text, ',') != NULL;
    return is_list ? read_numbers(reader, text) : json_string(text);
}

static const char *key_in(xml_reader *reader, holder into, const char *name) {
    return into.prefix != NULL ? rk_arena_format(&reader->arena, "%s/%s", into.prefix, name) : name;
}

/// But for those in `taken`.
static void read_attributes(xml_reader *reader, const rk_xml_element *element, holder into, const char *const *taken) {
    for (const char *const *at = element->attributes; *at != NULL; at += 2) {
        if (!rk_is_among(at[0], taken)) {
            json_object_set_new(into.node, key_in(reader, into, at[0]), read_attribute(reader, element, at[0], at[1]));
        }
    }
}

static json_t *list_in(json_t *node, const char *key) {
    if (!json_is_array(json_object_get(node, key))) {
        json_object_set_new(node, key, json_array());
    }
    return json_object_get(node, key);
}

/// Without the space around it. NULL if that is all.
static json_t *source_between(const xml_reader *reader, size_t start, size_t end) {
    const char *source = reader->source->items;
    start += start < end ? strspn(source + start, SPACE) : 0;
    while (start < end && strchr(SPACE, source[end - 1]) != NULL) {
        end--;
    }
    rk_text text = {0};
    for (size_t i = start; i < end; i++) {
        const uint8_t byte = (uint8_t)source[i];
        const uint8_t wide[] = {(uint8_t)(0xc0 | byte >> 6), (uint8_t)(0x80 | (byte & 0x3f))};
        const bool is_wide = reader->is_latin && byte >= 0x80;
        rk_text_append_bytes(&text, is_wide ? wide : &byte, is_wide ? sizeof wide : 1);
    }
    json_t *value = text.count > 0 ? json_string(text.items) : NULL;
    rk_array_free(&text);
    return value;
}

static void keep(xml_reader *reader, holder into, size_t known_count, size_t start, size_t end) {
    json_t *text = source_between(reader, start, end);
    if (text != NULL) {
        json_array_append_new(list_in(into.node, key_in(reader, into, RK_TILED_KEPT)),
                              json_pack("[Io]", (json_int_t)known_count, text));
    }
}

/// Returns false to have the child kept as it is written.
typedef bool child_reader(xml_reader *reader, const rk_xml_element *owner, const rk_xml_element *child, json_t *node,
                          const rk_tiled_rule *rule);

static void read_children(xml_reader *reader, const rk_xml_element *element, holder into, child_reader *read,
                          const rk_tiled_rule *rule) {
    size_t known_count = 0;
    size_t at = element->inside_start;
    for (const rk_xml_element *child = element->first_child; child != NULL; child = child->next) {
        if (read != NULL && read(reader, element, child, into.node, rule)) {
            keep(reader, into, known_count++, at, child->start);
            at = child->end;
        }
    }
    // Text is the element's value, with any comment in it left out.
    if (element->first_child != NULL || element->text[strspn(element->text, SPACE)] == '\0') {
        keep(reader, into, known_count, at, element->inside_end);
    }
}

static json_t *read_node(xml_reader *reader, const rk_xml_element *element);

static bool read_item(xml_reader *reader, const rk_xml_element *owner, const rk_xml_element *child, json_t *node,
                      const rk_tiled_rule *rule) {
    (void)owner;
    const bool is_item = strcmp(child->name, rule->item) == 0;
    if (is_item) {
        json_array_append_new(list_in(node, rule->member), read_node(reader, child));
    }
    return is_item;
}

/// The ids of a layer are read apart.
static bool read_bytes(xml_reader *reader, const rk_xml_element *owner, const rk_xml_element *child, json_t *node,
                       const rk_tiled_rule *rule) {
    (void)reader;
    (void)owner;
    if (rule->form == RK_TILED_IMAGE) {
        return strcmp(child->name, "data") == 0 &&
               json_object_set_new(node, RK_TILED_IMAGE_DATA, json_string(child->text)) == 0;
    }
    return rk_is_among(child->name, RK_STRINGS("tile", "chunk"));
}

static void read_image(xml_reader *reader, const rk_xml_element *element, json_t *node) {
    for (const rk_tiled_names *names = rk_tiled_image_attributes; names->xml != NULL; names++) {
        const char *text = rk_xml_attribute(element, names->xml);
        if (text != NULL) {
            const bool is_bare_color = strcmp(names->xml, "trans") == 0 && text[0] != '#' && text[0] != '\0';
            json_object_set_new(node, names->json,
                                is_bare_color ? json_sprintf("#%s", text)
                                              : read_attribute(reader, element, names->xml, text));
        }
    }
    if (json_object_get(node, "image") == NULL) {
        json_object_set_new(node, "image", json_string(""));
    }
}

static json_t *read_points(xml_reader *reader, const char *text) {
    json_t *points = json_array();
    for (text += strspn(text, SPACE); *text != '\0'; text += strspn(text, SPACE)) {
        const size_t length = strcspn(text, SPACE);
        json_t *pair = read_numbers(reader, rk_arena_format(&reader->arena, "%.*s", (int)length, text));
        json_array_append_new(points,
                              json_pack("{sO? sO?}", "x", json_array_get(pair, 0), "y", json_array_get(pair, 1)));
        json_decref(pair);
        text += length;
    }
    return points;
}

static void read_data_format(const rk_xml_element *element, json_t *layer) {
    const char *encoding = rk_xml_attribute(element, "encoding");
    const char *compression = rk_xml_attribute(element, "compression");
    json_object_set_new(layer, encoding != NULL ? "encoding" : RK_TILED_HAS_ELEMENTS,
                        encoding != NULL ? json_string(encoding) : json_true());
    if (compression != NULL) {
        json_object_set_new(layer, "compression", json_string(compression));
    }
    json_object_set_new(layer, RK_TILED_CELLS, json_null());
}

/// For an element that has no object of its own.
static void read_into_owner(xml_reader *reader, const rk_xml_element *element, json_t *node,
                            const rk_tiled_rule *rule) {
    static const char *const taken[][5] = {[RK_TILED_IMAGE] = {"source", "trans", "width", "height"},
                                           [RK_TILED_DATA] = {"encoding", "compression"},
                                           [RK_TILED_POINTS] = {"points"}};
    child_reader *read = NULL;
    if (rule->form == RK_TILED_WRAPPED) {
        list_in(node, rule->member);
        read = read_item;
    } else if (rule->form == RK_TILED_IMAGE) {
        read_image(reader, element, node);
        read = read_bytes;
    } else if (rule->form == RK_TILED_DATA) {
        read_data_format(element, node);
        read = read_bytes;
    } else {
        const char *points = rk_xml_attribute(element, "points");
        json_object_set_new(node, rule->member,
                            rule->form == RK_TILED_FLAG ? json_true()
                                                        : read_points(reader, points != NULL ? points : ""));
    }
    read_attributes(reader, element, (holder){node, rule->element}, taken[rule->form]);
    read_children(reader, element, (holder){node, rule->element}, read, rule);
}

static bool read_part(xml_reader *reader, const rk_xml_element *owner, const rk_xml_element *child, json_t *node,
                      const rk_tiled_rule *rule) {
    if (strcmp(child->name, RK_TILED_KEPT_JSON) == 0) {
        const char *key = rk_xml_attribute(child, "name");
        return key != NULL && json_object_set_new(node, key, json_loads(child->text, JSON_DECODE_ANY, NULL)) == 0;
    }
    const char *name = rk_tiled_json_name(rk_tiled_layer_types, child->name) != NULL ? "layer" : child->name;
    for (rule = rk_tiled_rules; rule->member != NULL; rule++) {
        if (!rk_is_among(owner->name, rule->owners) ||
            strcmp(rule->element, rule->form == RK_TILED_LAYERS ? name : child->name) != 0) {
            continue;
        }
        if (rule->form == RK_TILED_MANY || rule->form == RK_TILED_LAYERS) {
            json_array_append_new(list_in(node, rule->member), read_node(reader, child));
        } else if (json_object_get(node, rule->member) != NULL) {
            return false;
        } else if (rule->form == RK_TILED_ONE) {
            json_object_set_new(node, rule->member, read_node(reader, child));
        } else {
            read_into_owner(reader, child, node, rule);
        }
        return true;
    }
    return false;
}

/// For a property with no attribute "value".
static json_t *value_inside(const rk_xml_element *element, const json_t *property) {
    if (rk_tiled_says(property, "type", "class")) {
        const json_t *members = json_object_get(property, RK_TILED_MEMBERS);
        json_t *value = json_object();
        for (size_t i = 0; i < json_array_size(members); i++) {
            const json_t *member = json_array_get(members, i);
            json_object_set(value, rk_tiled_text(member, "name"), json_object_get(member, "value"));
        }
        return value;
    }
    return rk_tiled_says(property, "type", "list")     ? json_array()
           : rk_tiled_says(property, "type", "string") ? json_string(element->text)
                                                       : NULL;
}

static json_t *read_node(xml_reader *reader, const rk_xml_element *element) {
    const char *name = element->name;
    json_t *node = json_object();
    read_attributes(reader, element, (holder){node}, NULL);
    json_object_update_missing_new(node, rk_tiled_defaults(name, node));
    read_children(reader, element, (holder){node}, read_part, NULL);
    if (strcmp(name, "layer") == 0) {
        rk_tiled_take_cells(reader->cells, (rk_tiled_node){reader->file, element}, node);
    } else if (strcmp(name, "text") == 0) {
        json_object_set_new(node, "text", json_string(element->text));
    } else if (rk_is_among(name, RK_STRINGS("property", "item")) && json_object_get(node, "value") == NULL) {
        json_object_set_new(node, "value", value_inside(element, node));
    } else if (strcmp(name, "objectgroup") == 0) {
        list_in(node, "objects");
    } else if (strcmp(name, "map") == 0) {
        list_in(node, "tilesets");
    }
    if (rk_is_among(name, RK_STRINGS("map", "group"))) {
        list_in(node, "layers");
    }
    return node;
}

json_t *rk_tiled_tree_of_xml(rk_tiled_reader *cells, rk_tiled_node root, const rk_text *source) {
    xml_reader reader = {cells, root.file, source, rk_xml_is_latin(source->items)};
    json_t *tree = read_node(&reader, root.element);
    const char *declared = rk_starts_with(source->items, "<?xml ") ? strstr(source->items, "?>") : NULL;
    const size_t start = declared != NULL ? (size_t)(declared + 2 - source->items) : 0;
    json_object_set_new(tree, "type", json_string(root.element->name));
    json_object_set_new(tree, RK_TILED_PROLOGUE, source_between(&reader, start, root.element->start));
    json_object_set_new(tree, RK_TILED_EPILOGUE, source_between(&reader, root.element->end, source->count));
    rk_arena_free(&reader.arena);
    return tree;
}

#include "modules/tilemap/tree/schema.h"

const rk_tiled_rule rk_tiled_rules[] = {
    {RK_STRINGS("map", "tileset"), "editorsettings", "editorsettings", RK_TILED_ONE},
    {RK_STRINGS("editorsettings"), "chunksize", "chunksize", RK_TILED_ONE},
    {RK_STRINGS("editorsettings"), "export", "export", RK_TILED_ONE},
    {RK_STRINGS("tileset"), "tileoffset", "tileoffset", RK_TILED_ONE},
    {RK_STRINGS("tileset"), "grid", "grid", RK_TILED_ONE},
    {RK_STRINGS("tileset"), "transformations", "transformations", RK_TILED_ONE},
    {RK_STRINGS("imagelayer"), "image", "image", RK_TILED_IMAGE},
    {RK_STRINGS("wangset"), "wangcolor", "colors", RK_TILED_MANY},
    {RK_STRINGS("wangset"), "wangtile", "wangtiles", RK_TILED_MANY},
    {RK_STRINGS("property", "item"), "properties", RK_TILED_MEMBERS, RK_TILED_WRAPPED, "property"},
    {RK_STRINGS("property", "item"), "item", "value", RK_TILED_MANY},
    {RK_STRINGS("map", "tileset", "tile", "layer", "objectgroup", "imagelayer", "group", "object", "wangset",
                "wangcolor", "terrain"),
     "properties", "properties", RK_TILED_WRAPPED, "property"},
    {RK_STRINGS("tileset", "tile"), "image", "image", RK_TILED_IMAGE},
    {RK_STRINGS("tileset"), "terraintypes", "terrains", RK_TILED_WRAPPED, "terrain"},
    {RK_STRINGS("tileset"), "tile", "tiles", RK_TILED_MANY},
    {RK_STRINGS("tileset"), "wangsets", "wangsets", RK_TILED_WRAPPED, "wangset"},
    {RK_STRINGS("tile"), "objectgroup", "objectgroup", RK_TILED_ONE},
    {RK_STRINGS("tile"), "animation", "animation", RK_TILED_WRAPPED, "frame"},
    {RK_STRINGS("map"), "tileset", "tilesets", RK_TILED_MANY},
    {RK_STRINGS("map", "group"), "layer", "layers", RK_TILED_LAYERS},
    {RK_STRINGS("layer"), "data", RK_TILED_CELLS, RK_TILED_DATA},
    {RK_STRINGS("objectgroup"), "object", "objects", RK_TILED_MANY},
    {RK_STRINGS("template"), "tileset", "tileset", RK_TILED_ONE},
    {RK_STRINGS("template"), "object", "object", RK_TILED_ONE},
    {RK_STRINGS("object"), "ellipse", "ellipse", RK_TILED_FLAG},
    {RK_STRINGS("object"), "capsule", "capsule", RK_TILED_FLAG},
    {RK_STRINGS("object"), "point", "point", RK_TILED_FLAG},
    {RK_STRINGS("object"), "polygon", "polygon", RK_TILED_POINTS},
    {RK_STRINGS("object"), "polyline", "polyline", RK_TILED_POINTS},
    {RK_STRINGS("object"), "text", "text", RK_TILED_ONE},
    {0},
};

const rk_tiled_names rk_tiled_layer_types[] = {
    {"layer", "tilelayer"}, {"objectgroup", "objectgroup"}, {"imagelayer", "imagelayer"}, {"group", "group"}, {0}};

const rk_tiled_names rk_tiled_image_attributes[] = {
    {"source", "image"}, {"trans", "transparentcolor"}, {"width", "imagewidth"}, {"height", "imageheight"}, {0}};

const char *rk_tiled_json_name(const rk_tiled_names *names, const char *xml) {
    while (names->xml != NULL && strcmp(names->xml, xml) != 0) {
        names++;
    }
    return names->json;
}

const char *rk_tiled_xml_name(const rk_tiled_names *names, const char *json) {
    while (names->json != NULL && strcmp(names->json, json) != 0) {
        names++;
    }
    return names->xml;
}

json_t *rk_tiled_defaults(const char *element, const json_t *node) {
    const char *layer_type = rk_tiled_json_name(rk_tiled_layer_types, element);
    if (layer_type != NULL) {
        return json_pack("{ss si sb si si}", "type", layer_type, "opacity", 1, "visible", true, "x", 0, "y", 0);
    }
    // All that an instance says overrides its template.
    if (strcmp(element, "object") == 0 && json_object_get(node, "template") == NULL) {
        return json_pack("{ss ss si si si sb}", "name", "", "type", "", "width", 0, "height", 0, "rotation", 0,
                         "visible", true);
    }
    return rk_is_among(element, RK_STRINGS("property", "item")) ? json_pack("{ss}", "type", "string") : json_object();
}

static const char *type_of_value(const json_t *value) {
    return json_is_boolean(value)   ? "bool"
           : json_is_integer(value) ? "int"
           : json_is_real(value)    ? "float"
           : json_is_object(value)  ? "class"
           : json_is_array(value)   ? "list"
                                    : "string";
}

json_t *rk_tiled_properties_of(json_t *members, const json_t *types) {
    json_t *list = json_array();
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(members, name, value) {
        const char *type = json_string_value(json_object_get(types, name));
        json_array_append_new(list, json_pack("{ss ss sO}", "name", name, "type",
                                              type != NULL ? type : type_of_value(value), "value", value));
    }
    return list;
}

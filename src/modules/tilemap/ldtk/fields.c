#include "modules/tilemap/ldtk/reader.h"

#include "base/hash.h"
#include "base/os/path.h"
#include <math.h>

#define MAX_EXACT_INT (1ll << 53)

void rk_ldtk_read_numbers(rk_tiled_node node, const char *key, double *numbers, size_t count) {
    const json_t *list = json_object_get(node.object, key);
    bool is_right = json_array_size(list) == count;
    for (size_t i = 0; i < count; i++) {
        const json_t *item = json_array_get(list, i);
        is_right &= json_is_number(item) && fabs(json_number_value(item)) <= RK_MAP_MAX_PIXELS;
        numbers[i] = is_right ? json_number_value(item) : 0;
    }
    if (!is_right && rk_tiled_require(node, key, "this")) {
        rk_tiled_refuse(node, key,
                        rk_arena_format(node.file->status->arena, "a list of %zu numbers within %.0f of 0", count,
                                        RK_MAP_MAX_PIXELS));
    }
}

rk_point rk_ldtk_read_pair(rk_tiled_node node, const char *key) {
    double numbers[2];
    rk_ldtk_read_numbers(node, key, numbers, RK_COUNT(numbers));
    return (rk_point){numbers[0], numbers[1]};
}

int32_t rk_ldtk_read_int(rk_tiled_node node, const char *key, int64_t min, int64_t max) {
    rk_tiled_require(node, key, "this");
    return (int32_t)rk_tiled_int(node, key, min, max, min);
}

const char *rk_ldtk_path(const rk_ldtk_reader *reader, rk_tiled_node node, const char *key) {
    rk_arena *arena = reader->status->arena;
    const char *name = rk_path_with_slashes(arena, rk_tiled_string(node, key, ""));
    return name[0] != '\0' ? rk_path_join(arena, rk_path_folder(arena, reader->project_file->path), name) : NULL;
}

uint32_t rk_ldtk_object_id(rk_ldtk_reader *reader, rk_tiled_node node, const char *key) {
    uint64_t id = reader->id_by_iid.count + 1;
    // Before LDtk 1.0, entities had no instance ids.
    const uint64_t iid = rk_tiled_has(node, key) ? rk_hash_name(rk_tiled_string(node, key, "")) : id;
    if (!rk_map_get(&reader->id_by_iid, iid, &id)) {
        rk_map_put(&reader->id_by_iid, iid, id);
    }
    return (uint32_t)id;
}

static void read_members(rk_property *property, rk_tiled_node node, const char *const *keys, const char *const *names,
                         size_t count, double grid) {
    rk_property *members = RK_ARENA_NEW(node.file->status->arena, rk_property, count);
    for (size_t i = 0; i < count; i++) {
        const double number = rk_ldtk_read_int(node, keys[i], -RK_MAP_MAX_COORDINATE, RK_MAP_MAX_COORDINATE);
        members[i] = (rk_property){names[i], "", .place = property->place, .kind = RK_PROPERTY_FLOAT,
                                   .number = grid > 0 ? (number + 0.5) * grid : number};
    }
    property->kind = RK_PROPERTY_CLASS;
    property->members = (rk_properties){members, count};
}

/// `node` has the value, which is not null, as "__value".
static void read_value(rk_ldtk_reader *reader, rk_property *property, rk_tiled_node node, const char *type,
                       double grid) {
    static const char key[] = "__value";
    if (rk_starts_with(type, "Int")) {
        property->kind = RK_PROPERTY_INT;
        property->integer = rk_tiled_int(node, key, -MAX_EXACT_INT, MAX_EXACT_INT, 0);
    } else if (rk_starts_with(type, "Float")) {
        property->kind = RK_PROPERTY_FLOAT;
        property->number = rk_tiled_number(node, key, INFINITY, 0);
    } else if (rk_starts_with(type, "Bool")) {
        property->kind = RK_PROPERTY_BOOL;
        property->flag = rk_tiled_bool(node, key, false);
    } else if (rk_starts_with(type, "Color")) {
        property->kind = RK_PROPERTY_COLOR;
        property->color = rk_tiled_color(node, key, (rk_color){0});
    } else if (rk_starts_with(type, "EntityRef")) {
        property->kind = RK_PROPERTY_OBJECT;
        property->integer = rk_ldtk_object_id(reader, rk_tiled_child(node, key), "entityIid");
    } else if (rk_starts_with(type, "Point")) {
        read_members(property, rk_tiled_child(node, key), RK_STRINGS("cx", "cy"), RK_STRINGS("x", "y"), 2, grid);
        property->is_point = true;
    } else if (rk_starts_with(type, "Tile")) {
        read_members(property, rk_tiled_child(node, key), RK_STRINGS("x", "y", "w", "h"),
                     RK_STRINGS("x", "y", "width", "height"), 4, 0);
    } else if (rk_starts_with(type, "FilePath")) {
        const char *path = rk_ldtk_path(reader, node, key);
        property->kind = RK_PROPERTY_FILE;
        property->text = path != NULL ? path : "";
        property->written = rk_tiled_string(node, key, "");
    } else {
        property->kind = RK_PROPERTY_STRING;
        property->text = rk_tiled_string(node, key, "");
    }
}

/// Each item is put in the list's place for a while, so that it is read and located as a lone value is.
static void read_list(rk_ldtk_reader *reader, rk_property *property, rk_tiled_node node, const char *type,
                      double grid) {
    json_t *list = json_object_get(node.object, "__value");
    if (!json_is_array(list)) {
        rk_tiled_refuse(node, "__value", "a list");
        return;
    }
    rk_property *items = RK_ARENA_NEW(reader->status->arena, rk_property, json_array_size(list));
    property->kind = RK_PROPERTY_LIST;
    property->members = (rk_properties){items, json_array_size(list)};
    json_incref(list);
    for (size_t i = 0; i < json_array_size(list); i++) {
        // An item that is null is a class with no members, which keeps its place and sets nothing.
        items[i] = (rk_property){"", "", .place = property->place, .kind = RK_PROPERTY_CLASS};
        json_object_set(node.object, "__value", json_array_get(list, i));
        if (rk_tiled_has(node, "__value")) {
            read_value(reader, &items[i], node, type, grid);
        }
    }
    json_object_set_new(node.object, "__value", list);
}

rk_properties rk_ldtk_read_fields(rk_ldtk_reader *reader, rk_tiled_node owner, double grid) {
    static const char list_prefix[] = "Array<";
    rk_tiled_nodes fields = rk_tiled_children(owner, NULL, "fieldInstances");
    rk_property *items = RK_ARENA_NEW(reader->status->arena, rk_property, fields.count);
    size_t count = 0;
    while (rk_tiled_next(&fields)) {
        const rk_tiled_node node = fields.node;
        if (!rk_tiled_has(node, "__value") || !rk_tiled_require(node, "__type", "the field")) {
            continue;
        }
        const char *type = rk_tiled_string(node, "__type", "");
        rk_property *property = &items[count++];
        *property = (rk_property){rk_tiled_string(node, "__identifier", ""), "", .place = rk_tiled_place(node, NULL),
                                  .has_flat_name = true};
        if (rk_starts_with(type, list_prefix)) {
            read_list(reader, property, node, type + strlen(list_prefix), grid);
        } else {
            read_value(reader, property, node, type, grid);
        }
    }
    return (rk_properties){items, count};
}

/// Returns the text up to `separator`, and leaves what follows that in `rest`, or NULL.
static char *cut_at(char **rest, char separator) {
    char *start = *rest;
    *rest = strchr(start, separator);
    if (*rest != NULL) {
        *(*rest)++ = '\0';
    }
    return start;
}

static char *trimmed(char *text) {
    text += strspn(text, " \t");
    for (size_t length = strlen(text); length > 0 && strchr(" \t\r", text[length - 1]) != NULL; length--) {
        text[length - 1] = '\0';
    }
    return text;
}

static void read_note(rk_property *property, const char *value) {
    if (strcmp(value, "true") == 0 || strcmp(value, "false") == 0) {
        property->kind = RK_PROPERTY_BOOL;
        property->flag = value[0] == 't';
    } else if (rk_parse_int(value, &property->integer)) {
        property->kind = RK_PROPERTY_INT;
    } else if (rk_parse_double(value, &property->number)) {
        property->kind = RK_PROPERTY_FLOAT;
    } else if (value[0] == '#' && rk_map_parse_color(value, &property->color)) {
        property->kind = RK_PROPERTY_COLOR;
    } else {
        property->kind = RK_PROPERTY_STRING;
        property->text = value;
    }
}

rk_property *rk_ldtk_read_notes(rk_tiled_node owner, const char *key, size_t spare, size_t *count) {
    rk_arena *arena = owner.file->status->arena;
    char *rest = rk_arena_string(arena, rk_tiled_string(owner, key, ""));
    size_t most = spare;
    for (const char *at = rest; *at != '\0'; at++) {
        most += *at == '=';
    }
    rk_property *notes = RK_ARENA_NEW(arena, rk_property, most);
    *count = 0;
    while (rest != NULL) {
        char *value = cut_at(&rest, '\n');
        char *name = cut_at(&value, '=');
        if (value != NULL) {
            notes[*count] = (rk_property){trimmed(name), "", .place = rk_tiled_place(owner, key)};
            read_note(&notes[(*count)++], trimmed(value));
        }
    }
    return notes;
}

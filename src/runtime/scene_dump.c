// The layout is for diffs: each resource and each component has a line to itself.
#include "ecs/scalar.h"
#include "runtime/scene.h"
#include "runtime/values.h"

#include <inttypes.h>
#include <retick/bounded.h>
#include <retick/math.h>

/// Beyond this, readers that hold every number in a double would round.
#define LARGEST_PLAIN_INTEGER ((uint64_t)1 << 53)

typedef struct scene_writer {
    const rk_world *world;
    const rk_catalog *catalog;
    rk_text *text;
    const rk_type *const *types;
    size_t type_count;
    unsigned char *value; ///< Room for any component or resource.
} scene_writer;

static void write_value(const scene_writer *writer, const rk_type *type, const unsigned char *bytes);

static void write_integer(const scene_writer *writer, const rk_type *type, const unsigned char *bytes) {
    uint64_t bits = 0;
    memcpy(&bits, bytes, type->size);
    const uint64_t sign_bit = (uint64_t)1 << (8 * type->size - 1);
    const bool negative = type->kind != RK_KIND_UINT && (bits & sign_bit);
    const uint64_t size = negative ? 2 * sign_bit - bits : bits;
    const char *quote = size > LARGEST_PLAIN_INTEGER ? "\"" : "";
    rk_text_printf(writer->text, "%s%s%" PRIu64 "%s", quote, negative ? "-" : "", size, quote);
}

static void write_float(const scene_writer *writer, const unsigned char *bytes) {
    float value = 0.0f;
    memcpy(&value, bytes, sizeof value);
    char digits[RK_FLOAT_TEXT_SIZE];
    rk_format_float(value, digits);
    if (rk_is_finite(value)) {
        rk_text_append(writer->text, digits);
    } else {
        rk_text_append_json_string(writer->text, digits);
    }
}

static void write_enum(const scene_writer *writer, const rk_type *type, const unsigned char *bytes) {
    int32_t value = 0;
    memcpy(&value, bytes, sizeof value);
    const char *name = rk_enum_name(type, value);
    if (name) {
        rk_text_append_json_string(writer->text, name);
    } else {
        write_integer(writer, type, bytes);
    }
}

static void write_reference(const scene_writer *writer, const unsigned char *bytes) {
    rk_entity entity;
    memcpy(&entity, bytes, sizeof entity);
    if (!writer->world || rk_entity_is_local(entity) || !rk_world_is_alive(writer->world, entity)) {
        rk_text_append(writer->text, "null");
    } else {
        rk_text_printf(writer->text, "%" PRIu32, entity.index);
    }
}

static void write_asset(const scene_writer *writer, const unsigned char *bytes) {
    uint64_t id = 0;
    memcpy(&id, bytes, sizeof id);
    const rk_asset *asset = rk_catalog_find(writer->catalog, id);
    if (asset) {
        rk_text_append_json_string(writer->text, asset->path);
    } else {
        rk_text_append(writer->text, "null");
    }
}

static void write_key(const scene_writer *writer, const char *key) {
    rk_text_append_json_string(writer->text, key);
    rk_text_append(writer->text, ": ");
}

static void write_bounded_string(const scene_writer *writer, const rk_type *type, const char *text) {
    rk_text ended = {0};
    rk_text_printf(&ended, "%.*s", (int)rk_string_fitting_(text, type->size - 1), text);
    // Code can put any bytes there, and a dump that is not UTF-8 would not load.
    json_t *checked = json_string(rk_text_string(&ended));
    for (size_t i = 0; checked == NULL && i < ended.count; i++) {
        ended.items[i] = (char)((unsigned char)ended.items[i] < 0x80 ? ended.items[i] : '?');
    }
    json_decref(checked);
    rk_text_append_json_string(writer->text, rk_text_string(&ended));
    rk_array_free(&ended);
}

static void write_parts(const scene_writer *writer, const rk_type *type, const unsigned char *bytes) {
    const rk_type *item = NULL;
    const uint32_t item_count = rk_value_items(type, bytes, &item);
    const bool is_object = !item && !type->is_tuple;
    rk_text_append(writer->text, is_object ? "{" : "[");
    for (size_t i = 0; i < (item ? item_count : type->count); i++) {
        rk_text_append(writer->text, i > 0 ? ", " : "");
        if (is_object) {
            write_key(writer, type->fields[i].name);
        }
        if (item) {
            write_value(writer, item, bytes + i * item->size);
        } else {
            write_value(writer, type->fields[i].type, bytes + type->fields[i].offset);
        }
    }
    rk_text_append(writer->text, is_object ? "}" : "]");
}

static void write_value(const scene_writer *writer, const rk_type *type, const unsigned char *bytes) {
    switch (type->kind) {
    case RK_KIND_BOOL:
        rk_text_append(writer->text, *bytes ? "true" : "false");
        break;
    case RK_KIND_INT:
    case RK_KIND_UINT:
        write_integer(writer, type, bytes);
        break;
    case RK_KIND_FLOAT:
        write_float(writer, bytes);
        break;
    case RK_KIND_ENUM:
        write_enum(writer, type, bytes);
        break;
    case RK_KIND_ENTITY:
        write_reference(writer, bytes);
        break;
    case RK_KIND_ASSET:
        write_asset(writer, bytes);
        break;
    case RK_KIND_STRUCT:
    case RK_KIND_ARRAY:
        if (type->bound == RK_BOUND_STRING) {
            write_bounded_string(writer, type, (const char *)bytes);
        } else {
            write_parts(writer, type, bytes);
        }
        break;
    case RK_KIND_STRING:
    case RK_KIND_LIST:
        // Only data assets have these, and a world holds none.
        break;
    }
}

void rk_value_dump_in(const rk_world *world, const rk_catalog *catalog, const rk_type *type, const void *bytes,
                      rk_text *text) {
    write_value(&(scene_writer){world, catalog, text}, type, bytes);
}

void rk_value_dump(const rk_catalog *catalog, const rk_type *type, const void *bytes, rk_text *text) {
    rk_value_dump_in(NULL, catalog, type, bytes, text);
}

/// Copies an entity's component, or for the zero id a resource, into the writer's `value`.
static bool fetch(const scene_writer *writer, rk_entity entity, const rk_type *type) {
    if (rk_entity_is_none(entity)) {
        return type->role == RK_ROLE_RESOURCE && rk_world_get_resource(writer->world, type, writer->value);
    }
    if (type->role == RK_ROLE_TAG) {
        return rk_world_has(writer->world, entity, type);
    }
    return type->role == RK_ROLE_COMPONENT && rk_world_get(writer->world, entity, type, writer->value);
}

/// Writes an entity's components, or for the zero id the resources, as an object whose last line starts with `indent`.
static void write_values(const scene_writer *writer, rk_entity entity, const char *indent) {
    bool is_empty = true;
    for (size_t i = 0; i < writer->type_count; i++) {
        if (fetch(writer, entity, writer->types[i])) {
            rk_text_append(writer->text, is_empty ? "{\n  " : ",\n  ");
            rk_text_append(writer->text, indent);
            write_key(writer, writer->types[i]->name);
            write_value(writer, writer->types[i], writer->value);
            is_empty = false;
        }
    }
    rk_text_append(writer->text, is_empty ? "{" : "\n");
    rk_text_append(writer->text, is_empty ? "" : indent);
    rk_text_append(writer->text, "}");
}

void rk_values_dump(const rk_world *world, const rk_catalog *catalog, rk_entity entity, rk_text *text) {
    scene_writer writer = {world, catalog, text, .value = RK_NEW(unsigned char, RK_MAX_TYPE_SIZE)};
    writer.types = rk_world_types(world, &writer.type_count);
    const char *separator = "";
    rk_text_append(text, "{");
    for (size_t i = 0; i < writer.type_count; i++) {
        if (fetch(&writer, entity, writer.types[i])) {
            rk_text_append(text, separator);
            write_key(&writer, writer.types[i]->name);
            write_value(&writer, writer.types[i], writer.value);
            separator = ", ";
        }
    }
    rk_text_append(text, "}");
    free(writer.value);
}

static void write_entity(const scene_writer *writer, rk_entity entity) {
    rk_text_printf(writer->text, "    {\"id\": %" PRIu32 ", ", entity.index);
    const char *name = rk_world_name(writer->world, entity);
    if (name) {
        write_key(writer, "name");
        rk_text_append_json_string(writer->text, name);
        rk_text_append(writer->text, ", ");
    }
    write_key(writer, "components");
    write_values(writer, entity, "    ");
    rk_text_append(writer->text, "}");
}

static bool ids_have_gaps(const rk_world *world) {
    rk_entity entity = rk_world_next(world, (rk_entity){0});
    for (uint32_t index = 0; !rk_entity_is_none(entity) && entity.index == index; index++) {
        entity = rk_world_next(world, entity);
    }
    return !rk_entity_is_none(entity);
}

void rk_scene_dump(const rk_world *world, const rk_catalog *catalog, rk_text *text) {
    scene_writer writer = {world, catalog, text, .value = RK_NEW(unsigned char, RK_MAX_TYPE_SIZE)};
    writer.types = rk_world_types(world, &writer.type_count);
    rk_text_printf(text, "{\n  \"format\": %d,\n", RK_SCENE_FORMAT);
    rk_text_append(text, ids_have_gaps(world) ? "  \"keep_ids\": true,\n" : "");
    rk_text_append(text, "  \"resources\": ");
    write_values(&writer, (rk_entity){0}, "  ");
    rk_text_append(text, ",\n  \"entities\": [");
    const char *separator = "\n";
    for (rk_entity entity = rk_world_next(world, (rk_entity){0}); !rk_entity_is_none(entity);
         entity = rk_world_next(world, entity)) {
        rk_text_append(text, separator);
        write_entity(&writer, entity);
        separator = ",\n";
    }
    rk_text_append(text, rk_world_count(world) > 0 ? "\n  ]\n}\n" : "]\n}\n");
    free(writer.value);
}

bool rk_scene_save(const rk_world *world, const rk_catalog *catalog, const char *path, rk_error *err) {
    rk_text text = {0};
    rk_scene_dump(world, catalog, &text);
    const bool written = rk_write_file(path, text.items, text.count, err);
    rk_array_free(&text);
    return written;
}

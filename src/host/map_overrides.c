// Each property is written as the override that a scene would have, so that both are checked and read alike.
#include "host/map_overrides.h"

#include "base/check.h"
#include "base/os/path.h"
#include "modules/tilemap/codes.h"
#include <inttypes.h>
#include <math.h>

typedef struct overriding {
    rk_scene_plan *plan;
    uint32_t root;
    const rk_property *property;
    rk_report *report; ///< The plan's own.
} overriding;

static void report_at_property(void *user, const rk_error *problem) {
    const overriding *work = user;
    rk_error placed;
    rk_fail(&placed, problem->code, work->property->place, "%s", problem->message);
    placed.severity = problem->severity;
    rk_report_add(work->report, &placed);
}

static void write_number(rk_text *json, double number) {
    char digits[RK_FLOAT_TEXT_SIZE];
    if (number != 0 && number == floor(number) && fabs(number) <= 0x1p53) {
        rk_text_printf(json, "%" PRId64, (int64_t)number);
    } else if (rk_is_finite((float)number)) {
        rk_format_float((float)number, digits);
        rk_text_append(json, digits);
    } else {
        // Too large for a float, as the reader will say.
        rk_text_append(json, "1e39");
    }
}

static void write_color(rk_text *json, rk_color color) {
    rk_text_printf(json, "[%u, %u, %u, %u]", color.r, color.g, color.b, color.a);
}

static void write_object(const overriding *work, rk_text *json) {
    const int64_t id = work->property->integer;
    if (id != 0 && rk_map_get(&work->plan->by_number_id, (uint64_t)id, NULL)) {
        rk_text_printf(json, "%" PRId64, id);
        return;
    }
    if (id != 0) {
        rk_report_warning(work->report, RK_CODE_OBJECT_NOT_SPAWNED, work->property->place,
                          "object %" PRId64 " spawns no prefab, so this reference is left empty; give that object a "
                          "class that names one",
                          id);
    }
    rk_text_append(json, "null");
}

static void write_asset(const overriding *work, rk_text *json) {
    rk_arena *arena = &work->plan->arena;
    const rk_catalog *catalog = work->plan->catalog;
    const rk_property *property = work->property;
    if (property->text[0] == '\0') {
        rk_text_append(json, "null");
        return;
    }
    // In a JSON map a class's members have no type, so a string may be a file, relative to the map.
    const bool is_file = property->kind == RK_PROPERTY_FILE;
    const char *file =
        is_file ? property->text : rk_path_join(arena, rk_path_folder(arena, property->place.file), property->text);
    const char *path = rk_catalog_path_of_file(catalog, arena, file);
    const bool is_path = path != NULL && (is_file || rk_catalog_find_name(catalog, path) != NULL);
    rk_text_append_json_string(json, is_path ? path : property->text);
}

static void write_text(const overriding *work, const rk_type *type, rk_text *json) {
    const char *text = work->property->text;
    rk_color color;
    if (type->kind == RK_KIND_ASSET) {
        write_asset(work, json);
    } else if (type->is_tuple && rk_map_parse_color(text, &color)) {
        write_color(json, color);
    } else if (type->kind == RK_KIND_ENTITY && text[0] == '\0') {
        rk_text_append(json, "null");
    } else {
        rk_text_append_json_string(json, text);
    }
}

static void write_value(const overriding *work, const rk_type *type, rk_text *json) {
    const rk_property *property = work->property;
    switch (property->kind) {
    case RK_PROPERTY_OBJECT:
    case RK_PROPERTY_INT:
        if (type->kind == RK_KIND_ENTITY) {
            write_object(work, json);
        } else {
            rk_text_printf(json, "%" PRId64, property->integer);
        }
        break;
    case RK_PROPERTY_FLOAT:
        write_number(json, property->number);
        break;
    case RK_PROPERTY_BOOL:
        rk_text_append(json, property->flag ? "true" : "false");
        break;
    case RK_PROPERTY_COLOR:
        write_color(json, property->color);
        break;
    default:
        write_text(work, type, json);
        break;
    }
}

/// Makes `{"path": value}` a document, and has `use` take its member.
static bool with_member(overriding *work, const char *path, const char *value, rk_scene_target *target,
                        bool (*use)(const overriding *work, const rk_node *member, rk_scene_target *target)) {
    rk_text json = {0};
    rk_text_append(&json, "{");
    rk_text_append_json_string(&json, path);
    rk_text_printf(&json, ": %s}", value);
    rk_json_document document;
    rk_error err;
    const bool is_parsed = rk_json_parse(&document, "", json.items, json.count, &err);
    rk_array_free(&json);
    if (!is_parsed) {
        return rk_report_add(work->plan->report, &err);
    }
    const rk_node_reader reader = {&document, work->plan->report, &rk_scene_codes, "a property"};
    const rk_node root = rk_node_root(&reader);
    const rk_node member = rk_node_member(&root, path);
    const bool is_used = use(work, &member, target);
    rk_json_free(&document);
    return is_used;
}

static bool find_target(const overriding *work, const rk_node *member, rk_scene_target *target) {
    return rk_scene_find_override(work->plan, work->root, member, target);
}

static bool read_into_target(const overriding *work, const rk_node *member, rk_scene_target *target) {
    const size_t first_reference = work->plan->references.count;
    rk_scene_apply_override(work->plan, member, *target);
    for (size_t i = first_reference; i < work->plan->references.count; i++) {
        work->plan->references.items[i].place = work->property->place;
    }
    return true;
}

static void override_with(rk_scene_plan *plan, uint32_t root, const char *path, const rk_property *property,
                          rk_point origin) {
    if (property->kind == RK_PROPERTY_CLASS || property->kind == RK_PROPERTY_LIST) {
        for (size_t i = 0; i < property->members.count; i++) {
            rk_property member = property->members.items[i];
            if (property->is_point) {
                member.number += i == 0 ? origin.x : origin.y;
            }
            const char *inner = property->kind == RK_PROPERTY_LIST
                                    ? rk_arena_format(&plan->arena, "%s[%zu]", path, i)
                                    : rk_arena_format(&plan->arena, "%s.%s", path, member.name);
            override_with(plan, root, inner, &member, origin);
        }
        return;
    }
    overriding work = {plan, root, property, plan->report};
    rk_report placing = {.receive = report_at_property, .user = &work};
    plan->report = &placing;
    rk_scene_target target = {0};
    if (with_member(&work, path, "null", &target, find_target)) {
        RK_ASSERT(target.type != NULL);
        rk_text value = {0};
        write_value(&work, target.type, &value);
        with_member(&work, path, value.items, &target, read_into_target);
        rk_array_free(&value);
    }
    plan->report = work.report;
}

static bool names_component(const rk_registry *registry, const rk_property *property) {
    const char *name = rk_path_name(property->name);
    const size_t length = strcspn(name, ".");
    if (name[length] == '\0' && property->kind != RK_PROPERTY_CLASS) {
        return false;
    }
    rk_text component = {0};
    rk_text_append_bytes(&component, name, length);
    const bool is_known = rk_registry_find_name(registry, rk_text_string(&component)) != NULL;
    rk_array_free(&component);
    return is_known;
}

const rk_property *rk_map_find_override(const rk_registry *registry, rk_properties properties) {
    for (size_t i = 0; i < properties.count; i++) {
        if (names_component(registry, &properties.items[i])) {
            return &properties.items[i];
        }
    }
    return NULL;
}

/// LDtk allows no dot in a name, so "Health_max" stands for "Health.max". Returns NULL if it starts with no component.
static const char *path_of_flat_name(rk_scene_plan *plan, const char *name) {
    char *path = rk_arena_string(&plan->arena, name);
    for (size_t i = strlen(path); i-- > 0;) {
        if (path[i] == '_') {
            path[i] = '\0';
            const bool is_component = rk_registry_find_name(plan->registry, path) != NULL;
            path[i] = is_component ? '.' : '_';
            if (is_component) {
                return path;
            }
        }
    }
    return strcmp(name, "active") == 0 ? name : NULL;
}

void rk_map_override(rk_scene_plan *plan, uint32_t root, rk_properties properties, rk_point origin) {
    for (size_t i = 0; i < properties.count; i++) {
        const rk_property *property = &properties.items[i];
        if (property->has_flat_name) {
            const char *path = path_of_flat_name(plan, property->name);
            if (path != NULL) {
                override_with(plan, root, path, property, origin);
            }
            continue;
        }
        // A plain name, such as "solid", is for something else.
        if (strpbrk(property->name, "./") != NULL || property->kind == RK_PROPERTY_CLASS ||
            strcmp(property->name, "active") == 0) {
            override_with(plan, root, property->name, property, origin);
        }
    }
}

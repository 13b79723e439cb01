// The options `resources.TYPE.field.path`, and how they reach a world.
#include "runtime/options_state.h"

#include "runtime/codes.h"
#include "runtime/values.h"

/// Options are applied in the order of their keys, so a whole comes before its parts, and replaces earlier ones here.
static void put(rk_options *options, rk_resource_option added) {
    size_t position = 0;
    while (position < options->resources.count && strcmp(options->resources.items[position].key, added.key) < 0) {
        position++;
    }
    for (size_t i = options->resources.count; i-- > position;) {
        const char *other = options->resources.items[i].key;
        if (strcmp(other, added.key) == 0 || rk_option_is_in_group(other, added.key)) {
            rk_array_remove(&options->resources, i, 1);
        }
    }
    rk_array_insert(&options->resources, position, added);
}

void rk_options_set_resource(rk_options *options, const char *key, const rk_node *node, rk_option_origin origin) {
    const bool names_a_field = rk_option_is_in_group(key, RK_RESOURCES_GROUP) && strchr(key, '.') != strrchr(key, '.');
    if (!rk_option_key_is_valid(key) || (!json_is_object(node->value) && !names_a_field)) {
        rk_report_error(node->reader->report, RK_CODE_OPTION_RESOURCE, origin.place,
                        "'%s' does not name a resource's field; write resources.TYPE.field, or give it an object", key);
    } else if (json_is_object(node->value)) {
        for (rk_node member = {0}; rk_node_next_member(node, &member);) {
            if (origin.place.line > 0) {
                const rk_place place = rk_node_place(&member);
                origin.place = (rk_place){origin.place.file, place.line, place.column};
            }
            rk_options_set_resource(options, rk_arena_format(&options->arena, "%s.%s", key, member.key), &member,
                                    origin);
        }
    } else {
        put(options, (rk_resource_option){rk_arena_string(&options->arena, key),
                                          rk_option_json_text(&options->arena, node->value), origin});
    }
}

const rk_resource_option *rk_options_resources(const rk_options *options, size_t *count) {
    *count = options->resources.count;
    return options->resources.items;
}

typedef struct typed_bytes {
    const rk_type *type;
    unsigned char *bytes;
} typed_bytes;

typedef struct application {
    rk_world *world;
    const rk_catalog *catalog;
    rk_report *report;
    rk_arena arena;
    RK_ARRAY(typed_bytes) changed;
    const rk_resource_option *option; ///< The one being read.
} application;

/// As in a scene, a name that is gone is only a warning, unless it was just typed.
static void report_unknown(const application *job, const char *cause, const char *nearest) {
    const rk_option_origin *origin = &job->option->origin;
    rk_error problem;
    rk_fail(&problem, RK_CODE_OPTION_RESOURCE, origin->place, "%s, so '%s' is not used; %s", cause, job->option->key,
            rk_suggest(nearest, "correct the key, or remove it").text);
    problem.severity = origin->layer == RK_OPTION_FROM_FLAG ? RK_SEVERITY_ERROR : RK_SEVERITY_WARNING;
    rk_report_add(job->report, &problem);
}

static bool find_resource(application *job, const char *name, typed_bytes *found) {
    const rk_type *type = rk_world_find_type(job->world, name);
    if (!type || type->role != RK_ROLE_RESOURCE) {
        size_t count = 0;
        const rk_type *const *types = rk_world_types(job->world, &count);
        rk_nearest nearest = {.wanted = name};
        for (size_t i = 0; i < count; i++) {
            if (types[i]->role == RK_ROLE_RESOURCE) {
                rk_nearest_offer(&nearest, types[i]->name);
            }
        }
        report_unknown(job, rk_arena_format(&job->arena, "there is no resource '%s'", name), nearest.best);
        return false;
    }
    // The keys are sorted, so those of one resource are together.
    if (job->changed.count == 0 || job->changed.items[job->changed.count - 1].type != type) {
        const typed_bytes added = {type, rk_arena_alloc(&job->arena, 1, type->size)};
        rk_world_get_resource(job->world, type, added.bytes);
        rk_array_push(&job->changed, added);
    }
    *found = job->changed.items[job->changed.count - 1];
    return true;
}

/// Narrows `part` to its field or element of that name.
static bool step_into(application *job, const char *name, typed_bytes *part) {
    const rk_type *type = part->type;
    uint64_t index = 0;
    const rk_type *item = NULL;
    if (rk_parse_uint(name, &index) && index < rk_value_items(type, part->bytes, &item)) {
        *part = (typed_bytes){item, part->bytes + index * item->size};
        return true;
    }
    rk_nearest nearest = {.wanted = name};
    for (uint32_t i = 0; i < rk_value_field_count(type); i++) {
        if (strcmp(name, type->fields[i].name) == 0) {
            *part = (typed_bytes){type->fields[i].type, part->bytes + type->fields[i].offset};
            return true;
        }
        rk_nearest_offer(&nearest, type->fields[i].name);
    }
    report_unknown(job, rk_arena_format(&job->arena, "there is no field or element '%s'", name), nearest.best);
    return false;
}

/// The value is read from a copy, whose positions mean nothing to the user.
static void pass_on_at_origin(void *user, const rk_error *problem) {
    const application *job = user;
    rk_error moved;
    rk_fail(&moved, problem->code, job->option->origin.place, "%s", problem->message);
    moved.severity = problem->severity;
    rk_report_add(job->report, &moved);
}

static void refuse_entity(void *user, const rk_node *node, unsigned char *field) {
    (void)user;
    (void)field;
    rk_report_error(node->reader->report, RK_CODE_OPTION_RESOURCE, (rk_place){0},
                    "%s refers to an entity, which an option cannot; set it in the scene", rk_node_name(node).text);
}

static void read_option(application *job, typed_bytes part) {
    static const rk_node_codes codes = {.wrong_type = RK_CODE_OPTION_WRONG_TYPE,
                                        .out_of_range = RK_CODE_OPTION_OUT_OF_RANGE};
    const char *text = rk_arena_format(&job->arena, "{\"%s\": %s}", job->option->key, job->option->json);
    rk_report moving = {.receive = pass_on_at_origin, .user = job};
    rk_json_document document;
    rk_error err;
    if (!rk_json_parse(&document, "", text, strlen(text), &err)) {
        rk_report_add(&moving, &err);
        return;
    }
    const rk_node_reader nodes = {&document, &moving, &codes, RK_RESOURCES_GROUP};
    const rk_node root = rk_node_root(&nodes);
    const rk_node value = rk_node_member(&root, job->option->key);
    rk_read_value(&(rk_value_reader){.catalog = job->catalog, .arena = &job->arena, .read_entity = refuse_entity},
                  &value, part.type, part.bytes);
    rk_json_free(&document);
}

/// Returns the word after the dot at `*rest`, and moves past it.
static const char *next_word(rk_arena *arena, const char **rest) {
    const char *word = *rest + 1;
    *rest = word + strcspn(word, ".");
    return rk_arena_format(arena, "%.*s", (int)(*rest - word), word);
}

static bool has_option(const rk_options *options, const rk_resource_option *wanted) {
    for (size_t i = 0; options != NULL && i < options->resources.count; i++) {
        const rk_resource_option *option = &options->resources.items[i];
        if (strcmp(option->key, wanted->key) == 0 && strcmp(option->json, wanted->json) == 0) {
            return true;
        }
    }
    return false;
}

bool rk_options_apply_to_world(const rk_options *options, rk_world *world, const rk_catalog *catalog,
                               rk_report *report) {
    return rk_options_apply_changes_to_world(options, NULL, world, catalog, report);
}

bool rk_options_apply_changes_to_world(const rk_options *options, const rk_options *earlier, rk_world *world,
                                       const rk_catalog *catalog, rk_report *report) {
    const uint32_t errors_before = report->error_count;
    const rk_catalog no_assets = {0};
    application job = {.world = world, .catalog = catalog ? catalog : &no_assets, .report = report};
    for (size_t i = 0; i < options->resources.count; i++) {
        job.option = &options->resources.items[i];
        const char *rest = job.option->key + strlen(RK_RESOURCES_GROUP);
        typed_bytes part = {0};
        bool is_found = !has_option(earlier, job.option) && find_resource(&job, next_word(&job.arena, &rest), &part);
        while (is_found && *rest) {
            is_found = step_into(&job, next_word(&job.arena, &rest), &part);
        }
        if (is_found) {
            read_option(&job, part);
        }
    }
    for (size_t i = 0; i < job.changed.count && report->error_count == errors_before; i++) {
        rk_error err;
        if (!rk_world_set_resource(world, (rk_value){job.changed.items[i].type, job.changed.items[i].bytes}, &err)) {
            rk_report_add(report, &err);
        }
    }
    rk_array_free(&job.changed);
    rk_arena_free(&job.arena);
    return report->error_count == errors_before;
}

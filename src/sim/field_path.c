#include "sim/field_path.h"

#include "ecs/bounded.h"
#include "ecs/world.h"
#include "sim/codes.h"
#include <retick/hierarchy.h>

typedef struct path_reader {
    rk_world *world;
    const char *path;
    rk_arena arena;
    rk_error *err;
} path_reader;

static const char *copy_of(path_reader *reader, const char *text, size_t length) {
    return rk_arena_format(&reader->arena, "%.*s", (int)length, text);
}

static const char *word_at(path_reader *reader, const char *text) {
    return copy_of(reader, text, strcspn(text, ".["));
}

static const char *advise(path_reader *reader, const rk_nearest *nearest, const char *otherwise) {
    return nearest->best != NULL ? rk_arena_format(&reader->arena, "did you mean '%s'?", nearest->best) : otherwise;
}

static bool is_simulated(const rk_type *type, bool is_resource) {
    const bool is_component = type->role == RK_ROLE_COMPONENT || type->role == RK_ROLE_TAG;
    return is_resource ? type->role == RK_ROLE_RESOURCE : is_component && type->tier != RK_TIER_VOLATILE;
}

static const rk_layout *find_layout(const rk_registry *registry, bool is_resource, rk_nearest *nearest) {
    const rk_layout *found = NULL;
    for (const rk_layout *layout = registry->layouts; layout < registry->layouts + registry->count; layout++) {
        if (!is_simulated(layout->type, is_resource)) {
            continue;
        }
        if (strcmp(layout->type->name, nearest->wanted) == 0) {
            return layout;
        }
        found = found == NULL && rk_equal_ignoring_case(layout->type->name, nearest->wanted) ? layout : found;
        rk_nearest_offer(nearest, layout->type->name);
    }
    return found;
}

static rk_entity find_entity(rk_world *world, const char *name) {
    const rk_store *store = &world->state->store;
    uint64_t index = 0;
    rk_entity entity = rk_world_find(world, name);
    if (name[0] == '#' && rk_parse_uint(name + 1, &index) && index < store->slots.count) {
        entity = (rk_entity){(uint32_t)index, rk_store_slot(store, (uint32_t)index)->generation};
    }
    return rk_store_find(store, entity) != NULL ? entity : (rk_entity){0};
}

// Each of these two moves `*at` past what it takes.

static bool enter_member(path_reader *reader, const char **at, rk_field_ref *field) {
    const char *name = word_at(reader, *at + 1);
    const rk_type *type = field->type;
    rk_nearest nearest = {.wanted = name};
    const char *choices = NULL;
    for (uint32_t i = 0; type->kind == RK_KIND_STRUCT && i < type->count; i++) {
        const rk_field *member = &type->fields[i];
        if (strcmp(member->name, name) == 0) {
            field->type = member->type;
            field->offset += member->offset;
            *at += 1 + strlen(name);
            return true;
        }
        rk_nearest_offer(&nearest, member->name);
        choices =
            rk_arena_format(&reader->arena, "%s%s %s", i > 0 ? choices : "use one of", i > 0 ? "," : "", member->name);
    }
    const char *no_choices = type->kind == RK_KIND_ARRAY ? "pick an item first, as with [0]" : "end the path there";
    return rk_fail(reader->err, RK_CODE_PATH_NO_FIELD, (rk_place){0}, "'%s' has no field '%s'; %s",
                   copy_of(reader, reader->path, (size_t)(*at - reader->path)), name,
                   advise(reader, &nearest, choices != NULL ? choices : no_choices));
}

static bool enter_item(path_reader *reader, const char **at, rk_field_ref *field) {
    const char *owner = copy_of(reader, reader->path, (size_t)(*at - reader->path));
    const size_t length = strcspn(*at, "]");
    uint64_t index = 0;
    if (**at != '[' || (*at)[length] != ']' || !rk_parse_uint(copy_of(reader, *at + 1, length - 1), &index)) {
        return rk_fail(reader->err, RK_CODE_PATH_MALFORMED, (rk_place){0},
                       "'%s' cannot follow '%s'; write a field as .name and an item as [0]", *at, owner);
    }
    const rk_type *array = field->type->bound != RK_BOUND_NONE ? rk_bounded_array(field->type) : field->type;
    if (array->kind != RK_KIND_ARRAY) {
        return rk_fail(reader->err, RK_CODE_PATH_NO_FIELD, (rk_place){0}, "'%s' is not an array; remove the index",
                       owner);
    }
    if (index >= array->count) {
        return rk_fail(reader->err, RK_CODE_PATH_NO_FIELD, (rk_place){0},
                       "'%s' has no item %llu; use an index from 0 to %u", owner, (unsigned long long)index,
                       array->count - 1);
    }
    field->type = array->element;
    field->offset += (uint32_t)index * array->element->size;
    *at += length + 1;
    return true;
}

/// `at` is where the path names `layout`.
static bool descend(path_reader *reader, const char *at, const rk_layout *layout, rk_field_ref *field) {
    field->layout = layout;
    field->type = layout->type;
    bool ok = true;
    for (at += strcspn(at, ".["); ok && *at != '\0';) {
        ok = *at == '.' ? enter_member(reader, &at, field) : enter_item(reader, &at, field);
    }
    return ok;
}

static bool fail_for_owner(path_reader *reader, rk_nearest *nearest) {
    const rk_state *state = reader->world->state;
    if (!rk_entity_is_none(find_entity(reader->world, reader->path))) {
        return rk_fail(reader->err, RK_CODE_PATH_MALFORMED, (rk_place){0},
                       "'%s' is an entity; go on to a component and a field, as in %s.rk_transform.position.x",
                       reader->path, reader->path);
    }
    for (size_t i = 0; i < state->names.entries.count; i++) {
        const rk_name *name = &state->names.entries.items[i];
        if (name->text != NULL && rk_store_find(&state->store, name->entity) != NULL) {
            rk_nearest_offer(nearest, name->text);
        }
    }
    return rk_fail(reader->err, RK_CODE_PATH_NO_ENTITY, (rk_place){0}, "no living entity and no resource is '%s'; %s",
                   nearest->wanted,
                   advise(reader, nearest, "start with an entity's name, an id such as #12, or a resource"));
}

static bool read_path(path_reader *reader, rk_field_ref *field) {
    const rk_registry *registry = &reader->world->registry;
    rk_nearest owner = {.wanted = word_at(reader, reader->path)};
    const rk_layout *resource = find_layout(registry, true, &owner);
    rk_nearest component = {0};
    // An entity's name may have dots of its own.
    for (const char *dot = strchr(reader->path, '.'); dot != NULL; dot = strchr(dot + 1, '.')) {
        field->entity = find_entity(reader->world, copy_of(reader, reader->path, (size_t)(dot - reader->path)));
        if (rk_entity_is_none(field->entity)) {
            continue;
        }
        component = (rk_nearest){.wanted = word_at(reader, dot + 1)};
        const rk_layout *layout = find_layout(registry, false, &component);
        if (layout != NULL) {
            return descend(reader, dot + 1, layout, field);
        }
    }
    field->entity = (rk_entity){0};
    if (resource != NULL) {
        return descend(reader, reader->path, resource, field);
    }
    if (component.wanted == NULL) {
        return fail_for_owner(reader, &owner);
    }
    return rk_fail(reader->err, RK_CODE_PATH_NO_COMPONENT, (rk_place){0}, "no simulated component is called '%s'; %s",
                   component.wanted, advise(reader, &component, "name one that is not volatile"));
}

bool rk_field_find(rk_world *world, const char *path, rk_field_ref *field, rk_error *err) {
    path_reader reader = {.world = world, .path = path, .err = err};
    *field = (rk_field_ref){0};
    const bool ok = read_path(&reader, field);
    rk_arena_free(&reader.arena);
    return ok;
}

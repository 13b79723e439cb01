// Reading and editing entities and resources.
#include "host/inspect/request.h"

#include "assets/manager.h"
#include "ecs/world.h"
#include "host/codes.h"
#include "runtime/scene.h"
#include "sim/field_path.h"
#include <retick/hierarchy.h>

enum { USUAL_ENTITY_COUNT = 1000, MOST_ENTITIES = 100000 };

static bool is_carried(const rk_type *type) {
    return (type->role == RK_ROLE_COMPONENT || type->role == RK_ROLE_TAG) && type->purpose != RK_PURPOSE_BADGE;
}

/// `with` stays NULL if the request names none.
static bool read_filter(const rk_request *request, const rk_type **with) {
    const rk_node member = rk_node_member(&request->root, "with");
    rk_nearest nearest = {0};
    if (!rk_node_read_string(&member, &nearest.wanted)) {
        return member.value == NULL;
    }
    size_t count = 0;
    const rk_type *const *types = rk_world_types(request->game->frame.world, &count);
    for (size_t i = 0; i < count; i++) {
        if (is_carried(types[i])) {
            *with = strcmp(types[i]->name, nearest.wanted) == 0 ? types[i] : *with;
            rk_nearest_offer(&nearest, types[i]->name);
        }
    }
    return *with != NULL || rk_report_error(request->report, RK_CODE_BAD_REQUEST, rk_node_place(&member),
                                            "the game has no component named '%s'; %s", nearest.wanted,
                                            rk_suggest(nearest.best, "leave it out").text);
}

static void list_entity(const rk_world *world, rk_entity entity, rk_text *answer) {
    rk_text_printf(answer, "{\"id\": %u", entity.index);
    rk_answer_text(answer, "name", rk_world_name(world, entity));
    rk_text_append(answer, ", \"components\": [");
    uint32_t row = 0;
    const rk_table *table = rk_world_table_of(world, entity, &row);
    const char *separator = "";
    for (uint32_t i = 0; i < table->layout_count; i++) {
        if (is_carried(table->layouts[i]->type)) {
            rk_text_printf(answer, "%s\"%s\"", separator, table->layouts[i]->type->name);
            separator = ", ";
        }
    }
    rk_text_append(answer, "]}");
}

static void answer_entities(rk_request *request) {
    const rk_world *world = request->game->frame.world;
    const rk_node first_member = rk_node_member(&request->root, "first");
    const rk_node count_member = rk_node_member(&request->root, "count");
    uint32_t first = 0;
    uint32_t room = USUAL_ENTITY_COUNT;
    const rk_type *with = NULL;
    rk_node_read_count(&first_member, 0, RK_MAX_ENTITIES, &first);
    rk_node_read_count(&count_member, 0, MOST_ENTITIES, &room);
    if (!read_filter(request, &with)) {
        return;
    }
    uint32_t total = 0;
    uint32_t listed = 0;
    rk_text_append(request->answer, ", \"entities\": [");
    for (rk_entity entity = rk_world_next(world, (rk_entity){0}); !rk_entity_is_none(entity);
         entity = rk_world_next(world, entity)) {
        const bool matches = with == NULL || rk_world_has(world, entity, with);
        total += matches;
        if (matches && entity.index >= first && listed < room) {
            rk_text_append(request->answer, listed++ > 0 ? ", " : "");
            list_entity(world, entity, request->answer);
        }
    }
    rk_text_append(request->answer, "]");
    rk_answer_number(request->answer, "total", total);
}

/// The zero id, having reported it, if there is none.
static rk_entity find_entity(const rk_request *request) {
    rk_world *world = request->game->frame.world;
    const rk_node member = rk_node_member(&request->root, "entity");
    rk_entity entity = {0};
    int64_t index = 0;
    if (json_is_string(member.value)) {
        entity = rk_world_find(world, json_string_value(member.value));
    } else if (rk_request_number(request, "entity", 0, RK_MAX_ENTITIES, &index)) {
        entity = rk_store_entity_at(&world->state->store, (uint32_t)index);
    } else {
        return entity;
    }
    if (rk_entity_is_none(entity)) {
        rk_report_error(request->report, RK_CODE_BAD_REQUEST, rk_node_place(&member),
                        "there is no such entity; ask for `entities`, and give an id or a name from those");
    }
    return entity;
}

static void answer_values(const rk_request *request, const char *key, rk_entity entity) {
    rk_text_printf(request->answer, ", \"%s\": ", key);
    rk_values_dump(request->game->frame.world, rk_assets_catalog(request->game->assets), entity, request->answer);
}

static void answer_entity(rk_request *request) {
    const rk_entity entity = find_entity(request);
    if (!rk_entity_is_none(entity)) {
        rk_answer_number(request->answer, "entity", entity.index);
        rk_answer_text(request->answer, "name", rk_world_name(request->game->frame.world, entity));
        answer_values(request, "components", entity);
    }
}

static void answer_resources(rk_request *request) {
    answer_values(request, "resources", (rk_entity){0});
}

static void answer_get(rk_request *request) {
    rk_world *world = request->game->frame.world;
    const char *path = NULL;
    rk_field_ref field;
    rk_error err;
    if (!rk_request_text(request, "path", &path) ||
        !rk_request_check(request, rk_field_find(world, path, &field, &err), &err)) {
        return;
    }
    uint8_t *value = RK_NEW(uint8_t, (size_t)field.type->size + 1);
    rk_text_append(request->answer, ", \"value\": ");
    if (rk_field_read(world->state, &field, value)) {
        rk_value_dump_in(world, rk_assets_catalog(request->game->assets), field.type, value, request->answer);
    } else {
        rk_text_append(request->answer, "null");
    }
    free(value);
}

static void answer_edit(rk_request *request) {
    json_t *edit = json_copy(request->root.value);
    json_object_del(edit, "do");
    json_object_del(edit, "id");
    // A double needs this many digits to be the float that the caller meant.
    char *text = json_dumps(edit, JSON_COMPACT | JSON_REAL_PRECISION(17));
    if (rk_timeline_edit(request->game, text, request->report)) {
        rk_request_answer_status(request);
    }
    free(text);
    json_decref(edit);
}

static void answer_dump(rk_request *request) {
    const rk_game *game = request->game;
    const char *file = NULL;
    rk_error err;
    if (rk_request_text(request, "file", &file)) {
        rk_request_check(request, rk_scene_save(game->frame.world, rk_assets_catalog(game->assets), file, &err), &err);
    }
}

const rk_request_kind rk_world_requests[] = {
    {"entities", answer_entities, {"with", "first", "count"}},
    {"entity", answer_entity, {"entity"}},
    {"resources", answer_resources},
    {"get", answer_get, {"path"}},
    {"edit", answer_edit, {"entities", "resources"}, .needs_offline = true},
    {"dump", answer_dump, {"file"}},
    {NULL},
};

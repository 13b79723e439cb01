#include "editor/play/live.h"

#include "base/os/clock.h"
#include "editor/core/editor.h"
#include "editor/play/play.h"

enum { VALUES_INTERVAL_NS = 150000000, ENTITIES_INTERVAL_NS = 300000000, NS_PER_LISTED_ENTITY = 40000 };

static void hear_outline(void *user, json_t *answer) {
    rk_live *live = user;
    const json_t *rows = json_object_get(answer, "outline");
    const uint32_t total = (uint32_t)rk_answer_count(answer, "total");
    if (rk_answer_refusal(answer) != NULL || (rows == NULL && total == live->total)) {
        return;
    }
    live->total = total;
    if (rows != NULL) {
        json_decref(live->listing);
        live->listing = json_incref(answer);
        live->entities.count = 0;
    }
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const json_int_t parent = json_integer_value(json_array_get(row, 1));
        rk_array_push(&live->entities, (rk_live_entity){(uint32_t)json_integer_value(json_array_get(row, 0)),
                                                        parent >= 0 ? (uint32_t)parent : RK_LIVE_NO_ENTITY,
                                                        json_string_value(json_array_get(row, 2))});
    }
    RK_PUBLISH(live->editor->events, rk_live_entities_changed, &(rk_live_entities_changed){0});
}

static void set_values(rk_live *live, json_t *answer) {
    json_decref(live->values);
    live->values = json_incref(answer);
    live->resources = json_object_get(answer, "resources");
    RK_PUBLISH(live->editor->events, rk_live_values_changed, &(rk_live_values_changed){0});
}

static void hear_values(void *user, json_t *answer) {
    rk_live *live = user;
    if (rk_answer_refusal(answer) == NULL && !json_equal(answer, live->values)) {
        set_values(live, answer);
    }
}

static json_t *ask_for_values(const rk_live *live) {
    json_t *ids = json_array();
    for (size_t i = 0; i < live->selection.count && i < RK_MAX_LIVE_VALUES; i++) {
        json_array_append_new(ids, json_integer(live->selection.items[i]));
    }
    return json_pack("{ssso}", "do", "values", "entities", ids);
}

static uint32_t poll_live(void *instance) {
    rk_live *live = instance;
    rk_play_client *client = rk_editor_running_client(live->editor);
    if (client == NULL) {
        return RK_POLL_IDLE;
    }
    rk_channel *channel = &client->channel;
    const uint64_t now = rk_clock_ns();
    if (live->wanting_entities > 0 && now >= live->entities_due && !rk_channel_awaits(channel, hear_outline)) {
        live->entities_due = now + ENTITIES_INTERVAL_NS + live->entities.count * NS_PER_LISTED_ENTITY;
        rk_channel_ask(channel,
                       json_pack("{sssiss}", "do", "outline", "count", RK_MAX_LIVE_ENTITIES, "unless",
                                 rk_answer_string(live->listing, "version")),
                       (rk_channel_question){hear_outline, live});
    }
    if (live->wanting_values > 0 && now >= live->values_due && !rk_channel_awaits(channel, hear_values)) {
        live->values_due = now + VALUES_INTERVAL_NS;
        rk_channel_ask(channel, ask_for_values(live), (rk_channel_question){hear_values, live});
    }
    // Play keeps the polls coming.
    return RK_POLL_IDLE;
}

static void forget(rk_live *live) {
    json_decref(live->listing);
    live->listing = NULL;
    live->entities.count = 0;
    live->total = 0;
    RK_PUBLISH(live->editor->events, rk_live_entities_changed, &(rk_live_entities_changed){0});
    rk_live_select(live, NULL, 0);
    set_values(live, NULL);
}

static void on_play_changed(void *user, const rk_play_changed *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    rk_live *live = user;
    const bool is_active = rk_editor_is_playing(live->editor);
    const bool can_edit = rk_editor_offline_client(live->editor) != NULL;
    if (live->is_active && !is_active) {
        forget(live);
    }
    if (is_active != live->is_active || can_edit != live->can_edit) {
        live->is_active = is_active;
        live->can_edit = can_edit;
        RK_PUBLISH(live->editor->events, rk_live_activity_changed, &(rk_live_activity_changed){0});
    }
}

void rk_live_want_entities(rk_live *live, bool is_wanted) {
    live->wanting_entities = is_wanted ? live->wanting_entities + 1 : live->wanting_entities - 1;
}

void rk_live_want_values(rk_live *live, bool is_wanted) {
    live->wanting_values = is_wanted ? live->wanting_values + 1 : live->wanting_values - 1;
}

static int compare_ids(const void *id, const void *entity) {
    const uint32_t wanted = *(const uint32_t *)id;
    const uint32_t found = ((const rk_live_entity *)entity)->id;
    return (wanted > found) - (wanted < found);
}

const rk_live_entity *rk_live_find(const rk_live *live, uint32_t id) {
    return live->entities.count > 0
               ? bsearch(&id, live->entities.items, live->entities.count, sizeof(rk_live_entity), compare_ids)
               : NULL;
}

void rk_live_select(rk_live *live, const uint32_t *ids, size_t count) {
    if (count == live->selection.count &&
        (count == 0 || memcmp(ids, live->selection.items, count * sizeof *ids) == 0)) {
        return;
    }
    rk_array_reserve(&live->selection, count);
    if (count > 0) {
        memmove(live->selection.items, ids, count * sizeof *ids);
    }
    live->selection.count = count;
    live->values_due = 0;
    RK_PUBLISH(live->editor->events, rk_live_selection_changed, &(rk_live_selection_changed){0});
}

json_t *rk_live_components(const rk_live *live, uint32_t id) {
    const json_t *entities = json_object_get(live->values, "entities");
    for (size_t i = 0; i < json_array_size(entities); i++) {
        if (rk_answer_count(json_array_get(entities, i), "id") == id) {
            return json_object_get(json_array_get(entities, i), "components");
        }
    }
    return NULL;
}

void rk_live_edit(rk_live *live, const uint32_t *ids, size_t count, const char *component, json_t *fields) {
    rk_play_client *client = rk_editor_running_client(live->editor);
    json_t *entities = json_array();
    for (size_t i = 0; i < count; i++) {
        const json_int_t id = ids[i];
        json_array_append_new(entities, fields != NULL
                                            ? json_pack("{sIs{sO}}", "id", id, "components", component, fields)
                                            : json_pack("{sIs[s]}", "id", id, "remove", component));
    }
    if (client != NULL) {
        rk_play_client_order(client, count > 0 ? json_pack("{sssO}", "do", "edit", "entities", entities)
                                               : json_pack("{sss{sO}}", "do", "edit", "resources", component, fields));
    }
    json_decref(entities);
    json_decref(fields);
    live->values_due = 0;
    live->entities_due = 0;
}

static void destroy_live(void *instance) {
    rk_live *live = instance;
    json_decref(live->listing);
    json_decref(live->values);
    rk_array_free(&live->entities);
    rk_array_free(&live->selection);
    free(live);
}

void rk_editor_add_live(rk_editor *editor) {
    rk_live *live = RK_NEW(rk_live, 1);
    live->editor = editor;
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_live", live, poll_live, destroy_live});
    RK_SUBSCRIBE(editor->events, rk_play_changed, on_play_changed, .user = live, .owner = live);
}

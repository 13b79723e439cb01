#include "editor/timeline/timeline.h"

#include "base/numbers.h"
#include "editor/core/editor.h"
#include "editor/play/live.h"
#include "editor/play/play.h"
#include <retick/editor/panels.h>

enum { LISTED_CHANGES = 40 };

static void announce_move(const rk_editor_timeline *timeline) {
    RK_PUBLISH(timeline->editor->events, rk_timeline_moved, &(rk_timeline_moved){0});
}

uint64_t rk_editor_timeline_position(const rk_editor_timeline *timeline) {
    return timeline->is_seeking ? timeline->wanted_position : timeline->status.position;
}

static void send_seek(rk_editor_timeline *timeline, rk_play_client *client);

static void hear_seek(void *user, json_t *answer) {
    rk_editor_timeline *timeline = user;
    rk_play_client *client = rk_editor_running_client(timeline->editor);
    if (client == NULL) {
        return;
    }
    rk_play_client_hear_status(client, answer);
    if (timeline->is_seeking && rk_answer_count(answer, "id") != timeline->wanted_position) {
        send_seek(timeline, client);
    } else {
        timeline->is_seeking = false;
        client->has_news = true;
    }
}

static void send_seek(rk_editor_timeline *timeline, rk_play_client *client) {
    const json_int_t position = (json_int_t)timeline->wanted_position;
    rk_channel_ask(&client->channel, json_pack("{sssIsI}", "do", "seek", "id", position, "position", position),
                   (rk_channel_question){hear_seek, timeline, .is_slow = true});
}

void rk_editor_timeline_seek(rk_editor_timeline *timeline, uint64_t position) {
    rk_play_client *client = rk_editor_offline_client(timeline->editor);
    if (client == NULL) {
        return;
    }
    timeline->wanted_position = rk_earlier(rk_later(position, timeline->status.first), timeline->status.end);
    timeline->is_seeking = true;
    if (!rk_channel_awaits(&client->channel, hear_seek)) {
        send_seek(timeline, client);
    }
    announce_move(timeline);
}

void rk_editor_timeline_move(rk_editor_timeline *timeline, int64_t steps) {
    const uint64_t from = rk_editor_timeline_position(timeline);
    rk_editor_timeline_seek(timeline, steps < 0 ? rk_since(from, (uint64_t)-steps) : from + (uint64_t)steps);
}

/// For an order that must find the game where the maker has put it. NULL if there is none.
static rk_play_client *finish_seeking(rk_editor_timeline *timeline) {
    rk_play_client *client = rk_editor_offline_client(timeline->editor);
    if (client != NULL && timeline->is_seeking) {
        send_seek(timeline, client);
        timeline->is_seeking = false;
    }
    return client;
}

void rk_editor_timeline_take_control(rk_editor_timeline *timeline) {
    rk_play_client *client = finish_seeking(timeline);
    if (client != NULL) {
        rk_play_client_order(client, json_pack("{ss}", "do", "take_control"));
        rk_play_client_order(client, json_pack("{ss}", "do", "play"));
        rk_editor_show_panel(timeline->editor, "game", true);
    }
}

void rk_editor_timeline_loop(rk_editor_timeline *timeline, uint64_t first, uint64_t end) {
    if (first < end) {
        rk_editor_timeline_seek(timeline, first);
    }
    rk_play_client *client = finish_seeking(timeline);
    if (client == NULL) {
        return;
    }
    rk_play_client_order(client,
                         json_pack("{sssIsI}", "do", "loop", "first", (json_int_t)first, "end", (json_int_t)end));
    if (first < end) {
        rk_play_client_order(client, json_pack("{ss}", "do", "play"));
    }
}

static void set_changes(rk_editor_timeline *timeline, json_t *answer) {
    json_decref(timeline->why_answer);
    timeline->why_answer = json_incref(answer);
    timeline->changes.count = 0;
    const json_t *changes = json_object_get(answer, "changes");
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const json_t *change = json_array_get(changes, i);
        const rk_place source = {json_string_value(json_object_get(change, "file")),
                                 (uint32_t)rk_answer_count(change, "line")};
        rk_array_push(&timeline->changes,
                      (rk_timeline_change){rk_answer_count(change, "tick"), rk_answer_count(change, "position"),
                                           json_string_value(json_object_get(change, "before")),
                                           json_string_value(json_object_get(change, "after")),
                                           rk_answer_string(change, "who"), source});
    }
    RK_PUBLISH(timeline->editor->events, rk_why_changed, &(rk_why_changed){0});
}

static void hear_why(void *user, json_t *answer) {
    rk_editor_timeline *timeline = user;
    if (timeline->why_path == NULL || strcmp(timeline->why_path, rk_answer_string(answer, "id")) != 0) {
        return;
    }
    timeline->is_asking_why = false;
    if (rk_answer_refusal(answer) != NULL) {
        rk_editor_toast(timeline->editor, RK_LOG_WARNING, "%s", rk_answer_refusal(answer));
        rk_editor_timeline_ask_why(timeline, NULL);
    } else {
        set_changes(timeline, answer);
    }
}

void rk_editor_timeline_ask_why(rk_editor_timeline *timeline, const char *path) {
    rk_play_client *client = path != NULL && path[0] != '\0' ? finish_seeking(timeline) : NULL;
    char *kept = client != NULL ? rk_copy_string(path) : NULL;
    free(timeline->why_path);
    timeline->why_path = kept;
    timeline->is_asking_why = client != NULL;
    if (client != NULL) {
        rk_play_client_order(client, json_pack("{ss}", "do", "pause"));
        rk_channel_ask(&client->channel,
                       json_pack("{sssssssi}", "do", "why", "id", kept, "path", kept, "count", LISTED_CHANGES),
                       (rk_channel_question){hear_why, timeline, .is_slow = true});
    }
    set_changes(timeline, NULL);
}

/// By the entity's name if that can only mean it, as a name holds for the next game too.
static void ask_about(rk_live *live, uint32_t id, const char *field, void (*ask)(rk_editor_timeline *, const char *)) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    const rk_live_entity *entity = rk_live_find(live, id);
    const char *name = entity != NULL && entity->name != NULL ? entity->name : "";
    bool is_named = name[0] != '\0' && strspn(name, plain) == strlen(name) && live->total == live->entities.count;
    for (size_t i = 0; is_named && i < live->entities.count; i++) {
        const rk_live_entity *other = &live->entities.items[i];
        is_named = other == entity || other->name == NULL || strcmp(other->name, name) != 0;
    }
    rk_text path = {0};
    if (is_named) {
        rk_text_printf(&path, "%s.", name);
    } else if (id != RK_LIVE_NO_ENTITY) {
        rk_text_printf(&path, "#%u.", id);
    }
    rk_text_append(&path, field);
    ask(RK_EDITOR_SERVICE(live->editor, rk_editor_timeline), path.items);
    rk_editor_show_panel(live->editor, "timeline", false);
    rk_array_free(&path);
}

void rk_live_plot(rk_live *live, uint32_t id, const char *field) {
    ask_about(live, id, field, rk_editor_timeline_plot);
}

void rk_live_ask_why(rk_live *live, uint32_t id, const char *field) {
    ask_about(live, id, field, rk_editor_timeline_ask_why);
}

static void follow(rk_editor_timeline *timeline, const rk_play_status *status) {
    const rk_play_status before = timeline->status;
    timeline->status = *status;
    if (status->end < before.end) {
        // The game may have gone on a little since it dropped the rest.
        rk_plots_cut(timeline, rk_earlier(status->end, before.position) + (status->end > 0));
    }
    for (size_t i = 0; status->content != before.content && i < timeline->plots.count; i++) {
        timeline->plots.items[i].exact_to = 0;
    }
    if (status->has_crashed && !before.has_crashed) {
        rk_editor_show_panel(timeline->editor, "timeline", false);
    }
}

static void on_play_changed(void *user, const rk_play_changed *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    rk_editor_timeline *timeline = user;
    const rk_play_client *client = rk_editor_offline_client(timeline->editor);
    if (client != NULL) {
        follow(timeline, &client->status);
    } else {
        timeline->is_seeking = false;
        timeline->status = (rk_play_status){0};
        rk_plots_cut(timeline, 0);
        if (timeline->why_path != NULL) {
            rk_editor_timeline_ask_why(timeline, NULL);
        }
    }
    announce_move(timeline);
}

static uint32_t poll_timeline(void *instance) {
    rk_editor_timeline *timeline = instance;
    rk_play_client *client = rk_editor_offline_client(timeline->editor);
    if (client != NULL) {
        rk_plots_poll(timeline, client);
    }
    // Play keeps the polls coming.
    return RK_POLL_IDLE;
}

static void destroy_timeline(void *instance) {
    rk_editor_timeline *timeline = instance;
    while (timeline->plots.count > 0) {
        rk_editor_timeline_remove_plot(timeline, 0);
    }
    rk_array_free(&timeline->plots);
    rk_array_free(&timeline->changes);
    json_decref(timeline->why_answer);
    free(timeline->why_path);
    free(timeline);
}

void rk_editor_add_timeline(rk_editor *editor) {
    rk_editor_timeline *timeline = RK_NEW(rk_editor_timeline, 1);
    timeline->editor = editor;
    rk_editor_add_service(editor,
                          &(rk_editor_service_desc){"rk_editor_timeline", timeline, poll_timeline, destroy_timeline});
    RK_SUBSCRIBE(editor->events, rk_play_changed, on_play_changed, .user = timeline, .owner = timeline);
    rk_editor_add_timeline_commands(editor);
}

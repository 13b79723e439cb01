// Callers, and the way from a line that one sends to the line that it gets.
#include "host/inspect/inspector.h"

#include "base/os/clock.h"
#include "base/os/local_socket.h"
#include "host/codes.h"
#include "host/inspect/request.h"

enum {
    MOST_CALLERS = 16,
    MOST_REQUEST_BYTES = 1 << 20,
    MOST_PROBLEMS = 100,
    /// After so long, a caller's further requests wait for the next frame.
    NS_FOR_ONE_CALLER = 4000000,
};

typedef struct caller {
    rk_local_socket socket;
    rk_text unread, unsent;
    bool has_sent_all;
    // The request that is being answered.
    rk_request request;
    rk_report report;
    rk_text id, answer, problems;
} caller;

struct rk_inspector {
    rk_local_socket listener;
    char *path;
    RK_ARRAY(caller *) callers;
    rk_text last_stop;
};

rk_inspector *rk_inspector_open(const char *path, rk_error *err) {
    rk_local_socket listener;
    if (!rk_local_listen(&listener, path, err)) {
        return NULL;
    }
    rk_inspector *inspector = RK_NEW(rk_inspector, 1);
    inspector->listener = listener;
    inspector->path = rk_copy_string(path);
    return inspector;
}

static void note_problem(void *user, const rk_error *problem) {
    caller *from = user;
    if (from->report.error_count + from->report.warning_count <= MOST_PROBLEMS) {
        rk_text_append(&from->problems, from->problems.count > 0 ? ", " : "");
        rk_answer_problem(&from->problems, problem);
    }
}

static void send_answer(caller *to) {
    const bool ok = to->report.error_count == 0;
    rk_text_printf(&to->unsent, "{\"ok\": %s", ok ? "true" : "false");
    if (to->id.count > 0) {
        rk_text_printf(&to->unsent, ", \"id\": %s", to->id.items);
    }
    rk_text_append(&to->unsent, ok && to->answer.count > 0 ? to->answer.items : "");
    if (to->problems.count > 0) {
        rk_text_printf(&to->unsent, ", \"problems\": [%s]", to->problems.items);
    }
    rk_text_append(&to->unsent, "}\n");
    to->request.awaited = RK_AWAITS_NOTHING;
}

static const rk_request_kind *find_kind(const rk_request *request) {
    const rk_request_kind *const tables[] = {rk_world_requests, rk_time_requests, rk_inquiry_requests,
                                             rk_panel_requests};
    rk_nearest nearest = {0};
    if (!rk_node_is_object(&request->root) || !rk_request_text(request, "do", &nearest.wanted)) {
        return NULL;
    }
    for (size_t i = 0; i < RK_COUNT(tables); i++) {
        for (const rk_request_kind *kind = tables[i]; kind->name != NULL; kind++) {
            if (strcmp(kind->name, nearest.wanted) == 0) {
                return kind;
            }
            rk_nearest_offer(&nearest, kind->name);
        }
    }
    rk_report_error(request->report, RK_CODE_BAD_REQUEST,
                    rk_json_member_place(request->root.reader->document, request->root.value, "do"),
                    "there is no request '%s'; %s", nearest.wanted,
                    rk_suggest(nearest.best, "docs/inspecting.md lists them").text);
    return NULL;
}

/// A misspelt key would otherwise make the request another one.
static bool knows_every_key(const rk_request *request, const rk_request_kind *kind) {
    for (rk_node member = {0}; rk_node_next_member(&request->root, &member);) {
        if (!rk_is_among(member.key, kind->keys) && !rk_is_among(member.key, RK_STRINGS("do", "id"))) {
            return rk_report_error(request->report, RK_CODE_BAD_REQUEST, rk_node_key_place(&member),
                                   "'%s' takes no '%s'; docs/inspecting.md lists what it does", kind->name, member.key);
        }
    }
    return true;
}

static void carry_out(caller *from) {
    rk_request *request = &from->request;
    char *id = json_dumps(json_object_get(request->root.value, "id"), JSON_ENCODE_ANY);
    rk_text_append(&from->id, id != NULL ? id : "");
    free(id);
    const rk_request_kind *kind = find_kind(request);
    if (kind == NULL || !knows_every_key(request, kind)) {
        return;
    }
    if (kind->needs_offline && request->game->online != NULL) {
        rk_report_error(request->report, RK_CODE_BAD_REQUEST, (rk_place){0},
                        "'%s' is only for an offline game; leave the match first", kind->name);
    } else {
        kind->answer(request);
    }
}

static void begin_request(rk_inspector *inspector, caller *from, rk_game *game) {
    from->id.count = 0;
    from->answer.count = 0;
    from->problems.count = 0;
    from->report = (rk_report){.receive = note_problem, .user = from};
    from->request = (rk_request){
        .game = game, .report = &from->report, .answer = &from->answer, .last_stop = &inspector->last_stop};
}

static void take_request(caller *from, size_t size) {
    static const rk_node_codes codes = {RK_CODE_BAD_REQUEST, RK_CODE_BAD_REQUEST, RK_CODE_BAD_REQUEST,
                                        RK_CODE_BAD_REQUEST};
    rk_json_document document;
    rk_error err;
    if (rk_request_check(&from->request, rk_json_parse(&document, "request", from->unread.items, size, &err), &err)) {
        const rk_node_reader reader = {&document, &from->report, &codes, "the request"};
        from->request.root = rk_node_root(&reader);
        carry_out(from);
        from->request.root = (rk_node){0};
        rk_json_free(&document);
    }
    if (from->request.awaited == RK_AWAITS_NOTHING) {
        send_answer(from);
    }
}

/// With its end. 0 if no whole one has come. The last needs no end.
static size_t next_line_size(const caller *from) {
    const char *end = from->unread.count > 0 ? memchr(from->unread.items, '\n', from->unread.count) : NULL;
    return end != NULL ? (size_t)(end - from->unread.items) + 1 : from->has_sent_all ? from->unread.count : 0;
}

static void listen_to(rk_inspector *inspector, caller *from, rk_game *game) {
    for (size_t before = SIZE_MAX; !from->has_sent_all && next_line_size(from) == 0 && from->unread.count != before;) {
        before = from->unread.count;
        from->has_sent_all = !rk_local_read(from->socket, &from->unread);
        if (from->unread.count > MOST_REQUEST_BYTES && next_line_size(from) == 0) {
            begin_request(inspector, from, game);
            rk_report_error(&from->report, RK_CODE_BAD_REQUEST, (rk_place){0},
                            "a request has at most 1 MiB; send it in parts, each on a line");
            send_answer(from);
            from->unread.count = 0;
            from->has_sent_all = true;
        }
    }
}

/// Returns false once there is no more to do for it.
static bool serve(rk_inspector *inspector, caller *from, rk_game *game) {
    const uint64_t deadline = rk_clock_ns() + NS_FOR_ONE_CALLER;
    from->request.game = game;
    if (from->request.awaited != RK_AWAITS_NOTHING && rk_request_resume(&from->request)) {
        send_answer(from);
    }
    // Or those who have given up on a `wait` would fill every place, and nobody could ask for the pause.
    if (from->request.awaited == RK_AWAITS_PAUSE && rk_local_is_deserted(from->socket)) {
        return false;
    }
    do {
        if (!rk_local_write(from->socket, &from->unsent)) {
            return false;
        }
        listen_to(inspector, from, game);
        const size_t size = next_line_size(from);
        // One who does not read gets no further answers, so they cannot pile up.
        if (size == 0 || from->unsent.count > 0 || from->request.awaited != RK_AWAITS_NOTHING) {
            break;
        }
        if (strspn(from->unread.items, " \t\r\n") < size) {
            begin_request(inspector, from, game);
            take_request(from, size);
        }
        rk_array_remove(&from->unread, 0, size);
    } while (rk_clock_ns() < deadline);
    const bool is_owed = from->unread.count > 0 || from->request.awaited != RK_AWAITS_NOTHING;
    return rk_local_write(from->socket, &from->unsent) && (!from->has_sent_all || is_owed || from->unsent.count > 0);
}

static void hang_up(caller *gone) {
    rk_local_close(gone->socket);
    rk_array_free(&gone->unread);
    rk_array_free(&gone->unsent);
    rk_array_free(&gone->id);
    rk_array_free(&gone->answer);
    rk_array_free(&gone->problems);
    free(gone);
}

void rk_inspector_serve(rk_inspector *inspector, rk_game *game) {
    if (inspector == NULL || game->scene == NULL) {
        return;
    }
    rk_local_socket socket;
    while (inspector->callers.count < MOST_CALLERS && rk_local_accept(inspector->listener, &socket)) {
        caller *newcomer = RK_NEW(caller, 1);
        newcomer->socket = socket;
        rk_array_push(&inspector->callers, newcomer);
    }
    for (size_t i = 0; i < inspector->callers.count;) {
        if (serve(inspector, inspector->callers.items[i], game)) {
            i++;
        } else {
            hang_up(inspector->callers.items[i]);
            rk_array_remove(&inspector->callers, i, (size_t)1);
        }
    }
}

void rk_inspector_close(rk_inspector *inspector) {
    if (inspector == NULL) {
        return;
    }
    for (size_t i = 0; i < inspector->callers.count; i++) {
        hang_up(inspector->callers.items[i]);
    }
    rk_local_close(inspector->listener);
    rk_remove_tree(inspector->path, NULL);
    rk_array_free(&inspector->callers);
    rk_array_free(&inspector->last_stop);
    free(inspector->path);
    free(inspector);
}

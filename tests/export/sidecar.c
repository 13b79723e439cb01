#include "sidecar.h"

#include "base/os/clock.h"
#include "base/os/thread.h"
#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <netinet/in.h>
#include <stdatomic.h>

enum { NAP_NS = 2000000, MOST_NAPS = 15000 };

static const struct {
    const char *path, *state;
} calls[] = {{"/gameserver"}, {"/health"}, {"/ready", "Ready"}, {"/allocate", "Allocated"}, {"/shutdown", "Shutdown"}};

struct sidecar {
    struct event_base *events;
    struct evhttp *http;
    uint16_t port;
    uint32_t refusals;
    rk_thread *thread;
    const char *_Atomic state;
    atomic_uint counts[RK_COUNT(calls)], mistakes;
    atomic_bool must_stop;
};

/// RK_COUNT(calls) if there is none.
static size_t find_call(const char *path) {
    size_t at = 0;
    while (at < RK_COUNT(calls) && strcmp(calls[at].path, path) != 0) {
        at++;
    }
    return at;
}

static bool is_empty_post(struct evhttp_request *request) {
    char body[4] = {0};
    const char *type = evhttp_find_header(evhttp_request_get_input_headers(request), "Content-Type");
    evbuffer_remove(evhttp_request_get_input_buffer(request), body, sizeof body - 1);
    return evhttp_request_get_command(request) == EVHTTP_REQ_POST && strcmp(body, "{}") == 0 && type != NULL &&
           strcmp(type, "application/json") == 0;
}

static void answer(struct evhttp_request *request, void *user) {
    sidecar *self = user;
    const size_t call = find_call(evhttp_request_get_uri(request));
    if (call == RK_COUNT(calls) ||
        !(call == 0 ? evhttp_request_get_command(request) == EVHTTP_REQ_GET : is_empty_post(request))) {
        self->mistakes++;
        evhttp_send_error(request, HTTP_BADREQUEST, NULL);
        return;
    }
    if (self->refusals > 0) {
        self->refusals--;
        evhttp_send_error(request, HTTP_SERVUNAVAIL, NULL);
        return;
    }
    if (calls[call].state != NULL) {
        self->state = calls[call].state;
    }
    self->counts[call]++;
    evbuffer_add_printf(
        evhttp_request_get_output_buffer(request),
        call == 0 ? "{\"object_meta\": {\"name\": \"test\"}, \"status\": {\"state\": \"%s\"}}" : "{}%.0s", self->state);
    evhttp_send_reply(request, HTTP_OK, "OK", NULL);
}

static void serve(void *argument) {
    sidecar *self = argument;
    while (!self->must_stop) {
        event_base_loop(self->events, EVLOOP_NONBLOCK);
        rk_sleep_ns(NAP_NS);
    }
}

sidecar *sidecar_start(uint32_t refusals) {
    sidecar *self = RK_NEW(sidecar, 1);
    self->refusals = refusals;
    self->state = "Scheduled";
    self->events = event_base_new();
    self->http = evhttp_new(self->events);
    evhttp_set_gencb(self->http, answer, self);
    struct evhttp_bound_socket *bound = evhttp_bind_socket_with_handle(self->http, "127.0.0.1", 0);
    struct sockaddr_in address = {0};
    assert_non_null(bound);
    assert_int_equal(
        getsockname(evhttp_bound_socket_get_fd(bound), (struct sockaddr *)&address, &(socklen_t){sizeof address}), 0);
    self->port = ntohs(address.sin_port);
    self->thread = rk_thread_start("sidecar", serve, self);
    return self;
}

uint16_t sidecar_port(const sidecar *self) {
    return self->port;
}

void sidecar_allocate(sidecar *self) {
    self->state = "Allocated";
}

uint32_t sidecar_count(sidecar *self, const char *path) {
    assert_true(find_call(path) < RK_COUNT(calls));
    return self->counts[find_call(path)];
}

void sidecar_await(sidecar *self, const char *path, uint32_t count) {
    for (int naps = 0; sidecar_count(self, path) < count; naps++) {
        assert_true(naps < MOST_NAPS);
        rk_sleep_ns(NAP_NS);
    }
}

void sidecar_stop(sidecar *self) {
    self->must_stop = true;
    rk_thread_join(self->thread);
    evhttp_free(self->http);
    event_base_free(self->events);
    const uint32_t mistakes = self->mistakes;
    free(self);
    assert_int_equal(mistakes, 0);
}

#include "host/server/agones.h"

#include "base/os/clock.h"
#include "base/os/thread.h"
#include "host/backend_library.h"
#include "host/codes.h"
#include "net/http.h"
#include <jansson.h>
#include <stdatomic.h>

enum { TIMEOUT_MS = 1000, SHUTDOWN_TRIES = 5 };
/// Agones wants a sign of health every 5 seconds, unless it is told otherwise.
#define ROUND_NS UINT64_C(1000000000)
/// The SDK's container may start after the game's.
#define RETRY_NS UINT64_C(200000000)

struct rk_agones {
    const rk_http_client_backend *backend;
    rk_http_client *client;
    rk_logger *logger;
    uint64_t port;
    rk_thread *thread;
    rk_semaphore *wake;

    atomic_uint_fast64_t frames;
    atomic_bool is_open, has_players, is_allocated, must_stop;

    // The thread's own.
    bool is_ready, is_failing;
    uint64_t frames_vouched_for;
    rk_text answer;
};

/// `json` is NULL for a GET. Of a run of failures, the first is logged.
static bool ask(rk_agones *agones, const char *path, const char *json) {
    rk_text url = {0};
    rk_error cause = {0};
    rk_text_printf(&url, "http://localhost:%u%s", (uint32_t)agones->port, path);
    agones->answer.count = 0;
    const bool is_answered = agones->backend->ask(agones->client, url.items, json, &agones->answer, &cause);
    if (!is_answered && !agones->is_failing) {
        RK_LOG(agones->logger, RK_LOG_WARNING, "agones", "%s has failed (%s); trying again", url.items, cause.message);
    }
    agones->is_failing = !is_answered;
    rk_array_free(&url);
    return is_answered;
}

static bool announce(rk_agones *agones, const char *path, const char *news) {
    const bool is_heard = ask(agones, path, "{}");
    if (is_heard) {
        RK_LOG(agones->logger, RK_LOG_INFO, "agones", "%s", news);
    }
    return is_heard;
}

static bool has_been_allocated(rk_agones *agones) {
    if (!ask(agones, "/gameserver", NULL)) {
        return false;
    }
    json_t *server = json_loadb(rk_text_string(&agones->answer), agones->answer.count, 0, NULL);
    const char *state = json_string_value(json_object_get(json_object_get(server, "status"), "state"));
    const bool is_allocated = state != NULL && strcmp(state, "Allocated") == 0;
    if (is_allocated) {
        RK_LOG(agones->logger, RK_LOG_INFO, "agones", "the server has been allocated");
    }
    json_decref(server);
    return is_allocated;
}

static void run_round(rk_agones *agones) {
    const uint64_t frames = atomic_load(&agones->frames);
    // There are none while the first scene loads, which may take its time.
    if (frames == 0 || frames != agones->frames_vouched_for) {
        ask(agones, "/health", "{}");
        agones->frames_vouched_for = frames;
    }
    if (!agones->is_ready) {
        agones->is_ready = atomic_load(&agones->is_open) && announce(agones, "/ready", "the server is ready");
    } else if (!atomic_load(&agones->is_allocated)) {
        // Agones is free to delete a server that is only ready, or to give it to another party.
        atomic_store(&agones->is_allocated,
                     has_been_allocated(agones) ||
                         (atomic_load(&agones->has_players) &&
                          announce(agones, "/allocate", "a player has come, so the server has allocated itself")));
    }
}

static void keep_agones_told(void *argument) {
    rk_agones *agones = argument;
    while (!atomic_load(&agones->must_stop)) {
        run_round(agones);
        rk_semaphore_wait_until(agones->wake, rk_clock_ns() + (agones->is_ready ? ROUND_NS : RETRY_NS));
    }
    // One that was never ready is started again by Kubernetes, where its log can still be read.
    for (int tries = 0; agones->is_ready && tries < SHUTDOWN_TRIES; tries++) {
        if (announce(agones, "/shutdown", "the server has shut down")) {
            return;
        }
        rk_sleep_ns(RETRY_NS);
    }
}

static bool connect_and_start(rk_agones *agones, const char *port, rk_error *cause) {
    if (!rk_parse_uint(port, &agones->port) || agones->port == 0 || agones->port > UINT16_MAX) {
        return rk_fail(cause, 0, (rk_place){0}, "'%s' is not a port", port);
    }
    agones->backend = rk_backend_load_for_good("librk_backend_curl" RK_LIBRARY_ENDING, RK_HTTP_CLIENT_SYMBOL,
                                               RK_HTTP_CLIENT_FORMAT, cause);
    agones->client = agones->backend != NULL ? agones->backend->open(TIMEOUT_MS, cause) : NULL;
    agones->thread = agones->client != NULL ? rk_thread_start("agones", keep_agones_told, agones) : NULL;
    return agones->thread != NULL ||
           (agones->client != NULL && rk_fail(cause, 0, (rk_place){0}, "the system gives it no thread"));
}

rk_agones *rk_agones_start(const char *port, rk_logger *logger, rk_error *err) {
    rk_agones *agones = RK_NEW(rk_agones, 1);
    rk_error cause = {0};
    agones->logger = logger;
    agones->wake = rk_semaphore_create();
    if (connect_and_start(agones, port, &cause)) {
        return agones;
    }
    rk_fail(err, RK_CODE_NO_AGONES, (rk_place){RK_AGONES_PORT_VARIABLE},
            "the server cannot speak to Agones (%s); install libcurl, or outside Agones unset this variable",
            cause.message);
    rk_agones_stop(agones);
    return NULL;
}

void rk_agones_tell(rk_agones *agones, bool is_open, bool has_players) {
    atomic_fetch_add(&agones->frames, 1);
    atomic_store(&agones->is_open, is_open);
    if (has_players && !atomic_exchange(&agones->has_players, true)) {
        rk_semaphore_post(agones->wake);
    }
}

bool rk_agones_is_allocated(const rk_agones *agones) {
    return atomic_load(&agones->is_allocated);
}

void rk_agones_stop(rk_agones *agones) {
    if (agones == NULL) {
        return;
    }
    if (agones->thread != NULL) {
        atomic_store(&agones->must_stop, true);
        rk_semaphore_post(agones->wake);
        rk_thread_join(agones->thread);
    }
    if (agones->client != NULL) {
        agones->backend->close(agones->client);
    }
    rk_semaphore_destroy(agones->wake);
    rk_array_free(&agones->answer);
    free(agones);
}

// What a player is told of a match when the game itself says nothing.
#include "modules/ui/network.h"

#include "base/memory.h"
#include "base/unicode.h"
#include <retick/online.h>
#include <retick/sim.h>
#include <retick/ui.h>
#include <stdlib.h>

#define OPTION "net.notices"
/// A shorter wait is over before a notice could be read.
#define SECONDS_BEFORE_A_NOTICE 0.3f
#define SECONDS_FOR_A_REASON 8
/// A spectator is always a little behind.
#define USUAL_BACKLOG_MS 500
#define TITLE_SIZE 18
#define REASON_WIDTH 360

typedef struct rk_network_notices {
    uint64_t last_tick;
    float seconds_waited;
    char reason[sizeof(rk_error){0}.message];
    float reason_seconds_left;
    bool has_run_its_course;
} rk_network_notices;

static void *create_notices(rk_services *services, void *user, rk_error *err) {
    (void)services;
    (void)user;
    (void)err;
    return RK_NEW(rk_network_notices, 1);
}

static void destroy_notices(void *instance, void *user) {
    (void)user;
    free(instance);
}

static void keep_reason(void *user, const rk_online_ended *event, rk_delivery *delivery) {
    (void)delivery;
    rk_network_notices *notices = user;
    char *reason = notices->reason;
    rk_copy_plain_text(reason, sizeof notices->reason, event->reason, strlen(event->reason));
    reason[0] = (char)(reason[0] >= 'a' && reason[0] <= 'z' ? reason[0] - 'a' + 'A' : reason[0]);
    notices->reason_seconds_left = event->is_wished ? 0 : SECONDS_FOR_A_REASON;
    notices->has_run_its_course = event->code == 0;
}

static void subscribe(void *user, const rk_frame *frame) {
    (void)user;
    RK_SUBSCRIBE(RK_SERVICE(frame->services, rk_events, NULL), rk_online_ended, keep_reason,
                 .user = RK_SERVICE(frame->services, rk_network_notices, NULL), .priority = INT32_MIN);
}

/// Returns NULL if the match waits for nothing.
static const char *find_wait(const rk_game *game, const rk_online_status *status, bool has_ticked) {
    static const char *const before_play[] = {[RK_OFFLINE] = NULL,
                                              [RK_ONLINE_CONNECTING] = "Connecting",
                                              [RK_ONLINE_LOADING] = "Loading",
                                              [RK_ONLINE_WAITING] = "Waiting for players"};
    if (status->state != RK_ONLINE_PLAYING) {
        return before_play[status->state];
    }
    if (has_ticked) {
        return status->backlog > USUAL_BACKLOG_MS ? "Catching up" : NULL;
    }
    return rk_game_is_loading(game, NULL) ? "Loading" : "Waiting for the connection";
}

static void show(void *user, const rk_frame *frame) {
    (void)user;
    if (!rk_options_bool(RK_SERVICE(frame->services, rk_options, NULL), OPTION)) {
        return;
    }
    rk_ui *ui = RK_SERVICE(frame->services, rk_ui, NULL);
    rk_network_notices *notices = RK_SERVICE(frame->services, rk_network_notices, NULL);
    const rk_online_status status = rk_game_online_status(frame->game);
    const uint64_t tick = rk_sim_now(rk_game_sim(frame->game));
    const char *wait = find_wait(frame->game, &status, tick != notices->last_tick);
    notices->last_tick = tick;
    notices->seconds_waited = wait != NULL ? notices->seconds_waited + frame->unscaled_dt : 0;
    notices->reason_seconds_left = status.state == RK_OFFLINE ? notices->reason_seconds_left - frame->unscaled_dt : 0;

    if (notices->seconds_waited >= SECONDS_BEFORE_A_NOTICE &&
        rk_ui_overlay(ui, wait, .anchor = RK_ANCHOR_BOTTOM, .text_size = TITLE_SIZE)) {
        if (status.state == RK_ONLINE_LOADING) {
            rk_ui_bar(ui, status.progress, .size.y = 6);
        }
        rk_ui_end(ui);
    }
    const char *ending = notices->has_run_its_course ? "The match is over" : "Disconnected";
    if (notices->reason_seconds_left > 0 &&
        rk_ui_overlay(ui, ending, .anchor = RK_ANCHOR_BOTTOM, .text_size = TITLE_SIZE)) {
        if (!notices->has_run_its_course) {
            rk_ui_label(ui, notices->reason, .size.x = REASON_WIDTH, .text_size = TITLE_SIZE - 3, .literal = true);
        }
        rk_ui_end(ui);
    }
}

void rk_builder_add_network_notices(rk_builder *builder) {
    rk_builder_add_option(builder, &(rk_option_desc){OPTION,
                                                     RK_OPTION_BOOL,
                                                     {.boolean = true},
                                                     .help = "Shows what a match waits for, and why it has ended."});
    rk_builder_add_service(
        builder, &(rk_service_desc){"rk_network_notices", RK_LIFETIME_SINGLETON, create_notices, destroy_notices});
    rk_builder_add_hook(builder,
                        &(rk_hook_desc){.name = "rk_network_reasons", .phase = RK_PHASE_GAME_START, .run = subscribe});
    rk_builder_add_hook(
        builder, &(rk_hook_desc){.name = "rk_network_notices", .phase = RK_PHASE_PUBLISH, .order = -3, .run = show});
}

#include "toy.h"

RK_SYSTEM(with = Clerk)
static void count(Tally *tally, const Plan *plan, rk_rng *rng, const rk_tick *tick) {
    tally->ticks++;
    tally->dt = tick->dt;
    tally->dice += rk_rng_bits(rng) % 6 + plan->bonus;
    tally->held_ticks += rk_button_held(tick, 0, ACTION_JUMP);
    if (rk_button_pressed(tick, 0, ACTION_JUMP)) {
        tally->presses++;
        tally->pressed_at = tick->number;
    }
    if (rk_button_released(tick, 0, ACTION_JUMP)) {
        tally->released_at = tick->number;
    }
}

RK_SYSTEM(with = Clerk, after = count)
static void follow_plan(const Tally *tally, const Plan *plan, rk_commands *commands) {
    if (tally->ticks == plan->slow_room_at || plan->always_asks_for_slow_room) {
        rk_request_named_scene(commands, "room", RK_STRINGS("id=slow", "gate=shut"));
    }
    if (tally->ticks == plan->other_room_at) {
        rk_request_named_scene(commands, "room", RK_STRINGS("id=other", "gate=shut"));
    }
    if (plan->always_asks_for_broken_room) {
        rk_request_named_scene(commands, "room", RK_STRINGS("id=broken", "fail=load"));
    }
    if (tally->ticks == plan->document_at) {
        rk_request_scene(commands, ASSET_MAIN_SCENE);
    }
    if (tally->ticks == plan->spawn_at) {
        rk_spawn(commands, RK_VALUE(Newborn));
    }
    if (tally->ticks == plan->quit_at) {
        rk_request_quit(commands, 7);
    }
}

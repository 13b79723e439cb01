#include "probes.h"

RK_SYSTEM()
static void witness(Witness *seen, const rk_tick *tick) {
    seen->runs++;
    seen->last_tick = tick->number;
    seen->dt = tick->dt;
    seen->presses += rk_button_pressed(tick, 0, ACTION_FIRE);
    seen->releases += rk_button_released(tick, 0, ACTION_FIRE);
    seen->held_ticks += rk_button_held(tick, 0, ACTION_FIRE);
    seen->held_ticks += rk_button_held(tick, 7, ACTION_FIRE);
    seen->axis = rk_axis_value(tick, 0, ACTION_STEER);
}

RK_SYSTEM(every = 8)
static void witness_slowly(SlowWitness *seen, const rk_tick *tick) {
    seen->runs++;
    seen->dt = tick->dt;
    seen->presses += rk_button_pressed(tick, 0, ACTION_FIRE);
}

RK_SYSTEM()
static void roll_first(Dice *dice, rk_rng *rng) {
    dice->first = rk_rng_bits(rng);
}

RK_SYSTEM()
static void roll_second(Dice *dice, rk_rng *rng) {
    dice->second = rk_rng_bits(rng);
}

RK_SYSTEM()
static void talk(const Talker *talker, const rk_tick *tick) {
    if (tick->number == 3 || rk_button_pressed(tick, 0, ACTION_FIRE)) {
        rk_log(tick, "health %d", talker->health);
    }
    rk_assert(tick, tick->number != 5 || talker->health > 0, "it is %d", talker->health);
}

RK_SYSTEM()
static void calculate(Arithmetic *numbers) {
    numbers->sum = numbers->one + numbers->tiny;
    numbers->denormal = numbers->tiny * 1e-10f;
}

RK_SYSTEM()
static void vandalise(const Vandal *vandal, rk_entity entity, rk_commands *commands) {
    const rk_type *const types[] = {RK_TYPE(Vandal), RK_TYPE(Totals)};
    rk_add(commands, entity, (rk_value){types[vandal->victim & 1], NULL});
    rk_add(commands, entity, RK_VALUE(Dice));
}

RK_SYSTEM(sum = Totals.grams, max = Totals.tallest)
static void weigh(const Weight *weight, Totals *totals) {
    totals->grams += weight->grams;
    totals->tallest = rk_max(totals->tallest, weight->height);
}

// Parallel and serial by turns. Serial systems start first within a stage, so each handover needs a stage of its own.
RK_SYSTEM(order = 1)
static void step(Runner *runner) {
    runner->steps++;
}

RK_SYSTEM(order = 2)
static void post_steps(const Runner *runner, Scoreboard *board) {
    board->steps += runner->steps;
}

RK_SYSTEM(order = 3)
static void read_board(Spectator *spectator, const Scoreboard *board) {
    spectator->steps_seen = board->steps;
}

RK_SYSTEM(order = 4, with = Runner)
static void wipe_board(Scoreboard *board) {
    board->steps = 0;
}

RK_SYSTEM()
static void crack(Fragile *fragile, const rk_tick *tick) {
    fragile->runs++;
    if (rk_button_held(tick, 0, ACTION_FIRE)) {
        rk_system_fail(tick, "cracked");
    }
}

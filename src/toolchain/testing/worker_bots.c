// Bots that tell of each move, or make only those of a list.
#include "sim/bots.h"
#include "sim/sim.h"
#include "toolchain/testing/worker.h"
#include <stdio.h>

enum { USUAL_SECONDS = 60, MOST_USUAL_BOTS = 4 };

typedef struct troupe {
    rk_worker *worker;
    rk_text moves;
    size_t next_move;
    rk_command_log commands;
} troupe;

static void think_of_commands(troupe *bots, const rk_sim *sim, uint32_t player, uint64_t age) {
    rk_command_log_forget_from(&bots->commands, 0);
    rk_bot_send_commands(sim, age, player, &bots->commands);
}

static void make_move(troupe *bots, rk_sim *sim, rk_bot_move move) {
    const uint32_t player = (uint32_t)move.player;
    if (move.action != RK_MOVE_COMMANDS) {
        rk_sim_set_input(sim, (rk_input_change){sim->now, (uint8_t)player, (uint8_t)move.action, (int16_t)move.level},
                         NULL);
        return;
    }
    think_of_commands(bots, sim, player, (uint64_t)move.level);
    for (size_t i = 0; i < bots->commands.entries.count; i++) {
        if (rk_command_log_count(&sim->commands, sim->now, player, RK_ENTRY_COMMAND) < RK_MAX_COMMANDS_PER_TICK) {
            rk_command_log_copy(&sim->commands, &bots->commands, &bots->commands.entries.items[i], sim->now);
        }
    }
}

static void tell_and_make_move(troupe *bots, rk_sim *sim, rk_bot_move move) {
    char text[96];
    (void)snprintf(text, sizeof text, "%lld %lld %lld %lld", (long long)move.age, (long long)move.player,
                   (long long)move.action, (long long)move.level);
    rk_worker_note(RK_NOTE_MOVE, text);
    make_move(bots, sim, move);
}

/// The same moves as `rk_bot_play` makes, so that `retick run --bots` repeats the run.
static void play_freely(troupe *bots, rk_sim *sim, uint32_t player, uint64_t age) {
    int16_t levels[RK_MAX_ACTIONS] = {0};
    rk_bot_choose(sim, age, player, levels);
    for (uint32_t action = 0; action < sim->desc.action_count; action++) {
        if (levels[action] != rk_sim_input(sim, player, action)) {
            tell_and_make_move(bots, sim, (rk_bot_move){(int64_t)age, player, action, levels[action]});
        }
    }
    think_of_commands(bots, sim, player, age);
    if (bots->commands.entries.count > 0) {
        tell_and_make_move(bots, sim, (rk_bot_move){(int64_t)age, player, RK_MOVE_COMMANDS, (int64_t)age});
    }
}

static void play_list(troupe *bots, rk_sim *sim, uint32_t player, uint64_t age) {
    for (size_t i = bots->next_move; i < bots->moves.count / sizeof(rk_bot_move); i++) {
        rk_bot_move move;
        memcpy(&move, bots->moves.items + i * sizeof move, sizeof move);
        if ((uint64_t)move.age > age) {
            return;
        }
        if ((uint64_t)move.age < age) {
            bots->next_move = i + 1;
        } else if (move.player == player) {
            make_move(bots, sim, move);
        }
    }
}

static void play(void *user, rk_sim *sim, uint32_t player, uint64_t age) {
    troupe *bots = user;
    (bots->worker->moves != NULL ? play_list : play_freely)(bots, sim, player, age);
}

/// By age, since a game that keeps rewinding might never reach a tick.
static void end_when_time_is_up(void *user, const rk_frame *frame) {
    const rk_worker *worker = user;
    if (worker->steps >= worker->ticks || frame->number > worker->ticks + 1000) {
        rk_game_quit(frame->game, RK_STATUS_OK);
    }
}

void rk_worker_run_bots(rk_worker *worker) {
    troupe bots = {.worker = worker};
    rk_error err;
    if (worker->moves != NULL && !rk_read_file(worker->moves, &bots.moves, &err)) {
        rk_report_add(&worker->report, &err);
        return;
    }
    rk_builder_add_hook(worker->builder,
                        &(rk_hook_desc){"rk_end_bots", RK_PHASE_PUBLISH, .run = end_when_time_is_up, .user = worker});
    const rk_session_desc session = {.has_bots = true, .play_bot = play, .bot_user = &bots};
    if (rk_worker_assemble(worker, worker->seed, (uint32_t)worker->bots, session)) {
        rk_game *game = worker->game;
        const uint32_t seats = game->session.seating.seat_count;
        if (worker->bots == 0) {
            game->desc.player_count = seats < MOST_USUAL_BOTS ? seats : MOST_USUAL_BOTS;
            rk_session_seat_players(game);
        }
        worker->ticks = worker->ticks != 0 ? worker->ticks : (uint64_t)game->settings.tick_rate * USUAL_SECONDS;
        game->session.desc.has_tick_limit = true;
        game->session.desc.tick_limit = worker->ticks;
        if (rk_game_start(game, rk_worker_usual_scene(worker))) {
            rk_worker_play_out(worker);
        }
    }
    rk_command_log_free(&bots.commands);
    rk_array_free(&bots.moves);
}

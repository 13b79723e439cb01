#include "runtime/session.h"

#include "base/numbers.h"
#include "runtime/codes.h"
#include "runtime/game.h"
#include "runtime/scene_instance.h"
#include "sim/bots.h"
#include "sim/sim.h"

static void log_message(void *user, const rk_message *message) {
    rk_game *game = user;
    const rk_log_level level = message->kind == RK_MESSAGE_INFO      ? RK_LOG_INFO
                               : message->kind == RK_MESSAGE_WARNING ? RK_LOG_WARNING
                                                                     : RK_LOG_ERROR;
    // One failure of a system is its own business. Being disabled for three is the game's.
    game->session.failure_count += level == RK_LOG_ERROR && message->kind != RK_MESSAGE_FAILURE;
    if (!rk_logger_wants(game->logger, level, "tick")) {
        return;
    }
    rk_text file = {0};
    rk_text line = {0};
    rk_builder_locate(game->parts, message->place.file, &file);
    rk_message located = *message;
    located.place.file = rk_text_string(&file);
    rk_message_describe(&line, game->frame.world, &located);
    rk_logger_write(game->logger, level, "tick", "%s", line.items);
    rk_array_free(&line);
    rk_array_free(&file);
}

static rk_history_desc choose_history(const rk_history_settings *wanted, uint32_t sync_depth, uint32_t rate) {
    const uint32_t rollback_ticks = (uint32_t)(((uint64_t)wanted->rollback_ms * rate + 999) / 1000);
    const uint32_t least_ticks = sync_depth > 0 ? sync_depth : 1;
    return (rk_history_desc){
        .off = sync_depth == 0 && !wanted->enabled,
        .checkpoint_interval = wanted->checkpoint_interval,
        .rollback_ticks = rollback_ticks > least_ticks ? rollback_ticks : least_ticks,
        .rewind_ticks = rk_history_rewind_ticks(wanted, rate),
    };
}

void rk_session_seat_players(rk_game *game) {
    if (game->session.desc.replay != NULL) {
        const rk_terms *terms = &game->session.desc.replay->segments.items[0]->terms;
        game->session.seating = (rk_seating){terms->player_count, terms->empty_seats, 0, UINT64_MAX};
        return;
    }
    const uint32_t starting = game->desc.player_count != 0 ? game->desc.player_count : game->settings.local_players;
    const uint32_t seats = starting > game->settings.seats ? starting : game->settings.seats;
    rk_session_reseat(game, &(rk_seating){seats, seats - starting, starting, UINT64_MAX});
}

uint32_t rk_seating_local_number(const rk_seating *seating, uint32_t player) {
    const uint64_t bit = rk_player_bit(player);
    return (seating->own_seats & bit) != 0 ? rk_player_count(seating->own_seats & (bit - 1)) : RK_MAX_PLAYERS;
}

uint32_t rk_seating_player(const rk_seating *seating, uint32_t local_number) {
    RK_EACH_PLAYER_IN(player, seating->own_seats) {
        if (local_number-- == 0) {
            return player;
        }
    }
    return RK_MAX_PLAYERS;
}

void rk_session_reseat(rk_game *game, const rk_seating *seating) {
    rk_session_state *session = &game->session;
    rk_local_players local = {0};
    for (uint32_t number = 0; number < seating->starting_players; number++) {
        local.wanted |= rk_player_bit(rk_seating_player(seating, number));
    }
    local.managed = local.wanted;
    const rk_command_log *data = &session->local_players.join_data;
    for (size_t i = 0; i < data->entries.count; i++) {
        rk_log_entry entry = data->entries.items[i];
        entry.player = rk_seating_player(seating, rk_seating_local_number(&session->seating, entry.player));
        if (entry.player < seating->seat_count) {
            rk_command_log_copy(&local.join_data, data, &entry, 0);
        }
    }
    rk_local_players_free(&session->local_players);
    session->local_players = local;
    session->seating = *seating;
    // Whoever took a player's input would give it back under a number that is no longer theirs.
    for (size_t i = 0; i < RK_MAX_KEYBOARD_PLAYERS; i++) {
        game->input.players[i].takers = 0;
    }
}

rk_sim_desc rk_session_sim_desc(rk_game *game) {
    const rk_session_desc *session = &game->session.desc;
    const rk_engine_settings *settings = &game->settings;
    rk_sim_desc desc = {
        .modules = game->parts->modules.items,
        .tick_rate = settings->tick_rate,
        .seed = game->desc.seed,
        .player_count = game->session.seating.seat_count,
        .empty_seats = game->session.seating.empty_seats,
        .actions = game->parts->project.actions,
        .action_count = game->parts->project.action_count,
        .on_message = log_message,
        .user = game,
        .history = choose_history(&settings->history, session->sync_test.depth, settings->tick_rate),
        .thread_count = settings->threads,
        .no_simd = session->no_simd,
        .draws_debug = settings->draws_debug,
        // A sync test is looking for trouble, so it uses the workers even where they do not pay.
        .always_parallel = (session->always_parallel || session->sync_test.chaos) && settings->threads > 1,
    };
    const rk_terms *terms = game->timeline.entering;
    if (terms != NULL) {
        desc.seed = terms->seed;
        desc.player_count = terms->player_count;
        desc.empty_seats = terms->empty_seats;
    }
    rk_online_adjust_sim(game, &desc);
    return desc;
}

void rk_session_end_if_time_is_up(rk_game *game) {
    const rk_session_desc *session = &game->session.desc;
    const bool is_at_limit = session->has_tick_limit && rk_sim_now(game->scene->sim) >= session->tick_limit &&
                             !rk_timeline_is_about_to_rewind(game);
    const bool is_played_out = rk_timeline_is_played_out(game);
    const bool is_followed = game->timeline.was_sought && (game->clock.is_paused || !game->desc.waits_for_scenes);
    if (is_played_out && (is_followed || session->pauses_at_end)) {
        rk_game_set_paused(game, true);
    } else if (is_at_limit || is_played_out) {
        rk_game_quit(game, RK_STATUS_OK);
    }
}

bool rk_session_sample(rk_game *game, uint64_t tick, uint32_t player, int16_t *levels) {
    // The source is frame-side code, whatever it does: a replay does not call it.
    const bool was_guarded = rk_game_guard_world(game, true);
    game->input_source->sample(game->input_source, tick, player, levels);
    rk_game_guard_world(game, was_guarded);
    for (uint32_t action = 0; action < game->parts->project.action_count; action++) {
        rk_error err;
        if (!rk_sim_check_input(game->scene->sim,
                                (rk_input_change){tick, (uint8_t)player, (uint8_t)action, levels[action]}, &err)) {
            return rk_game_fail(game, RK_STATUS_BAD_INPUT, &err);
        }
    }
    return true;
}

static void sample_inputs(rk_game *game, rk_sim *sim, uint32_t player) {
    const uint32_t action_count = game->parts->project.action_count;
    int16_t levels[RK_MAX_ACTIONS];
    for (uint32_t action = 0; action < action_count; action++) {
        levels[action] = rk_sim_input(sim, player, action);
    }
    const bool is_sound = rk_session_sample(game, sim->now, player, levels);
    for (uint32_t action = 0; is_sound && action < action_count; action++) {
        if (levels[action] != rk_sim_input(sim, player, action)) {
            rk_input_log_put(&sim->inputs,
                             (rk_input_change){sim->now, (uint8_t)player, (uint8_t)action, levels[action]});
        }
    }
}

static void log_inputs(rk_game *game, rk_sim *sim) {
    for (uint32_t player = 0; player < game->session.seating.seat_count; player++) {
        if (!rk_local_players_seat(&game->session.local_players, sim, player)) {
            continue;
        }
        if (game->session.desc.play_bot != NULL) {
            game->session.desc.play_bot(game->session.desc.bot_user, sim, player, rk_timeline_age(game));
        } else if (game->session.desc.has_bots) {
            rk_bot_play(sim, player, rk_timeline_age(game));
        } else {
            sample_inputs(game, sim, player);
        }
        rk_local_players_send(&game->session.local_players, sim, player);
    }
}

static void confirm(const rk_session_desc *session, rk_sim *sim) {
    const uint32_t lag =
        session->sync_test.depth > session->confirmation_lag ? session->sync_test.depth : session->confirmation_lag;
    rk_sim_confirm(sim, rk_sim_now(sim) > lag ? rk_sim_now(sim) - lag : 0);
}

static void run_sync_test(rk_game *game) {
    rk_sync_test test = game->session.desc.sync_test;
    // Running ticks again would not repeat an edit or a rewind among them.
    test.depth = (uint32_t)rk_earlier(test.depth, rk_timeline_steady_ticks(game));
    rk_error err;
    if (test.depth > 0 && !rk_sync_test_run(test, game->scene->sim, &err)) {
        rk_builder_locate_problem(game->parts, &err);
        rk_game_fail(game, RK_STATUS_NOT_DETERMINISTIC, &err);
    }
}

void rk_session_tick(rk_game *game) {
    if (game->session.watcher != NULL && rk_watcher_before_step(game)) {
        return;
    }
    const bool is_live = !game->timeline.is_playing_back;
    if (is_live) {
        rk_timeline_catch_up(game);
        log_inputs(game, game->scene->sim);
        rk_timeline_tick(game);
    } else if (!rk_timeline_is_played_out(game)) {
        rk_timeline_play_step(game);
    }
    if (game->session.desc.sync_test.depth > 0) {
        run_sync_test(game);
    }
    confirm(&game->session.desc, game->scene->sim);
    if (game->session.watcher != NULL) {
        rk_watcher_after_step(game);
    }
    if (is_live && !rk_game_is_over(game)) {
        rk_timeline_follow_rewind_request(game);
    }
    rk_session_end_if_time_is_up(game);
}

static void run_effect_hooks(void *user, rk_effect_news news, rk_value value, const rk_effect *effect) {
    static const rk_phase phases[] = {[RK_EFFECT_DELIVERED] = RK_PHASE_EFFECT,
                                      [RK_EFFECT_CONFIRMED] = RK_PHASE_EFFECT_CONFIRMED,
                                      [RK_EFFECT_CANCELLED] = RK_PHASE_EFFECT_CANCELLED};
    const rk_profile_change *change = rk_profile_change_in(value);
    if (change == NULL) {
        rk_frame_systems_run_on_effect(user, phases[news], value, effect);
    } else if (news == RK_EFFECT_CONFIRMED) {
        rk_profiles_take_change(user, change);
    }
}

void rk_session_deliver_effects(rk_game *game, bool is_last) {
    if (is_last) {
        rk_effects_finish(game->scene->sim, run_effect_hooks, game);
    } else {
        rk_sim_collect_effects(game->scene->sim, run_effect_hooks, game);
    }
}

void rk_session_hand_over(rk_game *game, rk_scene *next, bool goes_on) {
    if (!goes_on) {
        next->sim->effects.last_id = game->scene->sim->effects.last_id;
        return;
    }
    rk_timeline_catch_up(game);
    rk_carried carried = {0};
    // A keyframe has what was carried into it already.
    rk_sim_take_over(next->sim, game->scene->sim, next->stand_in == NULL ? &carried : NULL);
    rk_local_players_follow(&game->session.local_players, &carried, rk_scene_world(next));
    rk_carried_free(&carried);
}

void rk_session_finish(rk_game *game) {
    if (game->session.watcher != NULL) {
        rk_watcher_finish(game);
    }
    if (game->session.failure_count > 0) {
        rk_error err;
        rk_fail(&err, RK_CODE_TICKS_FAILED, (rk_place){0},
                "assertions, commands or systems failed in ticks, %llu in all; each is logged above with its line",
                (unsigned long long)game->session.failure_count);
        rk_game_fail(game, RK_STATUS_BAD_INPUT, &err);
    }
    rk_timeline_finish(game);
}

// What the authority needs of the host's own game: hashes, states, and the choice of scenes.
#include "runtime/online/online.h"

#include "net/codes.h"
#include "net/farewells.h"

static void log_comer(rk_logger *logger, const rk_comer_note *note) {
    rk_text line = {0};
    rk_text_append_json_string(&line, note->name);
    const char *before = " (player ";
    RK_EACH_PLAYER_IN(player, note->seats) {
        rk_text_printf(&line, "%s%u", before, player);
        before = ", ";
    }
    static const char *const verbs[] = {[RK_COMER_CAME] = "has come",
                                        [RK_COMER_REFUSED] = "is refused: ",
                                        [RK_COMER_LEFT] = "has left",
                                        [RK_COMER_VANISHED] = "has lost the connection",
                                        [RK_COMER_DISMISSED] = "is dismissed: "};
    RK_LOG(logger, RK_LOG_INFO, "net", "%s%s %s%s", line.items, note->seats != 0 ? ")" : "", verbs[note->news],
           rk_farewell_summary(note->reason));
    rk_array_free(&line);
}

static void exchange_news(rk_online *online) {
    rk_authority *authority = &online->match->authority;
    rk_mutex_lock(online->match->lock);
    authority->host_is_ready = online->is_in_match;
    authority->host_settled = online->settled;
    if (online->marks[rk_mark_slot(online->settled)].tick == online->settled) {
        authority->mark = online->marks[rk_mark_slot(online->settled)];
    }
    rk_comer_notes notes = authority->notes;
    authority->notes = (rk_comer_notes){0};
    rk_mutex_unlock(online->match->lock);
    for (size_t i = 0; i < notes.count; i++) {
        log_comer(online->game->logger, &notes.items[i]);
    }
    rk_array_free(&notes);
}

static rk_shared_state *save_state(rk_online *online, uint64_t tick) {
    rk_sim *sim = rk_online_sim(online);
    const uint64_t now = sim->now;
    if (!rk_sim_look_back(sim, tick)) {
        return NULL;
    }
    rk_shared_state *state = RK_NEW(rk_shared_state, 1);
    rk_snapshot_write(sim->world->state, rk_sim_snapshot_header(sim), &state->bytes);
    state->header = (rk_state_header){online->scene, {tick, rk_sim_hash(sim)}, state->bytes.count};
    state->references = 1;
    rk_sim_look_ahead(sim, now);
    return state;
}

static uint64_t tick_to_give(const rk_online *online, uint64_t wish) {
    const bool is_kept = wish > online->scene.tick && wish < online->settled &&
                         rk_history_find(&rk_online_sim(online)->history, wish) != NULL;
    return is_kept ? wish : online->settled;
}

/// One in a frame, for all who can use it.
static void give_state(rk_online *online) {
    rk_match *match = online->match;
    uint32_t peer = 0;
    uint64_t wish = 0;
    rk_mutex_lock(match->lock);
    const bool is_wanted = rk_authority_next_wish(&match->authority, &peer, &wish);
    rk_mutex_unlock(match->lock);
    rk_shared_state *state = is_wanted ? save_state(online, tick_to_give(online, wish)) : NULL;
    if (state == NULL) {
        return;
    }
    rk_mutex_lock(match->lock);
    while (rk_authority_next_wish(&match->authority, &peer, &wish) &&
           tick_to_give(online, wish) == state->header.mark.tick) {
        rk_authority_give_state(&match->authority, peer, state);
    }
    rk_shared_state_release(state);
    rk_mutex_unlock(match->lock);
}

static void lead_to_next_scene(rk_online *online) {
    rk_game *game = online->game;
    rk_scene_changes_wait(game);
    const rk_scene *next = game->changes.next;
    rk_scene_order order = {0};
    if (next != NULL && !rk_scene_order_set(&order, &next->request)) {
        rk_report_error(
            game->report, RK_CODE_MATCH_SCENE, (rk_place){0},
            "the scene's name and parameters take over %d bytes, or are not plain UTF-8; shorten or mend them",
            RK_SCENE_TEXT_SIZE);
        rk_scene_changes_expect(game, NULL);
        return;
    }
    const uint64_t key = next != NULL ? rk_scene_request_hash(&next->request) : 0;
    online->has_ordered_switch = next != NULL && rk_scene_changes_can_switch(game);
    rk_mutex_lock(online->match->lock);
    if (online->has_ordered_switch) {
        order.content_hash = next->content_hash;
        rk_authority_switch(&online->match->authority, &order);
    } else if (key != online->announced) {
        rk_authority_announce(&online->match->authority, &order);
    }
    rk_mutex_unlock(online->match->lock);
    online->announced = key;
}

void rk_online_serve(rk_online *online) {
    exchange_news(online);
    if (online->is_in_match) {
        give_state(online);
    }
    if (online->is_in_match && !online->has_ordered_switch) {
        lead_to_next_scene(online);
    }
}

// The rules: who takes part, and how rounds and the match are won.
#include "arena.h"

#define STARTING_RADIUS 205

/// Returns whether the contenders have changed.
static bool choose_contenders(Match *match, const rk_tick *tick) {
    const uint32_t players = rk_players_present(tick);
    uint32_t bots = match->is_exhibition ? PLACES : match->bots == 0 && players < 2 ? 2 - players : match->bots;
    bool has_changed = false;
    for (uint32_t place = 0; place < PLACES; place++) {
        const bool has_player = rk_player_is_present(tick, place);
        const bool has_bot = !has_player && bots > 0;
        bots -= has_bot;
        has_changed |= match->contenders[place].is_in != (has_player || has_bot);
        match->contenders[place].is_in = has_player || has_bot;
        match->contenders[place].score = 0;
    }
    return has_changed;
}

/// Whoever has joined since the last round is in this one. A bot stands in for whoever has left.
static void line_up(Match *match, const rk_tick *tick, rk_commands *commands) {
    uint32_t count = 0;
    for (uint32_t place = 0; place < PLACES; place++) {
        match->contenders[place].is_in |= rk_player_is_present(tick, place);
        count += match->contenders[place].is_in;
    }
    float facing = 0;
    for (uint32_t place = 0; place < PLACES; place++) {
        Contender *contender = &match->contenders[place];
        rk_despawn(commands, contender->penguin);
        if (contender->is_in) {
            const rk_vec2 start = rk_vec2_scale(rk_vec2_from_angle(facing), -STARTING_RADIUS);
            contender->penguin =
                rk_instantiate(commands, ASSET_PENGUIN_PREFAB, start, RK_VALUE(Penguin, .place = place),
                               RK_VALUE(rk_transform, .rotation = facing));
            facing += 2 * RK_PI / (float)count;
        }
    }
}

static void count_down(Referee *referee, Match *match, rk_commands *commands) {
    if (RK_SECONDS_IN_STATE(&match->phase) < (float)referee->beeps) {
        return;
    }
    const bool is_last = referee->beeps++ == COUNTDOWN_SECONDS;
    if (!match->is_exhibition) {
        rk_emit(commands, RK_VALUE(rk_sound, .sound = ASSET_SOUNDS_BEEP_WAV, .pitch = is_last ? 2 : 1));
    }
    if (is_last || match->is_exhibition) {
        RK_GO(&match->phase, BRAWL);
    }
}

static void award_round(Match *match, const rk_tick *tick, rk_commands *commands) {
    const rk_entity survivor = RK_FIRST(tick, Penguin);
    match->winner = rk_entity_is_none(survivor) ? PLACES : RK_MUST_GET(tick, survivor, Penguin)->place;
    if (match->winner < PLACES && !match->is_exhibition) {
        match->contenders[match->winner].score++;
        rk_assert(tick, match->contenders[match->winner].score <= match->winning_score, "the match should be over");
        rk_emit(commands, RK_VALUE(rk_sound, .sound = ASSET_SOUNDS_FANFARE_WAV, .priority = 1));
        rk_slow_world(commands, 0.3f, 0.7f);
    }
}

static bool is_decided(const Match *match) {
    return match->winner < PLACES && match->contenders[match->winner].score >= match->winning_score;
}

RK_ON(tick)
void run_match(Referee *self, Match *match, const rk_tick *tick, rk_commands *commands, rk_rng *rng) {
    RK_STATES(&match->phase) {
        RK_ENTER(GATHERING) {
            match->round = 0;
            lay_out_rink(0, tick, commands, rng);
            choose_contenders(match, tick);
            line_up(match, tick, commands);
        }
        RK_DURING(GATHERING) {
            if (choose_contenders(match, tick)) {
                line_up(match, tick, commands);
            }
            if (match->is_exhibition) {
                RK_GO(&match->phase, COUNTDOWN);
            }
        }
        RK_ENTER(COUNTDOWN) {
            self->beeps = 0;
        }
        RK_DURING(COUNTDOWN) {
            if (self->beeps == 0) {
                lay_out_rink(match->round++, tick, commands, rng);
                line_up(match, tick, commands);
            }
            count_down(self, match, commands);
        }
        RK_DURING(BRAWL) {
            if (RK_COUNT_OF(tick, Penguin) <= 1) {
                award_round(match, tick, commands);
                RK_GO(&match->phase, ROUND_OVER);
            }
        }
        RK_DURING(ROUND_OVER) {
            if (RK_SECONDS_IN_STATE(&match->phase) >= 2) {
                RK_GO(&match->phase, is_decided(match) ? MATCH_OVER : COUNTDOWN);
            }
        }
        RK_ENTER(MATCH_OVER) {
            rk_emit(commands, RK_VALUE(rk_sound, .sound = ASSET_SOUNDS_FANFARE_WAV, .pitch = 1.335f, .priority = 1));
        }
        RK_DURING(MATCH_OVER) {
            if (RK_SECONDS_IN_STATE(&match->phase) >= 4) {
                RK_GO(&match->phase, GATHERING);
            }
        }
    }
}

RK_ON(command)
void set_rules(Referee *self, Match *match, const SetRules *rules) {
    if (match->phase.state == GATHERING) {
        match->bots = rules->bots;
        match->winning_score = rules->winning_score;
    }
}

RK_ON(command)
void begin(Referee *self, Match *match, const Begin *command, const rk_tick *tick) {
    if (match->phase.state == GATHERING) {
        choose_contenders(match, tick);
        RK_GO(&match->phase, COUNTDOWN);
    }
}

// A dash beats a slide, a brace beats a dash, and whoever has just done either is out of breath.
#include "arena.h"

enum { EARLY_PRESS_MS = 120 };
#define THRUST 560.0f
#define DASH_SPEED 480.0f
#define SHOVE_SPEED 270.0f
#define SPEED_FOR_A_BRUISE 55.0f

/// From a dashing penguin to the one that it has hit, and back if that one is braced.
RK_TICK_EVENT(Shove) {
    rk_entity from;
    rk_vec2 direction;
};

RK_ON(added)
void dress(Penguin *self, rk_sprite *sprite) {
    sprite->source.y = (uint16_t)(self->place * PENGUIN_CELL);
}

RK_ON(tick, before = act)
void obey_player(Penguin *self, Intent *intent, const Match *match, const rk_tick *tick) {
    const uint32_t player = self->place;
    if (match->is_exhibition || !rk_player_is_present(tick, player)) {
        return;
    }
    const rk_vec2 stick = {rk_axis_value(tick, player, ACTION_MOVE_X), rk_axis_value(tick, player, ACTION_MOVE_Y)};
    const bool is_ready = self->stance.state == SLIDING && rk_cooldown_is_ready(&self->breath);
    intent->stick = rk_vec2_limit_length(stick, 1);
    intent->dashes = is_ready && rk_button_take(tick, player, ACTION_DASH, EARLY_PRESS_MS, &self->dash_press);
    intent->braces = is_ready && rk_button_take(tick, player, ACTION_BRACE, EARLY_PRESS_MS, &self->brace_press);
}

static void slide(Penguin *self, rk_body *body, float facing, const Intent *intent, const rk_tick *tick) {
    const bool leans = rk_vec2_length(intent->stick) > 0.2f;
    rk_body_add_force(body, tick, rk_vec2_scale(intent->stick, THRUST));
    body->spin = leans ? 16 * rk_wrap_angle(rk_vec2_angle(intent->stick) - facing) : 0;
    if ((intent->dashes || intent->braces) && rk_cooldown_try(&self->breath, 1.1f)) {
        RK_GO(&self->stance, intent->dashes ? DASHING : BRACING);
    }
}

RK_ON(tick)
void act(Penguin *self, rk_body *body, rk_sprite *sprite, const rk_transform *transform, const Intent *intent,
         const Match *match, const rk_tick *tick, rk_commands *commands) {
    static const float seconds_in[] = {[SLIDING] = RK_FOREVER, [DASHING] = 0.28f, [BRACING] = 0.5f, [DAZED] = 0.4f};
    RK_STATES(&self->stance) {
        RK_DURING(SLIDING) {
            if (match->phase.state == BRAWL) {
                slide(self, body, transform->rotation, intent, tick);
            }
        }
        RK_ENTER(DASHING) {
            const bool leans = rk_vec2_length(intent->stick) > 0.2f;
            const float heading = leans ? rk_vec2_angle(intent->stick) : transform->rotation;
            body->velocity = rk_vec2_scale(rk_vec2_from_angle(heading), DASH_SPEED);
            rk_play_sound(commands, ASSET_SOUNDS_DASH_WAV, transform->position);
        }
        RK_DURING(DASHING) {
            body->spin = 30 * rk_wrap_angle(rk_vec2_angle(body->velocity) - transform->rotation);
        }
        RK_EXIT(DASHING) {
            body->velocity = rk_vec2_scale(body->velocity, self->stance.state == DAZED ? 1 : 0.6f);
        }
        RK_DURING(BRACING) {
            body->velocity = rk_vec2_move_toward(body->velocity, (rk_vec2){0, 0}, 4000 * tick->dt);
            body->spin = 0;
        }
        RK_ENTER(DAZED) {
            body->spin = 16;
        }
    }
    if (RK_SECONDS_IN_STATE(&self->stance) >= seconds_in[self->stance.state]) {
        RK_GO(&self->stance, SLIDING);
    }
    if (match->phase.state > BRAWL) {
        // The winner twirls on the spot.
        body->damping = 10;
        body->spin = 7;
    }
    sprite->source.x = (uint16_t)(self->stance.state * PENGUIN_CELL);
}

RK_ON(event)
void collide(Penguin *self, const rk_contact_enter *contact, rk_entity entity, const rk_tick *tick,
             rk_commands *commands) {
    if (self->stance.state == DASHING && RK_HAS(tick, contact->other, Penguin)) {
        RK_GO(&self->stance, SLIDING);
        rk_send(commands, contact->other,
                RK_VALUE(Shove, .from = entity, .direction = rk_vec2_negate(contact->normal)));
        rk_emit(commands, RK_VALUE(Whack, .at = contact->point));
    } else if (contact->speed > 70) {
        const bool is_springy = RK_MUST_GET(tick, contact->other_collider, rk_collider)->restitution > 1;
        rk_play_sound(commands, is_springy ? ASSET_SOUNDS_BOING_WAV : ASSET_SOUNDS_THUD_WAV, contact->point);
    }
}

RK_ON(event)
void be_shoved(Penguin *self, rk_body *body, const Shove *shove, const Match *match, rk_entity entity,
               rk_commands *commands) {
    if (self->stance.state == BRACING) {
        body->velocity = (rk_vec2){0, 0};
        rk_send(commands, shove->from, RK_VALUE(Shove, .from = entity, .direction = rk_vec2_negate(shove->direction)));
        return;
    }
    self->bruises++;
    body->velocity = rk_vec2_scale(shove->direction, SHOVE_SPEED + SPEED_FOR_A_BRUISE * (float)self->bruises);
    RK_GO(&self->stance, DAZED);
    if (!match->is_exhibition) {
        rk_rumble(commands, self->place, 0.8f, 0.15f);
    }
}

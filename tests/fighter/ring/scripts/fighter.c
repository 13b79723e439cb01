#include "ring.h"

static const float HIT_STOP = 0.09f;

static rk_entity opponent_of(rk_entity me, const rk_tick *tick) {
    RK_EACH(tick, other, Fighter) {
        if (!rk_entity_equal(other, me)) {
            return other;
        }
    }
    return (rk_entity){0};
}

static void walk(Fighter *self, rk_transform *transform, const rk_transform *foe, float distance) {
    float x = rk_clamp(transform->position.x + distance, -HALF_RING, HALF_RING);
    if (foe != NULL) {
        self->facing = foe->position.x < transform->position.x ? -1 : 1;
        x = (foe->position.x - x) * self->facing < BODY_WIDTH && distance * self->facing > 0 ? transform->position.x
                                                                                             : x;
    }
    transform->position.x = x;
}

RK_ON(tick)
void fight(Fighter *self, rk_transform *transform, const rk_possessed *by, rk_entity entity, const rk_tick *tick,
           rk_commands *commands) {
    const rk_entity opponent = opponent_of(entity, tick);
    const rk_transform *foe = RK_GET(tick, opponent, rk_transform);
    const bool is_heavy = RK_MUST_GET(tick, by->soul, Training)->style == STYLE_HEAVY;
    const float seconds = RK_SECONDS_IN_STATE(&self->stance);
    RK_STATES(&self->stance) {
        RK_DURING(READY) {
            walk(self, transform, foe, rk_axis_value(tick, by->player, ACTION_MOVE) * 110 * tick->dt);
            if (rk_button_take(tick, by->player, ACTION_PUNCH, 150, &self->punch)) {
                RK_GO(&self->stance, WINDING_UP);
            } else if (rk_button_held(tick, by->player, ACTION_BLOCK)) {
                RK_GO(&self->stance, BLOCKING);
            }
        }
        RK_DURING(BLOCKING) {
            if (!rk_button_held(tick, by->player, ACTION_BLOCK)) {
                RK_GO(&self->stance, READY);
            }
        }
        RK_DURING(WINDING_UP) {
            if (seconds >= (is_heavy ? 0.2f : 0.1f)) {
                RK_GO(&self->stance, STRIKING);
            }
        }
        RK_ENTER(STRIKING) {
            if (foe != NULL && rk_abs(foe->position.x - transform->position.x) < REACH) {
                rk_send(commands, opponent, RK_VALUE(Blow, .damage = is_heavy ? 40 : 25, .by = entity));
            }
        }
        RK_DURING(STRIKING) {
            rk_debug_circle(tick, (rk_vec2){transform->position.x + self->facing * (REACH - BODY_WIDTH / 2.0f), -34}, 3,
                            (rk_color){255, 80, 80, 255});
            if (seconds >= 0.15f) {
                RK_GO(&self->stance, READY);
            }
        }
        RK_DURING(REELING) {
            if (seconds >= 0.25f) {
                RK_GO(&self->stance, READY);
            }
        }
        RK_ENTER(DOWN) {
            RK_TWEEN(commands, entity, rk_transform, rotation, -self->facing * RK_PI / 2, .seconds = 0.4f,
                     .easing = RK_EASE_BOUNCE_OUT);
            rk_broadcast(commands, RK_VALUE(Knockout, .loser = by->player));
        }
    }
}

RK_ON(event)
void take_blow(Fighter *self, const rk_transform *transform, const Blow *blow, rk_entity entity,
               rk_commands *commands) {
    if (self->stance.state == DOWN) {
        return;
    }
    const bool blocks = self->stance.state == BLOCKING;
    const float pushed_to = rk_clamp(transform->position.x - self->facing * 6, -HALF_RING, HALF_RING);
    self->health -= blocks ? blow->damage / 5 : blow->damage;
    if (self->health <= 0 || !blocks) {
        RK_GO(&self->stance, self->health <= 0 ? DOWN : REELING);
    }
    rk_freeze(commands, entity, HIT_STOP);
    rk_freeze(commands, blow->by, HIT_STOP);
    RK_TWEEN(commands, entity, rk_transform, position.x, pushed_to, .seconds = 0.12f, .easing = RK_EASE_QUAD_OUT);
    rk_emit(commands,
            RK_VALUE(Thud, .at = {transform->position.x + self->facing * BODY_WIDTH / 2, -34}, .was_blocked = blocks));
    rk_broadcast(commands, RK_VALUE(Landed));
}

#include "timed.h"

RK_SYSTEM()
void fire(Gun *gun, const rk_tick *tick) {
    if (rk_cooldown_try(&gun->reload, gun->seconds)) {
        gun->shots++;
        gun->last_shot = tick->number;
    }
}

RK_SYSTEM()
void box(Boxer *self, const rk_tick *tick, rk_commands *commands) {
    RK_STATES(&self->stance) {
        RK_ENTER(IDLE) {
            RK_STRING_APPEND(&self->trace, "I");
        }
        RK_DURING(IDLE) {
            self->stays++;
            if (!rk_button_take(tick, 0, ACTION_PUNCH, 150, &self->punch)) {
                break;
            }
            RK_GO(&self->stance, PUNCH);
        }
        RK_EXIT(IDLE) {
            RK_STRING_APPEND(&self->trace, "i");
        }
        RK_ENTER(PUNCH) {
            RK_STRING_APPEND(&self->trace, "P");
            rk_spawn(commands, RK_VALUE(Flier));
        }
        RK_DURING(PUNCH) {
            self->stays++;
            if (RK_SECONDS_IN_STATE(&self->stance) >= 0.25f) {
                RK_GO(&self->stance, IDLE);
            }
        }
        RK_EXIT(PUNCH) {
            RK_STRING_APPEND(&self->trace, "p");
            self->last_punch_seconds = RK_SECONDS_IN_STATE(&self->stance);
        }
        RK_ENTER(HURT) {
            RK_STRING_APPEND(&self->trace, "H");
            return;
        }
        RK_EXIT(HURT) {
            RK_STRING_APPEND(&self->trace, "h");
        }
        RK_ENTER(PING) {
            self->enters++;
            RK_GO(&self->stance, PONG);
        }
        RK_ENTER(PONG) {
            self->enters++;
            RK_GO(&self->stance, PING);
        }
    }
}

RK_SYSTEM()
void buffer(Buffer *self, const rk_tick *tick) {
    self->within_ticks += rk_button_pressed_within(tick, 0, ACTION_PUNCH, 250);
    if (tick->number >= self->busy_until && rk_button_take(tick, 0, ACTION_PUNCH, 250, &self->press)) {
        self->takes++;
        self->last_take = tick->number;
    }
}

RK_SYSTEM()
void direct(Director *self, const rk_tick *tick) {
    RK_SEQUENCE(&self->blinks) {
        self->blink_count++;
        RK_WAIT(0.25f);
        rk_sequence_restart(&self->blinks);
    }
    RK_SEQUENCE(&self->waves) {
        for (self->wave = 0; self->wave < 2; self->wave++) {
            const float rest = 0.5f;
            RK_LIST_PUSH(&self->marks, tick->number);
            RK_WAIT(rest);
        }
        RK_WAIT_UNTIL(self->is_cleared);
        RK_LIST_PUSH(&self->marks, tick->number);
        RK_WAIT(0);
        RK_LIST_PUSH(&self->marks, tick->number);
    }
    self->runs++;
}

RK_SYSTEM()
void walk(Walker *walker, const rk_tick *tick) {
    walker->runs++;
    walker->dt = tick->dt;
}

RK_SYSTEM(time = real)
void watch(Walker *walker, const rk_tick *tick) {
    walker->real_runs += tick->dt == 1.0f / (float)tick->rate;
}

RK_SYSTEM(with = Walker, sum = Round.counted, sum = Round.counted_dt)
void count(Round *round, const rk_tick *tick) {
    round->counted++;
    round->counted_dt += tick->dt;
}

RK_ON(tick)
void guard(Sentry *self, const rk_tick *tick) {
    self->ticks++;
    self->dt = tick->dt;
    RK_STATES(&self->stance) {
        RK_ENTER(IDLE) {
            rk_sequence_restart(&self->patrol);
        }
        RK_DURING(IDLE) {
            RK_SEQUENCE(&self->patrol) {
                RK_STRING_APPEND(&self->trace, "1");
                RK_WAIT(0.25f);
                RK_STRING_APPEND(&self->trace, "2");
            }
        }
        RK_EXIT(IDLE) {
            RK_STRING_APPEND(&self->trace, "i");
        }
        RK_ENTER(HURT) {
            RK_STRING_APPEND(&self->trace, "H");
            RK_GO(&self->stance, IDLE);
        }
    }
}

RK_ON(late_tick)
void look_back(Sentry *self) {
    self->late_ticks++;
}

RK_ON(physics_step)
void brace(Sentry *self, const rk_tick *tick) {
    self->steps++;
    self->step_dt = tick->dt;
}

RK_ON(event)
void hear(Sentry *self, const Bell *bell, const rk_tick *tick) {
    (void)bell;
    self->bells++;
    self->last_bell = tick->number;
    RK_GO(&self->stance, HURT);
}

RK_ON(tick)
void linger(Menu *self) {
    self->ticks++;
}

#define TWEEN_OPTIONS(order)                                                                                           \
    .seconds = (order)->seconds, .delay = (order)->delay, .easing = (order)->easing, .loops = (order)->loops,          \
    .ping_pong = (order)->ping_pong, .in_real_time = (order)->in_real_time

static rk_entity start_tween(const Order *order, rk_commands *commands) {
    const rk_entity target = order->target;
    switch (order->deed) {
    case DEED_TWEEN_GLOW:
        return RK_TWEEN(commands, target, Walker, glow, order->number, TWEEN_OPTIONS(order));
    case DEED_TWEEN_CLERK:
        return RK_TWEEN(commands, target, Clerk, glow, order->number, TWEEN_OPTIONS(order));
    case DEED_TWEEN_POSITION:
        return RK_TWEEN(commands, target, rk_transform, position, (rk_vec2){order->number, -0.1f},
                        TWEEN_OPTIONS(order));
    case DEED_TWEEN_X:
        return RK_TWEEN(commands, target, rk_transform, position.x, order->number, TWEEN_OPTIONS(order));
    case DEED_TWEEN_COLOR:
        return RK_TWEEN(commands, target, Paint, color, {255, 0, 100, 255}, TWEEN_OPTIONS(order));
    case DEED_TWEEN_LAMP:
        return RK_TWEEN(commands, target, Paint, lamps[order->index].glow, order->number, TWEEN_OPTIONS(order));
    default:
        return RK_TWEEN(commands, target, Label, age.seconds, order->number);
    }
}

static void carry_out(Order *order, rk_commands *commands) {
    switch (order->deed) {
    case DEED_FREEZE:
        rk_freeze(commands, order->target, order->seconds);
        break;
    case DEED_FREEZE_ENEMIES:
        rk_freeze_group(commands, RK_TYPE(Enemy), order->seconds);
        break;
    case DEED_FREEZE_RESOURCE:
        rk_freeze_group(commands, RK_TYPE(Round), order->seconds);
        break;
    case DEED_FREEZE_WORLD:
        rk_freeze_world(commands, order->seconds);
        break;
    case DEED_SLOW:
        rk_slow(commands, order->target, order->number, order->seconds);
        break;
    case DEED_SLOW_ENEMIES:
        rk_slow_group(commands, RK_TYPE(Enemy), order->number, order->seconds);
        break;
    case DEED_SLOW_FLIERS:
        rk_slow_group(commands, RK_TYPE(Flier), order->number, order->seconds);
        break;
    case DEED_SLOW_WORLD:
        rk_slow_world(commands, order->number, order->seconds);
        break;
    case DEED_RING:
        rk_send(commands, order->target, RK_VALUE(Bell));
        break;
    case DEED_RING_LATER:
        rk_send_after(commands, order->seconds, order->target, RK_VALUE(Bell));
        break;
    default:
        order->tween = start_tween(order, commands);
        break;
    }
}

// First, so that the systems after it would show a command that counted too soon.
RK_SYSTEM(order = -1, time = real)
void obey(Order *order, rk_commands *commands) {
    if (!order->is_done) {
        order->is_done = true;
        carry_out(order, commands);
    }
}

RK_SYSTEM(time = real)
void meddle(const Imp *imp, const rk_tick *tick, rk_rng *rng, rk_commands *commands) {
    if (rk_button_pressed(tick, 0, ACTION_PUNCH) || rk_rng_chance(rng, 0.02f)) {
        Order order = {.target = imp->victim, .ping_pong = true, .easing = RK_EASE_ELASTIC_OUT};
        order.deed = (Deed)rk_rng_int(rng, DEED_FREEZE, DEED_TWEEN_LAMP);
        order.seconds = rk_rng_range(rng, 0, 0.05f);
        order.number = rk_rng_range(rng, 0, 2);
        if (order.deed != DEED_FREEZE_RESOURCE) {
            carry_out(&order, commands);
        }
    }
}

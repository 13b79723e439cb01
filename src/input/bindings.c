#include "input/bindings.h"

#include <retick/math.h>
#include <string.h>

static float push_on(const rk_controls *controls, rk_key_set keys) {
    rk_key_set switches = keys;
    float push = 0;
    for (uint32_t button = RK_PAD_LEFT_STICK_LEFT; button < RK_PAD_BUTTON_COUNT; button++) {
        if (controls->tilts[button] > 0 && rk_key_set_has(keys, RK_CONTROL_PAD + button)) {
            rk_key_set tilted = {0};
            rk_key_set_add(&tilted, RK_CONTROL_PAD + button);
            switches = rk_key_set_without(switches, tilted);
            push = rk_max(push, controls->tilts[button]);
        }
    }
    return rk_key_sets_overlap(controls->down, switches) ? 1 : push;
}

static void write_coordinate(float pixels, int16_t *values) {
    const float reach = RK_POINTER_PAGES * (float)RK_POINTER_STEPS_PER_PAGE_;
    const float steps = rk_round(rk_clamp(pixels * RK_POINTER_STEPS_PER_PIXEL_, -reach, reach));
    const float page = rk_round(steps / RK_POINTER_STEPS_PER_PAGE_);
    values[0] = (int16_t)(steps - page * RK_POINTER_STEPS_PER_PAGE_);
    values[1] = (int16_t)page;
}

void rk_bindings_read(const rk_controls *controls, const rk_action_desc *actions, const rk_binding *bindings,
                      size_t count, int16_t *values) {
    const rk_key_set fresh = rk_key_set_without(controls->down, controls->spent);
    for (size_t i = 0; i < count; i++) {
        if (bindings[i].follows_mouse) {
            if (controls->has_pointer) {
                write_coordinate(controls->pointer.x, &values[i]);
                write_coordinate(controls->pointer.y, &values[i + 2]);
            }
            i += RK_POINTER_ACTIONS - 1;
        } else if (actions[i].axis_steps > 0) {
            const float push = push_on(controls, bindings[i].positive) - push_on(controls, bindings[i].negative);
            values[i] = (int16_t)rk_round(push * (float)actions[i].axis_steps);
        } else {
            values[i] = rk_key_sets_overlap(fresh, bindings[i].positive);
        }
    }
}

bool rk_action_is_hidden(rk_action_desc action) {
    return strchr(action.name, '.') != NULL;
}

bool rk_action_is_pointer(const rk_action_desc *actions, size_t count, size_t index) {
    return !rk_action_is_hidden(actions[index]) && index + 1 < count && rk_action_is_hidden(actions[index + 1]);
}

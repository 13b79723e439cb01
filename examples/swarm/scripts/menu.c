#include <retick/retick.h>

/// One line of the menu.
RK_COMPONENT(Choice, tier = static) {
    int32_t place;
    rk_scene_ref leads_to;
};

RK_RESOURCE(Menu) {
    int32_t chosen;
};

/// Floats up and down. Only for show, so it belongs on a local entity.
RK_COMPONENT(Bobbing) {
    RK_FIELD(unit = "px") float rest;
};

// The menu runs in ticks, so bots can use it and a recording holds what was chosen.
RK_SYSTEM()
void point(const Choice *choice, Menu *menu, const rk_tick *tick) {
    const float wish = rk_axis_value(tick, 0, ACTION_MOVE_Y);
    if (choice->place == 0 ? wish < 0 : wish > 0) {
        menu->chosen = choice->place;
    }
}

RK_SYSTEM(after = point)
void choose(const Choice *choice, rk_sprite *sprite, const Menu *menu, const rk_tick *tick, rk_commands *commands) {
    const bool is_chosen = choice->place == menu->chosen;
    sprite->color = is_chosen ? (rk_color){255, 230, 120, 255} : (rk_color){170, 180, 190, 200};
    if (is_chosen && rk_button_pressed(tick, 0, ACTION_CALL)) {
        rk_request_scene(commands, choice->leads_to);
    }
}

RK_FRAME_SYSTEM()
void bob(rk_transform *transform, const Bobbing *bobbing, const rk_frame *frame) {
    transform->position.y = bobbing->rest + 3 * rk_sin((float)frame->unscaled_time * 2);
}

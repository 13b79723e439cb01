#include "modules/ui/steering.h"

#include "modules/ui/focus.h"
#include "modules/ui/layout.h"
#include "runtime/game.h"

#define SECONDS_BEFORE_REPEAT 0.4
#define SECONDS_BETWEEN_REPEATS 0.08
/// In lines of text.
#define SCROLL_STEP 2

static uint32_t keyboard_player(const rk_ui *ui) {
    for (uint32_t player = 0; player < rk_game_seat_count(ui->game); player++) {
        if (rk_game_player_is_local(ui->game, player)) {
            return player;
        }
    }
    return 0;
}

static uint64_t bit_of(uint32_t player) {
    return player < 64 ? (uint64_t)1 << player : 0;
}

static uint64_t players_of(const rk_widget *root) {
    return root->desc.is_shared ? UINT64_MAX : bit_of(root->desc.player);
}

static rk_widget *root_at(const rk_ui *ui, size_t height) {
    return &ui->shown.widgets.items[ui->shown.roots.items[height]];
}

static rk_widget *top_menu(const rk_ui *ui, uint64_t players) {
    for (size_t height = ui->shown.roots.count; height-- > 0;) {
        if (root_at(ui, height)->kind == RK_WIDGET_MENU && (players_of(root_at(ui, height)) & players) != 0) {
            return root_at(ui, height);
        }
    }
    return NULL;
}

bool rk_ui_is_covered(const rk_ui *ui, const rk_widget *root) {
    for (size_t height = ui->shown.roots.count; height-- > 0 && root_at(ui, height) != root;) {
        if (root_at(ui, height)->kind == RK_WIDGET_MENU && (players_of(root_at(ui, height)) & players_of(root)) != 0) {
            return true;
        }
    }
    return false;
}

/// The first local player's, or else that of a player who has no gamepad to work it with.
static rk_widget *keyboard_menu(const rk_ui *ui) {
    rk_widget *own = top_menu(ui, bit_of(keyboard_player(ui)));
    uint64_t without_gamepads = UINT64_MAX;
    for (uint32_t player = 0; own == NULL && player < RK_MAX_GAMEPADS; player++) {
        without_gamepads &= rk_game_has_gamepad(ui->game, player) ? ~bit_of(player) : UINT64_MAX;
    }
    return own != NULL ? own : top_menu(ui, without_gamepads);
}

static rk_widget *focus_of(const rk_ui *ui, const rk_widget *menu) {
    return menu != NULL ? rk_tree_find(&ui->shown, menu->kept.focus) : NULL;
}

rk_widget *rk_ui_typing_entry(const rk_ui *ui) {
    if (ui->shown.widgets.count == 0) {
        return NULL;
    }
    rk_widget *widget = rk_tree_find(&ui->shown, ui->clicked_entry);
    if (widget == NULL || rk_ui_is_covered(ui, &ui->shown.widgets.items[widget->root])) {
        widget = focus_of(ui, keyboard_menu(ui));
    }
    return widget != NULL && widget->kind == RK_WIDGET_ENTRY && widget->takes_focus ? widget : NULL;
}

void rk_ui_claim_input(rk_ui *ui) {
    const rk_widget *entry = rk_ui_typing_entry(ui);
    ui->clicked_entry = entry != NULL && entry->id == ui->clicked_entry ? entry->id : 0;
    ui->spelled_entry = rk_tree_find(&ui->shown, ui->spelled_entry) != NULL ? ui->spelled_entry : 0;
    uint64_t wanted = entry != NULL ? bit_of(keyboard_player(ui)) : 0;
    for (size_t height = 0; height < ui->shown.roots.count; height++) {
        wanted |= root_at(ui, height)->kind == RK_WIDGET_MENU ? players_of(root_at(ui, height)) : 0;
    }
    for (uint64_t changed = wanted ^ ui->taken_players; changed != 0; changed &= changed - 1) {
        const uint32_t player = (uint32_t)__builtin_ctzll(changed);
        ((wanted & bit_of(player)) != 0 ? rk_game_take_input : rk_game_return_input)(ui->game, player);
    }
    ui->taken_players = wanted;
    if (ui->is_typing != (entry != NULL)) {
        ui->is_typing = entry != NULL;
        rk_game_set_typing(ui->game, ui->is_typing);
    }
}

void rk_ui_note_deed(rk_ui *ui, const rk_widget *widget, rk_ui_deed_kind kind, float amount) {
    rk_array_push(&ui->deeds, (rk_ui_deed){widget->id, kind, amount});
}

static void press(rk_ui *ui, const rk_widget *widget) {
    rk_ui_note_deed(ui, widget, RK_DEED_PRESS, 0);
    ui->flashed = widget->id;
    ui->flashed_at = rk_ui_now(ui);
}

static void go(rk_ui *ui, rk_widget *focus, rk_vec2 direction) {
    rk_ui_ensure_layout(ui);
    if (focus->kind == RK_WIDGET_SLIDER && direction.x != 0) {
        rk_ui_note_deed(ui, focus, RK_DEED_STEP, direction.x);
    } else if (focus->kind != RK_WIDGET_LIST ||
               !rk_ui_scroll(ui, focus, direction.y * SCROLL_STEP * ui->theme.text_size)) {
        rk_move_focus(&ui->shown, focus, direction);
        rk_ui_reveal_focus(ui, focus);
    }
}

static rk_vec2 direction_of_key(rk_key key, bool counts_letters) {
    const rk_key keys[][4] = {{RK_KEY_LEFT, RK_KEY_RIGHT, RK_KEY_UP, RK_KEY_DOWN},
                              {RK_KEY_A, RK_KEY_D, RK_KEY_W, RK_KEY_S}};
    const rk_vec2 directions[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    for (size_t i = 0; i < RK_COUNT(directions); i++) {
        if (key == keys[0][i] || (counts_letters && key == keys[1][i])) {
            return directions[i];
        }
    }
    return (rk_vec2){0};
}

/// Returns whether the entry has used the key up.
static bool edit_by_key(rk_ui *ui, const rk_widget *entry, rk_key key, bool is_repeat) {
    const bool confirms = key == RK_KEY_ENTER || key == RK_KEY_KEYPAD_ENTER;
    if (key == RK_KEY_LEFT || key == RK_KEY_RIGHT) {
        rk_ui_ensure_layout(ui);
        const rk_text_style style = rk_widget_style(ui, entry);
        const bool is_mirrored = rk_typesetter_lay_out(ui->typesetter, entry->content, &style)->is_right_to_left;
        rk_ui_note_deed(ui, entry, RK_DEED_STEP, (key == RK_KEY_LEFT) != is_mirrored ? -1 : 1);
    } else if (key == RK_KEY_HOME || key == RK_KEY_END) {
        rk_ui_note_deed(ui, entry, RK_DEED_SLIDE, key == RK_KEY_HOME ? 0 : (float)INT32_MAX);
    } else if (key == RK_KEY_BACKSPACE || key == RK_KEY_DELETE) {
        rk_ui_note_deed(ui, entry, RK_DEED_ERASE, key == RK_KEY_BACKSPACE ? -1 : 1);
    } else if (confirms && !is_repeat) {
        rk_ui_note_deed(ui, entry, RK_DEED_PRESS, 0);
    }
    const bool is_function_key = key >= RK_KEY_F1 && key <= RK_KEY_F12;
    if (entry->id == ui->clicked_entry) {
        ui->clicked_entry = confirms || key == RK_KEY_ESCAPE ? 0 : entry->id;
        return !is_function_key;
    }
    return !is_function_key && key != RK_KEY_UP && key != RK_KEY_DOWN && key != RK_KEY_TAB && key != RK_KEY_ESCAPE;
}

static bool press_shortcut(rk_ui *ui, rk_key key) {
    for (size_t height = ui->shown.roots.count; height-- > 0;) {
        RK_EACH_WITHIN(part, root_at(ui, height)) {
            if (part->desc.key == key && part->takes_focus && !rk_ui_is_covered(ui, root_at(ui, height))) {
                press(ui, part);
                return true;
            }
        }
    }
    return false;
}

static void hear_key(rk_ui *ui, rk_key key, bool is_repeat) {
    const rk_widget *entry = rk_ui_typing_entry(ui);
    if (key <= RK_KEY_NONE || key >= RK_KEY_COUNT || (entry != NULL && edit_by_key(ui, entry, key, is_repeat))) {
        return;
    }
    ui->was_pressed[key] = ui->was_pressed[key] || !is_repeat;
    if (!is_repeat && press_shortcut(ui, key)) {
        return;
    }
    const rk_widget *menu = keyboard_menu(ui);
    rk_widget *focus = focus_of(ui, menu);
    const rk_vec2 direction = direction_of_key(key, entry == NULL);
    ui->pointer.is_in_use = ui->pointer.is_in_use && menu == NULL;
    if (key == RK_KEY_ESCAPE && !is_repeat && menu != NULL) {
        rk_ui_note_deed(ui, menu, RK_DEED_BACK, 0);
    } else if (key == RK_KEY_ESCAPE && !is_repeat) {
        ui->wanting_menu |= bit_of(keyboard_player(ui));
    } else if (focus != NULL && direction.x + direction.y != 0) {
        go(ui, focus, direction);
    } else if (focus != NULL && key == RK_KEY_TAB) {
        const bool is_shifted =
            rk_game_key_is_down(ui->game, RK_KEY_LEFT_SHIFT) || rk_game_key_is_down(ui->game, RK_KEY_RIGHT_SHIFT);
        rk_ui_ensure_layout(ui);
        rk_cycle_focus(&ui->shown, focus, is_shifted);
        rk_ui_reveal_focus(ui, focus);
    } else if (focus != NULL && !is_repeat &&
               (key == RK_KEY_ENTER || key == RK_KEY_KEYPAD_ENTER || key == RK_KEY_SPACE)) {
        press(ui, focus);
    }
}

static void hear_key_change(void *user, const rk_key_changed *event, rk_delivery *delivery) {
    (void)delivery;
    if (event->is_down) {
        hear_key(user, event->key, false);
    }
}

static void hear_key_repeat(void *user, const rk_key_repeated *event, rk_delivery *delivery) {
    (void)delivery;
    hear_key(user, event->key, true);
}

static void hear_text(void *user, const rk_text_typed *event, rk_delivery *delivery) {
    (void)delivery;
    rk_ui *ui = user;
    const rk_widget *entry = rk_ui_typing_entry(ui);
    if (entry != NULL) {
        rk_array_push(&ui->deeds, (rk_ui_deed){entry->id, RK_DEED_TYPE, 0, *event});
    }
}

static rk_vec2 direction_of_button(rk_gamepad_button button) {
    const bool left = button == RK_PAD_LEFT || button == RK_PAD_LEFT_STICK_LEFT;
    const bool right = button == RK_PAD_RIGHT || button == RK_PAD_LEFT_STICK_RIGHT;
    const bool up = button == RK_PAD_UP || button == RK_PAD_LEFT_STICK_UP;
    const bool down = button == RK_PAD_DOWN || button == RK_PAD_LEFT_STICK_DOWN;
    return (rk_vec2){(float)(right - left), (float)(down - up)};
}

/// As on an arcade machine: up and down turn the last letter, right adds one, and left takes one away.
static void spell(rk_ui *ui, const rk_widget *entry, rk_gamepad_button button) {
    const rk_vec2 direction = direction_of_button(button);
    if (direction.y != 0) {
        rk_ui_note_deed(ui, entry, RK_DEED_SPIN, direction.y);
    } else if (direction.x > 0) {
        rk_array_push(&ui->deeds, (rk_ui_deed){entry->id, RK_DEED_TYPE, 0, {"A"}});
    } else if (direction.x < 0) {
        rk_ui_note_deed(ui, entry, RK_DEED_ERASE, -1);
    } else if (button == RK_PAD_SOUTH || button == RK_PAD_START) {
        rk_ui_note_deed(ui, entry, RK_DEED_PRESS, 0);
        ui->spelled_entry = 0;
    } else if (button == RK_PAD_EAST) {
        ui->spelled_entry = 0;
    }
}

static void hear_button(rk_ui *ui, uint32_t player, rk_gamepad_button button) {
    const rk_widget *menu = top_menu(ui, bit_of(player));
    if (menu == NULL) {
        ui->wanting_menu |= button == RK_PAD_START ? bit_of(player) : 0;
        return;
    }
    rk_widget *focus = focus_of(ui, menu);
    const rk_vec2 direction = direction_of_button(button);
    ui->pointer.is_in_use = false;
    if (focus != NULL && focus->id == ui->spelled_entry) {
        spell(ui, focus, button);
    } else if (button == RK_PAD_EAST || button == RK_PAD_START) {
        rk_ui_note_deed(ui, menu, RK_DEED_BACK, 0);
    } else if (focus != NULL && direction.x + direction.y != 0) {
        go(ui, focus, direction);
    } else if (focus != NULL && button == RK_PAD_SOUTH && focus->kind == RK_WIDGET_ENTRY) {
        ui->spelled_entry = focus->id;
    } else if (focus != NULL && button == RK_PAD_SOUTH) {
        press(ui, focus);
    }
}

static void hear_button_change(void *user, const rk_gamepad_button_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rk_ui *ui = user;
    if (!event->is_down) {
        return;
    }
    const rk_vec2 direction = direction_of_button(event->button);
    // A direction that was held before the menu opened is the game's, and must not run through it.
    const bool repeats = direction.x + direction.y != 0 && top_menu(ui, bit_of(event->player)) != NULL;
    ui->held[event->gamepad] =
        (rk_ui_held_button){repeats, event->player, event->button, rk_ui_now(ui) + SECONDS_BEFORE_REPEAT};
    hear_button(ui, event->player, event->button);
}

void rk_ui_repeat_held(rk_ui *ui) {
    for (rk_ui_held_button *held = ui->held; held < ui->held + RK_MAX_GAMEPADS; held++) {
        held->is_held = held->is_held && rk_game_gamepad_is_down(ui->game, held->player, held->button);
        if (held->is_held && rk_ui_now(ui) >= held->acts_at) {
            held->acts_at = rk_ui_now(ui) + SECONDS_BETWEEN_REPEATS;
            hear_button(ui, held->player, held->button);
        }
    }
}

void rk_ui_listen_to_buttons(rk_ui *ui) {
    rk_events *events = ui->game->events;
    RK_SUBSCRIBE(events, rk_key_changed, hear_key_change, .user = ui, .owner = ui);
    RK_SUBSCRIBE(events, rk_key_repeated, hear_key_repeat, .user = ui, .owner = ui);
    RK_SUBSCRIBE(events, rk_text_typed, hear_text, .user = ui, .owner = ui);
    RK_SUBSCRIBE(events, rk_gamepad_button_changed, hear_button_change, .user = ui, .owner = ui);
}

// The user's own bindings, over game.json's. docs/input.md describes their file.
#include "runtime/codes.h"
#include "runtime/game.h"
#include "runtime/project_actions.h"

static const char *const player_keys[RK_MAX_KEYBOARD_PLAYERS + 1] = {"0", "1", "2", "3", "4", "5", "6", "7"};

/// Returns RK_MAX_ACTIONS if there is no such slot.
static uint32_t action_of(const rk_game *game, rk_binding_slot slot) {
    const rk_project *project = &game->parts->project;
    for (uint32_t i = 0; i < project->action_count && slot.action != NULL; i++) {
        const rk_action_desc action = project->actions[i];
        if (strcmp(action.name, slot.action) == 0 && slot.player < RK_MAX_KEYBOARD_PLAYERS &&
            (action.axis_steps > 0 || !slot.is_negative) && !rk_action_is_hidden(action) &&
            !rk_action_is_pointer(project->actions, project->action_count, i)) {
            return i;
        }
    }
    return RK_MAX_ACTIONS;
}

static bool check_slot(rk_game *game, rk_binding_slot slot) {
    RK_CHECK_GAME_THREAD(game->tasks);
    if (action_of(game, slot) == RK_MAX_ACTIONS) {
        rk_report_error(game->report, RK_CODE_NO_SUCH_BINDING, (rk_place){0},
                        "player %u has no %s called '%s' to bind; name one of game.json's, and a player below %d",
                        slot.player, slot.is_negative ? "axis" : "button or axis",
                        slot.action != NULL ? slot.action : "", RK_MAX_KEYBOARD_PLAYERS);
        return false;
    }
    return true;
}

static rk_key_set *keys_of(rk_game *game, rk_binding_slot slot) {
    rk_binding *binding = &game->input.players[slot.player].bindings[action_of(game, slot)];
    return slot.is_negative ? &binding->negative : &binding->positive;
}

static const char *side_of(const rk_game *game, rk_binding_slot slot) {
    if (game->parts->project.actions[action_of(game, slot)].axis_steps == 0) {
        return "keys";
    }
    return slot.is_negative ? "negative" : "positive";
}

static void copy_project_bindings(rk_game *game) {
    for (size_t i = 0; i < RK_MAX_KEYBOARD_PLAYERS; i++) {
        memcpy(game->input.players[i].bindings, game->parts->project.bindings[i], sizeof(rk_binding[RK_MAX_ACTIONS]));
    }
}

static void read_slot(rk_game *game, const rk_node *action, rk_binding_slot slot) {
    if (action_of(game, slot) == RK_MAX_ACTIONS) {
        return;
    }
    const rk_node side = rk_node_member(action, side_of(game, slot));
    const uint32_t known_errors = side.reader->report->error_count;
    rk_key_set keys = {0};
    rk_project_read_keys(&side, &keys);
    if (rk_node_is_given(&side) && side.reader->report->error_count == known_errors) {
        *keys_of(game, slot) = keys;
    }
}

static void read_player(rk_game *game, const rk_node *actions, uint32_t player) {
    for (rk_node action = {0}; rk_node_next_member(actions, &action);) {
        if (rk_node_is_object(&action)) {
            read_slot(game, &action, (rk_binding_slot){action.key, player, false});
            read_slot(game, &action, (rk_binding_slot){action.key, player, true});
        }
    }
}

void rk_game_load_bindings(rk_game *game) {
    copy_project_bindings(game);
    const rk_node root = rk_user_file_open(&game->input.saved_bindings, game, "bindings.json");
    const rk_node players = rk_node_member(&root, "players");
    if (!rk_node_is_object(&players)) {
        return;
    }
    rk_node_check_keys(&players, player_keys);
    for (uint32_t player = 0; player < RK_MAX_KEYBOARD_PLAYERS; player++) {
        const rk_node actions = rk_node_member(&players, player_keys[player]);
        if (rk_node_is_object(&actions)) {
            read_player(game, &actions, player);
        }
    }
}

static void bind_and_save(rk_game *game, rk_binding_slot slot, rk_key_set keys) {
    *keys_of(game, slot) = keys;
    json_t *names = json_array();
    for (uint32_t i = 0; rk_key_set_item(keys, i) != RK_KEY_NONE; i++) {
        json_array_append_new(names, json_string(rk_key_name(rk_key_set_item(keys, i))));
    }
    json_t *players = rk_user_file_object(game->input.saved_bindings.document.root, "players");
    json_t *action = rk_user_file_object(rk_user_file_object(players, player_keys[slot.player]), slot.action);
    json_object_set_new(action, side_of(game, slot), names);
    rk_user_file_save(&game->input.saved_bindings);
}

const char *rk_game_binding(const rk_game *game, rk_binding_slot slot, uint32_t index) {
    RK_CHECK_GAME_THREAD(game->tasks);
    const uint32_t action = action_of(game, slot);
    if (action == RK_MAX_ACTIONS) {
        return NULL;
    }
    const rk_binding *binding = &game->input.players[slot.player].bindings[action];
    return rk_key_name(rk_key_set_item(slot.is_negative ? binding->negative : binding->positive, index));
}

bool rk_game_bind(rk_game *game, rk_binding_slot slot, const char *const *controls) {
    if (!check_slot(game, slot)) {
        return false;
    }
    rk_key_set keys = {0};
    for (; controls != NULL && *controls != NULL; controls++) {
        rk_error err;
        if (!rk_project_add_key(&keys, *controls, (rk_place){0}, &err)) {
            return rk_report_add(game->report, &err);
        }
    }
    bind_and_save(game, slot, keys);
    return true;
}

void rk_game_reset_bindings(rk_game *game) {
    RK_CHECK_GAME_THREAD(game->tasks);
    copy_project_bindings(game);
    json_object_del(game->input.saved_bindings.document.root, "players");
    rk_user_file_save(&game->input.saved_bindings);
}

static void end_capture(rk_game *game, const char *control) {
    const rk_binding_slot slot = game->input.capturing;
    game->input.capturing = (rk_binding_slot){0};
    for (uint32_t player = 0; player < RK_MAX_KEYBOARD_PLAYERS; player++) {
        rk_game_return_input(game, player);
    }
    RK_PUBLISH(game->events, rk_binding_captured, &(rk_binding_captured){slot, control});
}

void rk_game_cancel_capture(rk_game *game) {
    RK_CHECK_GAME_THREAD(game->tasks);
    if (game->input.capturing.action != NULL) {
        end_capture(game, NULL);
    }
}

bool rk_game_capture_binding(rk_game *game, rk_binding_slot slot) {
    if (!check_slot(game, slot)) {
        return false;
    }
    rk_game_cancel_capture(game);
    // From everyone, since they share the keyboard. Whoever heard of the cancelling may have started another capture.
    for (uint32_t player = 0; player < RK_MAX_KEYBOARD_PLAYERS && game->input.capturing.action == NULL; player++) {
        rk_game_take_input(game, player);
    }
    slot.action = game->parts->project.actions[action_of(game, slot)].name;
    game->input.capturing = slot;
    return true;
}

bool rk_game_offer_to_capture(rk_game *game, rk_control control, uint32_t gamepad) {
    const rk_binding_slot slot = game->input.capturing;
    const bool is_on_gamepad = control >= RK_CONTROL_PAD;
    if (slot.action == NULL || (is_on_gamepad && rk_game_gamepad_holder(game, gamepad) != slot.player)) {
        return false;
    }
    if (control == RK_KEY_ESCAPE) {
        end_capture(game, NULL);
        return true;
    }
    const rk_key_set off_gamepad = rk_key_set_without(*keys_of(game, slot), rk_key_set_of_gamepad());
    rk_key_set keys = is_on_gamepad ? off_gamepad : rk_key_set_without(*keys_of(game, slot), off_gamepad);
    rk_key_set_add(&keys, control);
    bind_and_save(game, slot, keys);
    end_capture(game, rk_key_name(control));
    return true;
}

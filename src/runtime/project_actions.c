#include "runtime/project_actions.h"

#include "runtime/codes.h"

#define DEFAULT_AXIS_STEPS 127
#define LONGEST_ACTION_NAME 63

bool rk_project_add_key(rk_key_set *keys, const char *name, rk_place place, rk_error *err) {
    return rk_key_set_add_named(keys, name) ||
           rk_fail(err, RK_CODE_UNKNOWN_KEY_NAME, place, "there is no key called '%s'; %s", name,
                   rk_suggest(rk_key_nearest_name(name),
                              "use a name from docs/input.md, such as A, 1, Left, Space, MouseLeft or PadSouth")
                       .text);
}

static void read_key(const rk_node *node, rk_key_set *keys) {
    const char *name = NULL;
    rk_error err;
    if (rk_node_read_string(node, &name) && !rk_project_add_key(keys, name, rk_node_place(node), &err)) {
        rk_report_add(node->reader->report, &err);
    }
}

void rk_project_read_keys(const rk_node *node, rk_key_set *keys) {
    if (json_is_string(node->value)) {
        read_key(node, keys);
    } else if (json_is_array(node->value)) {
        for (size_t i = 0; i < json_array_size(node->value); i++) {
            const rk_node item = rk_node_item(node, i);
            read_key(&item, keys);
        }
    } else if (rk_node_is_given(node)) {
        rk_node_refuse(node, "a key's name or a list of them, such as [\"A\", \"Left\"]");
    }
}

static const char *const button_sides[] = {"keys", NULL};
static const char *const axis_sides[] = {"positive", "negative", NULL};

static void read_binding(const rk_node *holder, const char *const *sides, rk_binding *binding) {
    for (size_t i = 0; sides[i] != NULL; i++) {
        const rk_node keys = rk_node_member(holder, sides[i]);
        rk_project_read_keys(&keys, i == 0 ? &binding->positive : &binding->negative);
    }
}

static void refuse_keys_beside_players(const rk_node *action, const char *const *sides) {
    for (; *sides != NULL; sides++) {
        const rk_node keys = rk_node_member(action, *sides);
        if (rk_node_is_given(&keys)) {
            rk_report_error(action->reader->report, RK_CODE_PLAYERS_KEYS, rk_node_key_place(&keys),
                            "the action '%s' has both \"players\" and \"%s\" of its own; move \"%s\" into the first "
                            "item of \"players\"",
                            action->key, *sides, *sides);
        }
    }
}

/// `bindings` has one for each player.
static void read_bindings(const rk_node *action, const char *const *sides, rk_binding *bindings) {
    const rk_node players = rk_node_member(action, "players");
    if (!rk_node_is_given(&players) || !rk_node_is_list(&players)) {
        read_binding(action, sides, &bindings[0]);
        return;
    }
    refuse_keys_beside_players(action, sides);
    for (size_t i = 0; i < json_array_size(players.value); i++) {
        const rk_node player = rk_node_item(&players, i);
        if (i == RK_MAX_KEYBOARD_PLAYERS) {
            rk_report_error(action->reader->report, RK_CODE_PLAYERS_KEYS, rk_node_place(&player),
                            "the action '%s' has keys for %zu players and the limit is %d; remove some", action->key,
                            json_array_size(players.value), RK_MAX_KEYBOARD_PLAYERS);
            return;
        }
        if (json_is_object(player.value)) {
            rk_node_check_keys(&player, sides);
            read_binding(&player, sides, &bindings[i]);
        } else if (rk_node_is_given(&player)) {
            rk_node_refuse(&player, sides == button_sides
                                        ? "an object, such as {\"keys\": \"Space\"}"
                                        : "an object, such as {\"negative\": \"A\", \"positive\": \"D\"}");
        }
    }
}

static void read_button(const rk_node *action, rk_binding *bindings) {
    rk_node_check_keys(action, (const char *const[]){"type", "keys", "players", NULL});
    read_bindings(action, button_sides, bindings);
}

static void read_axis(const rk_node *action, rk_action_desc *desc, rk_binding *bindings) {
    rk_node_check_keys(action, (const char *const[]){"type", "negative", "positive", "players", "steps", NULL});
    const rk_node steps = rk_node_member(action, "steps");
    uint32_t step_count = DEFAULT_AXIS_STEPS;
    read_bindings(action, axis_sides, bindings);
    rk_node_read_count(&steps, 1, INT16_MAX, &step_count);
    desc->axis_steps = (uint16_t)step_count;
}

static void read_pointer(const rk_node *action, rk_action_desc *desc, rk_binding *bindings) {
    rk_node_check_keys(action, (const char *const[]){"type", "player", NULL});
    const rk_node player = rk_node_member(action, "player");
    uint32_t index = 0;
    rk_node_read_count(&player, 0, RK_MAX_KEYBOARD_PLAYERS - 1, &index);
    desc->axis_steps = RK_POINTER_STEPS_PER_PAGE_ / 2;
    bindings[index].follows_mouse = true;
}

static bool is_pointer(const rk_node *action) {
    const char *kind = json_string_value(json_object_get(action->value, "type"));
    return kind != NULL && strcmp(kind, "pointer") == 0;
}

/// Gamepads are alike, so a player with none of its controls has the first player's.
static void share_gamepad_controls(rk_binding *bindings) {
    const rk_key_set gamepad = rk_key_set_of_gamepad();
    const rk_key_set others_negative = rk_key_set_without(bindings[0].negative, gamepad);
    const rk_key_set others_positive = rk_key_set_without(bindings[0].positive, gamepad);
    for (rk_binding *own = bindings + 1; own < bindings + RK_MAX_KEYBOARD_PLAYERS; own++) {
        if (!rk_key_sets_overlap(rk_key_set_union(own->negative, own->positive), gamepad)) {
            own->negative = rk_key_set_union(own->negative, rk_key_set_without(bindings[0].negative, others_negative));
            own->positive = rk_key_set_union(own->positive, rk_key_set_without(bindings[0].positive, others_positive));
        }
    }
}

static void read_action(const rk_node *action, rk_action_desc *desc, rk_binding *bindings) {
    if (!rk_node_is_object(action)) {
        return;
    }
    const rk_node type = rk_node_member(action, "type");
    const char *kind = json_string_value(type.value);
    if (kind && strcmp(kind, "button") == 0) {
        read_button(action, bindings);
    } else if (kind && strcmp(kind, "axis") == 0) {
        read_axis(action, desc, bindings);
    } else if (is_pointer(action)) {
        read_pointer(action, desc, bindings);
    } else {
        rk_report_error(action->reader->report, RK_CODE_ACTION_TYPE, rk_node_place(&type),
                        "the action '%s' has no known type; give it \"type\": \"button\", \"axis\" or \"pointer\"",
                        action->key);
    }
}

bool rk_action_name_is_valid(const char *name) {
    size_t length = 0;
    while (rk_ascii_is_digit(name[length]) || name[length] == '_' ||
           rk_ascii_lower(name[length]) != rk_ascii_upper(name[length])) {
        length++;
    }
    return name[length] == '\0' && length >= 1 && length <= LONGEST_ACTION_NAME;
}

static void check_name(const rk_project *project, const rk_node *action) {
    if (!rk_action_name_is_valid(action->key)) {
        rk_report_error(action->reader->report, RK_CODE_ACTION_NAME, rk_node_key_place(action),
                        "the action '%s' cannot become an ACTION_ constant; name it with 1 to %d ASCII letters, digits "
                        "and underscores",
                        action->key, LONGEST_ACTION_NAME);
    }
    for (uint32_t i = 0; i < project->action_count; i++) {
        if (rk_equal_ignoring_case(action->key, project->actions[i].name)) {
            rk_report_error(action->reader->report, RK_CODE_ACTION_NAME, rk_node_key_place(action),
                            "the actions '%s' and '%s' would become the same ACTION_ constant; rename one",
                            project->actions[i].name, action->key);
        }
    }
}

/// Name order keeps an action's number the same however the file is arranged.
static void insert_by_name(rk_project *project, rk_action_desc desc, const rk_binding *bindings) {
    uint32_t at = project->action_count++;
    for (; at > 0 && strcmp(project->actions[at - 1].name, desc.name) > 0; at--) {
        project->actions[at] = project->actions[at - 1];
    }
    project->actions[at] = desc;
    for (size_t player = 0; player < RK_MAX_KEYBOARD_PLAYERS; player++) {
        rk_binding *own = project->bindings[player];
        memmove(own + at + 1, own + at, (project->action_count - 1 - at) * sizeof *own);
        own[at] = bindings[player];
    }
}

/// A dot sorts before whatever a name may hold, so these follow the pointer's own action, in this order.
static void insert_rest_of_pointer(rk_project *project, rk_action_desc first) {
    const rk_action_desc parts[RK_POINTER_ACTIONS - 1] = {
        {"x_page", RK_POINTER_PAGES}, {"y", first.axis_steps}, {"y_page", RK_POINTER_PAGES}};
    const rk_binding unbound[RK_MAX_KEYBOARD_PLAYERS] = {0};
    for (size_t i = 0; i < RK_COUNT(parts); i++) {
        const char *name = rk_arena_format(&project->arena, "%s.%s", first.name, parts[i].name);
        insert_by_name(project, (rk_action_desc){name, parts[i].axis_steps}, unbound);
    }
}

static size_t count_actions(const rk_node *actions) {
    size_t count = 0;
    for (rk_node action = {0}; rk_node_next_member(actions, &action);) {
        count += is_pointer(&action) ? RK_POINTER_ACTIONS : 1;
    }
    return count;
}

void rk_project_read_actions(rk_project *project, const rk_node *actions) {
    if (!rk_node_is_object(actions)) {
        return;
    }
    for (rk_node action = {0}; rk_node_next_member(actions, &action);) {
        if (project->action_count + (is_pointer(&action) ? RK_POINTER_ACTIONS : 1) > RK_MAX_ACTIONS) {
            rk_report_error(
                actions->reader->report, RK_CODE_TOO_MANY_ACTIONS, rk_node_key_place(&action),
                "there are %zu actions and the limit is %d; merge or remove some (a pointer counts as four)",
                count_actions(actions), RK_MAX_ACTIONS);
            return;
        }
        rk_action_desc desc = {.name = rk_arena_string(&project->arena, action.key)};
        rk_binding bindings[RK_MAX_KEYBOARD_PLAYERS] = {0};
        check_name(project, &action);
        read_action(&action, &desc, bindings);
        share_gamepad_controls(bindings);
        insert_by_name(project, desc, bindings);
        if (is_pointer(&action)) {
            insert_rest_of_pointer(project, desc);
        }
    }
}

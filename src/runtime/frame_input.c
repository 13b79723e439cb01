// The queue of input events, and what ticks make of them.
#include "runtime/frame_input.h"

#include "runtime/game.h"

static bool is_taken(const rk_player_input *player) {
    return player->takers > 0 || player->is_being_returned;
}

rk_player_input *rk_game_input_of(rk_game *game, uint32_t player) {
    const uint32_t number = rk_seating_local_number(&game->session.seating, player);
    return number < RK_MAX_KEYBOARD_PLAYERS ? &game->input.players[number] : NULL;
}

static void sample_devices(rk_frame_input *input) {
    const rk_key_set keys = rk_keyboard_sample(&input->ticks.keys);
    for (size_t i = 0; i < RK_MAX_KEYBOARD_PLAYERS; i++) {
        rk_controls *controls = &input->players[i].controls;
        *controls = (rk_controls){.down = keys, .spent = controls->spent};
    }
    for (uint32_t pad = 0; pad < RK_MAX_GAMEPADS; pad++) {
        if (input->ticks.pads[pad].is_connected) {
            rk_gamepad_sample(&input->ticks.pads[pad],
                              &input->players[rk_game_gamepad_holder(input->game, pad)].controls);
        }
    }
}

static bool follows_mouse(const rk_frame_input *input, const rk_player_input *player) {
    for (uint32_t i = 0; i < input->game->parts->project.action_count; i++) {
        if (player->bindings[i].follows_mouse) {
            return true;
        }
    }
    return false;
}

static rk_controls controls_for_tick(rk_frame_input *input, rk_player_input *player) {
    rk_controls *controls = &player->controls;
    if (is_taken(player)) {
        player->is_being_returned = player->is_being_returned && input->events_reached < player->taken_until;
        controls->spent = controls->down;
        return (rk_controls){0};
    }
    controls->spent = rk_key_set_without(controls->spent, rk_key_set_without(controls->spent, controls->down));
    if (input->ticks.has_pointer && follows_mouse(input, player)) {
        const rk_vec2 pixels = input->ticks.pointer;
        controls->pointer = input->to_world != NULL ? input->to_world(input->game, pixels) : pixels;
        controls->has_pointer = true;
    }
    return *controls;
}

static void sample(rk_input_source *self, uint64_t tick, uint32_t player, int16_t *levels) {
    rk_frame_input *input = (rk_frame_input *)self;
    const rk_project *project = &input->game->parts->project;
    (void)tick;
    if (!input->has_sampled) {
        input->has_sampled = true;
        sample_devices(input);
    }
    rk_player_input *own = rk_game_input_of(input->game, player);
    if (own != NULL) {
        const rk_controls controls = controls_for_tick(input, own);
        rk_bindings_read(&controls, project->actions, own->bindings, project->action_count, levels);
    }
}

void rk_builder_add_input_options(rk_builder *builder) {
    static const rk_option_desc options[] = {
        {"input.stick_dead_zone",
         RK_OPTION_NUMBER,
         {.number = 0.2},
         .max = 0.9,
         .help = "How far a stick leans before it counts."},
        {"input.trigger_dead_zone",
         RK_OPTION_NUMBER,
         {.number = 0.05},
         .max = 0.9,
         .help = "How far a trigger is pulled before it counts."},
        {"input.rumble", RK_OPTION_NUMBER, {.number = 1}, .max = 1, .help = "How strongly gamepads rumble."},
    };
    for (size_t i = 0; i < RK_COUNT(options); i++) {
        rk_builder_add_option(builder, &options[i]);
    }
}

void rk_frame_input_init(rk_frame_input *input, rk_game *game) {
    *input = (rk_frame_input){.source.sample = sample, .game = game, .lock = rk_mutex_create()};
    for (uint32_t pad = 0; pad < RK_MAX_GAMEPADS; pad++) {
        input->gamepad_owners[pad] = pad;
    }
}

void rk_frame_input_configure(rk_frame_input *input) {
    input->frames.stick_dead_zone = (float)rk_options_number(input->game->options, "input.stick_dead_zone");
    input->frames.trigger_dead_zone = (float)rk_options_number(input->game->options, "input.trigger_dead_zone");
    input->ticks = input->frames;
    rk_game_load_bindings(input->game);
}

static void take_devices(rk_devices *devices, rk_devices held) {
    held.stick_dead_zone = devices->stick_dead_zone;
    held.trigger_dead_zone = devices->trigger_dead_zone;
    *devices = held;
}

static void take_events(rk_input_events *events, rk_input_events *previous) {
    rk_array_free(events);
    *events = *previous;
    *previous = (rk_input_events){0};
}

void rk_frame_input_take_over(rk_frame_input *input, rk_frame_input *previous) {
    rk_frame_input_take_arrivals(previous);
    take_events(&input->for_frames, &previous->for_frames);
    take_events(&input->for_ticks, &previous->for_ticks);
    take_devices(&input->frames, previous->frames);
    take_devices(&input->ticks, previous->ticks);
    input->events_heard = previous->events_heard;
    input->events_reached = previous->events_reached;
    input->lacks_focus = previous->lacks_focus;
    input->swallowed = previous->swallowed;
    memcpy(input->gamepad_owners, previous->gamepad_owners, sizeof input->gamepad_owners);
    for (size_t i = 0; i < RK_MAX_KEYBOARD_PLAYERS; i++) {
        input->players[i].controls = previous->players[i].controls;
    }
}

void rk_frame_input_free(rk_frame_input *input) {
    rk_user_file_close(&input->saved_bindings);
    rk_mutex_destroy(input->lock);
    rk_array_free(&input->arrived);
    rk_array_free(&input->for_frames);
    rk_array_free(&input->for_ticks);
}

void rk_frame_input_send(rk_frame_input *input, rk_input_event event) {
    rk_mutex_lock(input->lock);
    rk_array_push(&input->arrived, event);
    rk_mutex_unlock(input->lock);
}

void rk_frame_input_take_arrivals(rk_frame_input *input) {
    rk_mutex_lock(input->lock);
    for (size_t i = 0; i < input->arrived.count; i++) {
        rk_array_push(&input->for_frames, input->arrived.items[i]);
        rk_array_push(&input->for_ticks, input->arrived.items[i]);
    }
    input->arrived.count = 0;
    rk_mutex_unlock(input->lock);
}

void rk_frame_input_reach(rk_frame_input *input, uint64_t at_ns) {
    rk_frame_input_take_arrivals(input);
    size_t taken = 0;
    for (; taken < input->for_ticks.count && input->for_ticks.items[taken].at_ns <= at_ns; taken++) {
        rk_devices_apply(&input->ticks, &input->for_ticks.items[taken]);
    }
    rk_array_remove(&input->for_ticks, 0, taken);
    input->events_reached += taken;
    input->has_sampled = false;
}

void rk_frame_input_skip_to(rk_frame_input *input, uint64_t at_ns) {
    rk_frame_input_reach(input, at_ns);
    rk_devices_drop_taps(&input->ticks);
}

void rk_game_take_input(rk_game *game, uint32_t player) {
    RK_CHECK_GAME_THREAD(game->tasks);
    rk_player_input *own = rk_game_input_of(game, player);
    if (own != NULL) {
        own->takers++;
    }
}

void rk_game_return_input(rk_game *game, uint32_t player) {
    RK_CHECK_GAME_THREAD(game->tasks);
    rk_player_input *own = rk_game_input_of(game, player);
    if (own != NULL && own->takers > 0) {
        own->takers--;
        own->is_being_returned = true;
        own->taken_until = game->input.events_heard;
    }
}

#include "runtime/frame_input.h"

#include "runtime/game.h"

static void sample_keyboard(rk_input_source *self, uint64_t tick, uint32_t player, int16_t *levels) {
    rk_frame_input *input = (rk_frame_input *)self;
    const rk_project *project = input->project;
    (void)tick;
    if (player == 0) {
        rk_keyboard_sample(&input->ticks_keys, project->actions, project->bindings, project->action_count, levels);
    }
}

void rk_frame_input_init(rk_frame_input *input, const rk_project *project) {
    *input = (rk_frame_input){.keyboard.sample = sample_keyboard, .project = project, .lock = rk_mutex_create()};
}

void rk_frame_input_free(rk_frame_input *input) {
    rk_mutex_destroy(input->lock);
    rk_array_free(&input->arrived);
    rk_array_free(&input->for_frames);
    rk_array_free(&input->for_ticks);
}

static void send(rk_frame_input *input, rk_key_event event) {
    rk_mutex_lock(input->lock);
    rk_array_push(&input->arrived, event);
    rk_mutex_unlock(input->lock);
}

void rk_game_send_key(rk_game *game, rk_key key, bool is_down, uint64_t at_ns) {
    if (key > RK_KEY_NONE && key < RK_KEY_COUNT) {
        send(&game->input, (rk_key_event){.at_ns = at_ns, .key = key, .is_down = is_down});
    }
}

void rk_game_send_focus_lost(rk_game *game, uint64_t at_ns) {
    send(&game->input, (rk_key_event){.at_ns = at_ns});
}

bool rk_game_key_is_down(const rk_game *game, rk_key key) {
    RK_CHECK_GAME_THREAD(game->tasks);
    return key < RK_KEY_COUNT && rk_key_set_has(game->input.frames_keys.held, key);
}

static void take_arrivals(rk_frame_input *input) {
    rk_mutex_lock(input->lock);
    for (size_t i = 0; i < input->arrived.count; i++) {
        rk_array_push(&input->for_frames, input->arrived.items[i]);
        rk_array_push(&input->for_ticks, input->arrived.items[i]);
    }
    input->arrived.count = 0;
    rk_mutex_unlock(input->lock);
}

static void apply(rk_keyboard *keys, rk_key_event event) {
    if (event.key == RK_KEY_NONE) {
        rk_keyboard_release_all(keys);
    } else if (event.is_down) {
        rk_keyboard_press(keys, event.key);
    } else {
        rk_keyboard_release(keys, event.key);
    }
}

static void publish_if_changed(rk_frame_input *input, rk_events *events, rk_key key, bool is_down) {
    if (rk_key_set_has(input->frames_keys.held, key) != is_down) {
        apply(&input->frames_keys, (rk_key_event){.key = key, .is_down = is_down});
        RK_PUBLISH(events, rk_key_changed, &(rk_key_changed){key, is_down});
    }
}

void rk_frame_input_publish(rk_frame_input *input, rk_events *events) {
    take_arrivals(input);
    for (size_t i = 0; i < input->for_frames.count; i++) {
        const rk_key_event event = input->for_frames.items[i];
        if (event.key != RK_KEY_NONE) {
            publish_if_changed(input, events, event.key, event.is_down);
        }
        for (rk_key key = RK_KEY_NONE + 1; event.key == RK_KEY_NONE && key < RK_KEY_COUNT; key++) {
            publish_if_changed(input, events, key, false);
        }
    }
    input->for_frames.count = 0;
}

void rk_frame_input_reach(rk_frame_input *input, uint64_t at_ns) {
    take_arrivals(input);
    size_t taken = 0;
    for (; taken < input->for_ticks.count && input->for_ticks.items[taken].at_ns <= at_ns; taken++) {
        apply(&input->ticks_keys, input->for_ticks.items[taken]);
    }
    rk_array_remove(&input->for_ticks, 0, taken);
}

void rk_frame_input_skip_to(rk_frame_input *input, uint64_t at_ns) {
    rk_frame_input_reach(input, at_ns);
    rk_keyboard_drop_taps(&input->ticks_keys);
}

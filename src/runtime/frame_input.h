#pragma once
#include "base/os/thread.h"
#include "input/devices.h"
#include "runtime/project.h"
#include "runtime/user_file.h"
#include <retick/input.h>
#include <stdatomic.h>

typedef RK_ARRAY(rk_input_event) rk_input_events;

typedef struct rk_rumble_order {
    float heavy, light, seconds;
    bool is_new;
} rk_rumble_order;

typedef struct rk_player_input {
    rk_binding bindings[RK_MAX_ACTIONS];
    rk_controls controls; ///< For the coming tick.
    uint32_t takers;
    /// It stays taken until ticks have sampled past this many events, which frames had heard as it was returned.
    uint64_t taken_until;
    bool is_being_returned;
    uint64_t rumble_effect; ///< The id of the effect that its gamepad last rumbled for, or 0.
} rk_player_input;

/// Input events on their way from any thread to the two sides, which take them at different times: a frame takes all
/// that have come, and a tick those from before it was due.
typedef struct rk_frame_input {
    rk_input_source source; ///< The default service. First, so that it can find the rest.
    rk_game *game;
    rk_mutex *lock; ///< Over `arrived` and `rumbles`, and only ever held for a copy.
    rk_input_events arrived, for_frames, for_ticks;
    rk_rumble_order rumbles[RK_MAX_GAMEPADS];
    atomic_bool is_typing;

    rk_devices frames, ticks;
    uint64_t events_heard, events_reached; ///< By frames and by ticks.
    bool has_sampled;                      ///< For the coming tick.
    bool lacks_focus;
    rk_player_input players[RK_MAX_KEYBOARD_PLAYERS];
    uint32_t gamepad_owners[RK_MAX_GAMEPADS];
    /// Turns the window's pixels into the world's. NULL leaves them as they are.
    rk_vec2 (*to_world)(rk_game *game, rk_vec2 pixels);

    rk_user_file saved_bindings;
    rk_binding_slot capturing; ///< With no action if there is none.
    rk_key_set swallowed;      ///< Captured, so that frames hear of neither the press nor its release.
} rk_frame_input;

void rk_builder_add_input_options(rk_builder *builder);
void rk_frame_input_init(rk_frame_input *input, rk_game *game);
/// Once the game has its options.
void rk_frame_input_configure(rk_frame_input *input);
/// For a reload: goes on with what is held and what is on its way. The bindings and the dead zones stay its own.
void rk_frame_input_take_over(rk_frame_input *input, rk_frame_input *previous);
void rk_frame_input_free(rk_frame_input *input);

/// Any thread.
void rk_frame_input_send(rk_frame_input *input, rk_input_event event);
/// Queues what has been sent for both sides.
void rk_frame_input_take_arrivals(rk_frame_input *input);
/// A frame's input step.
void rk_game_publish_input(rk_game *game);
/// Brings the ticks' devices up to that time.
void rk_frame_input_reach(rk_frame_input *input, uint64_t at_ns);
/// The same for a time in which no tick ran, so that no tick sees the presses that came and went in it.
void rk_frame_input_skip_to(rk_frame_input *input, uint64_t at_ns);

/// NULL for a player who has no keys on this machine.
rk_player_input *rk_game_input_of(rk_game *game, uint32_t player);
/// Its place among `players`, which online is not the number of its seat.
uint32_t rk_game_gamepad_holder(const rk_game *game, uint32_t gamepad);
/// The seat.
uint32_t rk_game_gamepad_owner(const rk_game *game, uint32_t gamepad);
/// Any thread. Returns what a gamepad has been told since the last call, if it `is_new`.
rk_rumble_order rk_game_take_rumble(rk_game *game, uint32_t gamepad);

void rk_game_load_bindings(rk_game *game);
/// Offers a press to the capture that is waiting, if any. Returns whether it took it.
bool rk_game_offer_to_capture(rk_game *game, rk_control control, uint32_t gamepad);

#pragma once
#include <retick/events.h>
#include <retick/keys.h>
#include <retick/mouse.h>
#include <retick/scene.h>
#include <retick/world.h>

// A running game. Use it on the game thread, except where a function says otherwise. Its other parts are services:
// rk_events, rk_timers, rk_tasks, rk_logger, rk_options, rk_profiler, rk_assets and rk_input_source.

typedef struct rk_sim rk_sim;

/// For a host that runs the game on its own thread and clock: runs one frame, with the ticks that are due at `now_ns`.
RK_API void rk_game_frame(rk_game *game, uint64_t now_ns);
/// Refuses further posts and invocations, runs the posts that wait, stops the scene and the game, releases it, and
/// returns its exit status. Never from inside a frame. NULL is fine.
RK_API int rk_game_destroy(rk_game *game);

/// Any thread. The frame that is running ends as usual, and no more ticks run. The first status that is not 0 counts.
RK_API void rk_game_quit(rk_game *game, int status);
/// Any thread.
RK_API bool rk_game_is_over(const rk_game *game);

/// Any thread. The root, which has the singletons.
RK_API rk_services *rk_game_services(rk_game *game);
/// Where the game's problems go, for calls that take a report. An error makes `retick run` end with status 1.
RK_API rk_report *rk_game_report(rk_game *game);
RK_API rk_scene *rk_game_scene(rk_game *game);
/// The running scene's, for a host or a test. Each scene has another.
RK_API rk_sim *rk_game_sim(rk_game *game);

RK_API void rk_game_set_mode(rk_game *game, rk_mode mode);
// The authority owns the clock of an online match, so the time scale, pausing and stepping do nothing in one.

/// How fast ticks and scaled time go, from 0 to 64; it is clamped to that. No tick's `dt` changes.
RK_API void rk_game_set_time_scale(rk_game *game, float scale);
RK_API float rk_game_time_scale(const rk_game *game);
/// Frame-side code cannot end a pause that a host has made between frames, nor one of the debugging tools.
RK_API void rk_game_set_paused(rk_game *game, bool is_paused);
RK_API bool rk_game_is_paused(const rk_game *game);
/// Whether it is such a pause. A pause menu should stay away then, as someone is looking at the game behind it.
RK_API bool rk_game_is_held(const rk_game *game);
/// Pauses, and has the next frame run that many ticks.
RK_API void rk_game_step(rk_game *game, uint32_t ticks);

/// Starts loading a scene, in place of any that is loading. The running one goes on until it is ready, and for good if
/// it fails. `request` is not kept. A replay ignores this, and changes scene where its recording did. Online, only the
/// host can.
RK_API void rk_game_load_scene(rk_game *game, const rk_scene_request *request);
RK_API void rk_game_cancel_loading(rk_game *game);
/// Returns false if no scene is loading. Otherwise `progress`, which may be NULL, gets a number from 0 to 1.
RK_API bool rk_game_is_loading(const rk_game *game, float *progress);
/// How much of the screen a scene's fade covers, from 0 to 1.
RK_API float rk_game_fade(const rk_game *game);

/// Any thread. `at_ns`, on the clock that frames are given, decides which tick sees it first.
RK_API void rk_game_send_key(rk_game *game, rk_key key, bool is_down, uint64_t at_ns);
/// Any thread. Buttons and the wheel act where the mouse was last moved to. Numbers that are not finite are ignored.
RK_API void rk_game_send_mouse_move(rk_game *game, rk_vec2 position, uint64_t at_ns);
RK_API void rk_game_send_mouse_button(rk_game *game, rk_mouse_button button, bool is_down, uint64_t at_ns);
RK_API void rk_game_send_mouse_scroll(rk_game *game, rk_vec2 notches, uint64_t at_ns);
/// Any thread. Releases every key, button and stick.
RK_API void rk_game_send_focus_lost(rk_game *game, uint64_t at_ns);
/// Any thread. A game starts with the focus.
RK_API void rk_game_send_focus_gained(rk_game *game, uint64_t at_ns);
RK_API bool rk_game_key_is_down(const rk_game *game, rk_key key);

// Players. A change counts from the next tick, however long that takes to come. The four that make one return false if
// they cannot: for a seat that the session lacks, for a type of the wrong kind, which is reported, and in a replay.

/// Sends a copy of a command into the simulation: `rk_game_send_command(game, player, RK_VALUE(Pick, .card = 1))`.
/// Fails for a player who is not local, or who has RK_MAX_WAITING_COMMANDS waiting.
RK_API bool rk_game_send_command(rk_game *game, uint32_t player, rk_value command);
/// Sets one type of join data, for whenever that player next joins. Those who are there from the start join in the
/// first tick, so the `game_start` phase is in time for them.
RK_API bool rk_game_set_join_data(rk_game *game, uint32_t player, rk_value data);
/// Seats a local player. Fails if the seat is taken, and online if it is not one of this machine's.
RK_API bool rk_game_join(rk_game *game, uint32_t player);
/// Has a local player leave, after the commands that they have sent.
RK_API bool rk_game_leave(rk_game *game, uint32_t player);

RK_API uint32_t rk_game_seat_count(const rk_game *game);
/// Whether a player is on this machine, from `rk_game_join` to `rk_game_leave`. In a replay, whoever is present is.
RK_API bool rk_game_player_is_local(const rk_game *game, uint32_t player);
// These three are as of the last tick. The last two return the zero id unless the player has a living one.
RK_API bool rk_game_player_is_present(const rk_game *game, uint32_t player);
RK_API rk_entity rk_game_player_soul(const rk_game *game, uint32_t player);
RK_API rk_entity rk_game_player_body(const rk_game *game, uint32_t player);

/// The service that gives ticks their inputs. The default reads the keyboard, the mouse and gamepads.
typedef struct rk_input_source rk_input_source;
struct rk_input_source {
    /// Called for each local player before each new tick. `levels` has one for each action, and starts as what is held.
    void (*sample)(rk_input_source *self, uint64_t tick, uint32_t player, int16_t *levels);
};

// The built-in events, beside those of <retick/mouse.h>. Their pointers last while they are delivered.

RK_EVENT(rk_key_changed, {
    rk_key key;
    bool is_down;
});
RK_EVENT(rk_focus_changed, { bool has_focus; });
RK_EVENT(rk_pause_changed, { bool is_paused; });
RK_EVENT(rk_mode_changed, { rk_mode from, to; });
/// Cancel it to keep the scene from loading.
RK_EVENT(rk_scene_loading, { const rk_scene_request *request; });
RK_EVENT(rk_scene_load_failed, {
    const rk_scene_request *request;
    bool was_cancelled;
});
RK_EVENT(rk_scene_started, { rk_scene *scene; });
/// As a scene starts, after its start hooks, for each entity with an `rk_tilemap`. `id` and `path` are the map's.
RK_EVENT(rk_map_loaded, {
    rk_entity entity;
    uint64_t id;
    const char *path;
});
RK_EVENT(rk_scene_stopping, { rk_scene *scene; });
/// Structural changes of the running scene's world, at the start of the next frame, as `rk_world_observe` reports
/// them: ticks that are run again report theirs again. They are only gathered while someone listens.
RK_EVENT(rk_world_changed, { rk_change change; });
/// In the first frame, for each plugin.
RK_EVENT(rk_plugin_loaded, { const char *id, *version; });
/// As the game is destroyed.
RK_EVENT(rk_plugin_unloading, { const char *id, *version; });
RK_EVENT(rk_asset_reloaded, {
    uint64_t id;
    const char *path;
});
/// A file has appeared in the assets folder, and can be loaded.
RK_EVENT(rk_asset_added, {
    uint64_t id;
    const char *path;
});
/// The window's close button. Cancel it to go on, or defer it to finish something first.
RK_EVENT(rk_close_requested, { char unused; });

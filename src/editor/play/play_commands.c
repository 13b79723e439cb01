#include "editor/commands/commands.h"
#include "editor/play/play.h"

static bool has_open_scene(rk_editor *editor, void *playing) {
    (void)editor;
    return rk_playing_open_scene(playing) != NULL;
}

static bool is_under_way(rk_editor *editor, void *user) {
    (void)editor;
    const rk_playing *playing = user;
    return playing->phase != RK_PLAY_STOPPED;
}

static bool is_offline(rk_editor *editor, void *user) {
    (void)user;
    return rk_editor_offline_client(editor) != NULL;
}

static bool is_paused(rk_editor *editor, void *user) {
    return is_offline(editor, user) && rk_editor_offline_client(editor)->status.is_paused;
}

static void play_start_scene(rk_editor *editor, void *playing) {
    (void)editor;
    rk_playing_start(playing, NULL, 1);
}

static void play_open_scene(rk_editor *editor, void *playing) {
    (void)editor;
    rk_playing_start(playing, rk_playing_open_scene(playing), 1);
}

static void play_online(rk_editor *editor, void *user) {
    (void)editor;
    rk_playing *playing = user;
    rk_playing_start(playing, playing->network.uses_open_scene ? rk_playing_open_scene(playing) : NULL,
                     playing->network.client_count);
}

static void toggle_pause(rk_editor *editor, void *user) {
    rk_play_client_order(rk_editor_offline_client(editor),
                         json_pack("{ss}", "do", is_paused(editor, user) ? "play" : "pause"));
}

static void step(rk_editor *editor, void *user) {
    (void)user;
    rk_play_client_order(rk_editor_offline_client(editor), json_pack("{ss}", "do", "step"));
}

static void stop(rk_editor *editor, void *playing) {
    (void)editor;
    rk_playing_stop(playing);
}

void rk_editor_add_play_commands(rk_editor *editor) {
    rk_playing *playing = RK_EDITOR_SERVICE(editor, rk_playing);
    const rk_editor_command_desc commands[] = {
        {"play.start", playing, "Play from the Start", play_start_scene, "Play", 0, "F5",
         "media-playback-start-symbolic", true, true},
        {"play.scene", playing, "Play the Open Scene", play_open_scene, "Play", 0, "F6", "play-scene-symbolic", true,
         true, has_open_scene},
        {"play.online", playing, "Play Online", play_online, "Play", 0, "Shift+F5", "play-online-symbolic", true, true},
        {"play.pause", playing, "Pause", toggle_pause, "Play", 1, "F7", "media-playback-pause-symbolic", true, true,
         is_offline, is_paused},
        {"play.step", playing, "Step a Tick", step, "Play", 1, "F10", "media-skip-forward-symbolic", true, true,
         is_offline},
        {"play.stop", playing, "Stop", stop, "Play", 1, "F8", "media-playback-stop-symbolic", true, true, is_under_way},
    };
    rk_editor_add_commands(editor, commands, RK_COUNT(commands));
}

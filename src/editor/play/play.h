#pragma once
#include "editor/play/client.h"
#include "editor/play/session.h"

#define RK_MAX_PLAY_CLIENTS 4

typedef enum rk_play_phase { RK_PLAY_STOPPED, RK_PLAY_WAITING, RK_PLAY_PLAYING } rk_play_phase;

/// How to play online. It is kept in play.json.
typedef struct rk_play_network {
    uint32_t client_count; ///< From 2. The first is the host, and the others have the lag.
    uint32_t delay_ms, jitter_ms, loss_percent;
    bool uses_open_scene; ///< Otherwise the project's `play_scene`, or its start scene.
} rk_play_network;

#define RK_MAX_PLAY_DELAY_MS 1000
#define RK_MAX_PLAY_LOSS_PERCENT 50

/// A service.
typedef struct rk_playing {
    rk_editor *editor;
    rk_play_phase phase;
    char *awaited; ///< While it is waiting.
    rk_play_network network;

    char *scene; ///< From the project, or NULL for its own choice.
    uint32_t client_count;
    rk_play_client *clients[RK_MAX_PLAY_CLIENTS]; ///< A guest is NULL until the host listens.
    uint32_t chosen;                              ///< It has the gamepads, and the live panels show it.
    uint16_t port;
    rk_play_session session;
    RK_ARRAY(rk_play_client *) leaving;
    char *covered_panel; ///< The one that the Game panel came in front of, or NULL.
    rk_play_size size;   ///< Of a picture, for the first frames of the next game.
} rk_playing;

/// With its commands and the live model.
void rk_editor_add_play(rk_editor *editor);
void rk_editor_add_play_commands(rk_editor *editor);
void rk_editor_add_live(rk_editor *editor);

/// The open scene's path. NULL if there is none, or it is a prefab.
const char *rk_playing_open_scene(const rk_playing *playing);
/// In place of any game that is playing. `scene` may be NULL.
void rk_playing_start(rk_playing *playing, const char *scene, uint32_t client_count);
/// Returns at once. The games have five seconds to end in good order.
void rk_playing_stop(rk_playing *playing);
void rk_playing_choose(rk_playing *playing, uint32_t client);
/// Brings the numbers into range.
void rk_playing_set_network(rk_playing *playing, rk_play_network network);

/// The chosen client if it is answering, or else NULL.
rk_play_client *rk_editor_running_client(const rk_editor *editor);
/// The same, but NULL online too, where time cannot be changed.
rk_play_client *rk_editor_offline_client(const rk_editor *editor);

/// The phase, the choice, or a client's state or status has changed.
RK_EVENT(rk_play_changed, { char unused; });

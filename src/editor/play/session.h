#pragma once
#include "base/os/file.h"
#include "base/os/private_folder.h"
#include <retick/editor/play.h>

/// What the contributors have made ready. A zeroed one is closed.
struct rk_play_session {
    rk_editor *editor;
    rk_private_folder folder; ///< It is the overlay, and has the sockets.
    rk_strings arguments;
    bool is_refused;
    rk_error refusal;
    rk_arena arena;
};

/// The editor's own conditions and additions.
void rk_editor_add_play_contributors(rk_editor *editor);
/// What a contributor is waiting for, in `arena`, or NULL.
const char *rk_play_awaited(rk_editor *editor, rk_arena *arena);
/// Asks the contributors. False if it is refused. Close it either way.
bool rk_play_session_open(rk_play_session *session, rk_editor *editor);
/// Both are copied.
void rk_play_add_flag(rk_play_session *session, const char *flag, const char *value);
void rk_play_session_close(rk_play_session *session);

#pragma once
#include <retick/editor/editor.h>

/// What is about to be played. It lasts for the call that it is passed to.
typedef struct rk_play_session rk_play_session;

/// A condition for playing, or an addition to it. Either function may be NULL.
typedef struct rk_play_contributor_desc {
    const char *id;
    void *user;
    /// Called once nobody has anything to wait for, in the order of adding, until one refuses.
    void (*prepare)(rk_editor *editor, void *user, rk_play_session *session);
    /// What play is to wait for, such as "the scripts to compile", or NULL. It is asked until it gives NULL.
    const char *(*awaits)(rk_editor *editor, void *user);
} rk_play_contributor_desc;

RK_API void rk_editor_add_play_contributor(rk_editor *editor, const rk_play_contributor_desc *desc);

/// Nothing is played, and the maker is told why.
RK_API void rk_play_refuse(rk_play_session *session, const char *format, ...) RK_PRINTF(2, 3);
/// The game reads a copy of `bytes` in place of an asset or game.json, until that is saved again. `path` starts from
/// the project. Play is refused if there is no such file.
RK_API void rk_play_replace_file(rk_play_session *session, const char *path, const void *bytes, size_t size);
/// As `--set KEY=VALUE`.
RK_API void rk_play_set_option(rk_play_session *session, const char *key, const char *value);

/// From when the game is started until it is stopped.
RK_API bool rk_editor_is_playing(const rk_editor *editor);
RK_EVENT(rk_play_started, { char unused; });
RK_EVENT(rk_play_stopped, { char unused; });

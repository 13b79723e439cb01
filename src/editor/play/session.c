#include "editor/play/session.h"

#include "base/os/overlay.h"
#include "editor/core/editor.h"
#include "editor/play/codes.h"
#include <stdarg.h>
#include <stdio.h>

void rk_editor_add_play_contributor(rk_editor *editor, const rk_play_contributor_desc *desc) {
    RK_EXTEND(editor, rk_play_contributor_desc, desc);
}

void rk_play_refuse(rk_play_session *session, const char *format, ...) {
    char reason[sizeof session->refusal.message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    if (!session->is_refused) {
        rk_fail(&session->refusal, RK_CODE_PLAY_REFUSED, (rk_place){0}, "%s", reason);
    }
    session->is_refused = true;
}

void rk_play_replace_file(rk_play_session *session, const char *path, const void *bytes, size_t size) {
    const char *file = rk_editor_file(session->editor, &session->arena, path);
    rk_error err;
    if (!rk_overlay_add(session->folder.path, file, bytes, size, &err)) {
        rk_play_refuse(session, "%s cannot be played: %s", path, err.message);
    }
}

void rk_play_add_flag(rk_play_session *session, const char *flag, const char *value) {
    // In one word, so that a value may start with dashes.
    rk_array_push(&session->arguments, rk_arena_format(&session->arena, "%s=%s", flag, value));
}

void rk_play_set_option(rk_play_session *session, const char *key, const char *value) {
    rk_play_add_flag(session, "--set", rk_arena_format(&session->arena, "%s=%s", key, value));
}

const char *rk_play_awaited(rk_editor *editor, rk_arena *arena) {
    RK_EACH_EXTENSION(editor, rk_play_contributor_desc, contributor) {
        const rk_extension_call call = rk_extension_enter(editor, contributor);
        const char *awaited = contributor->awaits != NULL ? contributor->awaits(editor, contributor->user) : NULL;
        if (rk_extension_leave(editor, call) && awaited != NULL) {
            return rk_arena_string(arena, awaited);
        }
    }
    return NULL;
}

bool rk_play_session_open(rk_play_session *session, rk_editor *editor) {
    *session = (rk_play_session){editor};
    session->is_refused = !rk_private_folder_open(&session->folder, &session->arena, "retick-play-", &session->refusal);
    RK_EACH_EXTENSION(editor, rk_play_contributor_desc, contributor) {
        if (!session->is_refused && contributor->prepare != NULL) {
            const size_t argument_count = session->arguments.count;
            const rk_extension_call call = rk_extension_enter(editor, contributor);
            contributor->prepare(editor, contributor->user, session);
            if (!rk_extension_leave(editor, call)) {
                session->is_refused = false;
                session->arguments.count = argument_count;
            }
        }
    }
    return !session->is_refused;
}

void rk_play_session_close(rk_play_session *session) {
    rk_private_folder_close(&session->folder);
    rk_array_free(&session->arguments);
    rk_arena_free(&session->arena);
    *session = (rk_play_session){0};
}

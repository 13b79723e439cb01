#include "editor/documents/documents.h"
#include "editor/play/session.h"
#include "editor/project/edit_game.h"

static const char *await_scripts(rk_editor *editor, void *user) {
    (void)user;
    return rk_editor_code_state(editor) == RK_CODE_IS_BUILDING ? "the scripts to compile" : NULL;
}

static void check_scripts(rk_editor *editor, void *user, rk_play_session *session) {
    (void)user;
    if (rk_editor_code_state(editor) == RK_CODE_IS_UNTRUSTED) {
        rk_play_refuse(session, "playing runs the project's code; trust the project first");
    } else if (rk_editor_code_state(editor) == RK_CODE_IS_BROKEN) {
        rk_play_refuse(session, "the project has errors, so it cannot be played; mend those in the Console");
    }
}

static void add_unsaved_documents(rk_editor *editor, void *user, rk_play_session *session) {
    (void)user;
    const rk_document *document = NULL;
    for (size_t i = 0; (document = rk_editor_document_at(editor, i)) != NULL; i++) {
        // The compiler would not see a stand-in, and the cache would keep the old code under the new text's hash.
        if (rk_document_has_unsaved_edits(document) && document->is_text) {
            rk_editor_toast(editor, RK_LOG_WARNING, "%s plays as it was last saved", rk_document_path(document));
        } else if (rk_document_has_unsaved_edits(document)) {
            rk_text text = {0};
            rk_document_text(document, &text);
            rk_play_replace_file(session, rk_document_path(document), text.items, text.count);
            rk_array_free(&text);
        }
    }
}

void rk_editor_add_play_contributors(rk_editor *editor) {
    rk_editor_add_play_contributor(editor,
                                   &(rk_play_contributor_desc){"play.scripts", NULL, check_scripts, await_scripts});
    rk_editor_add_play_contributor(editor, &(rk_play_contributor_desc){"play.documents", NULL, add_unsaved_documents});
}

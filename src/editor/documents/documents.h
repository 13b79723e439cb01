#pragma once
#include "editor/documents/source.h"
#include <retick/editor/documents.h>

typedef enum rk_document_kind { RK_DOCUMENT_OTHER, RK_DOCUMENT_SCENE, RK_DOCUMENT_PREFAB } rk_document_kind;

struct rk_document {
    rk_editor *editor;
    char *path;
    rk_document_kind kind;
    /// Source code or prose. Its root has the one member "text", and whatever edits it keeps its own history.
    bool is_text;
    /// A Tiled map, tileset or template. Its root is as modules/tilemap/tree/tree.h says.
    bool is_tiled;
    json_t *root;
    json_t *saved; ///< What the file held when it was last read or written.
    /// As it was last read, and not as it was last saved, so that undoing gives the very same bytes back.
    rk_source source;
    bool has_byte_order_mark;
    uint64_t disk_hash;  ///< Of the bytes that `saved` stands for.
    bool is_in_conflict; ///< The file is another by now, or is gone, and could not just be read again.
    bool is_trashed;     ///< A step took its file away. It stays open only while some of its edits can be redone.
    uint32_t last_key;
};

void rk_editor_add_documents(rk_editor *editor);
/// Those of source code and prose. It ends with NULL.
extern const char *const rk_text_extensions[];
bool rk_is_text_file(const char *path);
/// NULL unless it is open.
rk_document *rk_editor_find_document(const rk_editor *editor, const char *path);

/// Appends what saving would write, as UTF-8.
void rk_document_text(const rk_document *document, rk_text *text);
/// An undoable edit that gives it what `text` reads as.
bool rk_document_replace_text(rk_document *document, const char *text, const char *label, rk_error *err);

/// Whether its file is no longer what was last read or written.
bool rk_document_is_outdated(const rk_document *document);
/// For edits that were made while the file had that hash. If it has another by now, that is a conflict.
void rk_document_set_base(rk_document *document, uint64_t disk_hash);

/// For a file that the editor has itself moved to `path`, or rewritten, as part of a step of its own. Reads it again
/// and makes no step. `unsaved` is the text that it is to have instead, or NULL. A failure leaves it in conflict.
bool rk_document_follow(rk_document *document, const char *path, const char *unsaved, rk_error *err);
/// It still has its old path. `rk_document_changed` comes once it has the new one.
RK_EVENT(rk_document_moving, {
    rk_document *document;
    const char *path;
});

// The two ways out of a conflict.

/// Reads the file again, as an edit that can be undone.
bool rk_document_reload(rk_document *document, rk_error *err);
/// Saves, whatever the file has become.
bool rk_document_overwrite(rk_document *document, rk_error *err);

/// `is_in_conflict` has changed.
RK_EVENT(rk_document_conflict_changed, { rk_document *document; });

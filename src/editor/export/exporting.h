#pragma once
#include "base/os/child.h"
#include <jansson.h>
#include <retick/editor/editor.h>

// Runs `retick export` for the Build dialog.

typedef struct rk_export_kind {
    const char *id, *title;
    const char *flag; ///< May be NULL.
} rk_export_kind;

extern const rk_export_kind rk_export_kinds[];
extern const size_t rk_export_kind_count;

typedef enum rk_export_phase {
    RK_EXPORT_IDLE,
    RK_EXPORT_RUNNING,
    RK_EXPORT_CANCELLING,
    RK_EXPORT_DONE,
    RK_EXPORT_FAILED,
    RK_EXPORT_CANCELLED,
} rk_export_phase;

typedef struct rk_exporting {
    rk_editor *editor;
    json_t *choices; ///< The maker's, as they are kept.

    rk_export_phase phase;
    float share;
    rk_text step;     ///< What it is doing, or at the end what it has made.
    rk_text problems; ///< The first few, one to a line. The Console has all.
    uint32_t problem_count;
    rk_text folder; ///< The last export's, absolute.

    rk_child child;
    rk_text unheard;
} rk_exporting;

void rk_editor_add_exporting(rk_editor *editor);
void rk_editor_add_export_view(rk_editor *editor);

/// An index into `rk_export_kinds`.
size_t rk_exporting_kind(const rk_exporting *exporting);
void rk_exporting_set_kind(rk_exporting *exporting, size_t kind);
/// That kind's: absolute, or from the project's folder. `arena` may own it.
const char *rk_exporting_folder(const rk_exporting *exporting, rk_arena *arena);
/// An empty one brings back the default.
void rk_exporting_set_folder(rk_exporting *exporting, const char *folder);

RK_INLINE bool rk_exporting_is_busy(const rk_exporting *exporting) {
    return exporting->phase == RK_EXPORT_RUNNING || exporting->phase == RK_EXPORT_CANCELLING;
}

/// Saves every document first. Does nothing if that fails, if one is running, or if the project is not trusted.
void rk_exporting_start(rk_exporting *exporting);
void rk_exporting_cancel(rk_exporting *exporting);

RK_EVENT(rk_exporting_changed, { char unused; });

#pragma once
#include "base/array.h"
#include "base/memory.h"
#include <retick/editor/editor.h>

// What is wrong with the project's assets, as they are on disk. Paths start from the assets folder.

typedef enum rk_ailment {
    RK_AILMENT_MISSING,
    RK_AILMENT_BROKEN,
    RK_AILMENT_META,
    RK_AILMENT_DUPLICATE,
    RK_AILMENT_UNUSED,
} rk_ailment;

typedef struct rk_finding {
    rk_ailment ailment;
    const char *path;
    const char *detail;
    /// For a missing one, the only file of its name, or NULL. For a duplicate, the copy to keep.
    const char *other;
    const char *user; ///< The first file that names a missing one.
    uint32_t code, line, column;
} rk_finding;

typedef struct rk_findings {
    RK_ARRAY(rk_finding) all; ///< In the order of their ailments.
    rk_arena arena;
} rk_findings;

/// A service. It examines the project in the background, and only while `is_watched`.
typedef struct rk_health {
    rk_editor *editor;
    rk_findings findings;
    bool is_watched;
    bool is_outdated;
    struct rk_examination *examination; ///< NULL unless one is under way.
} rk_health;

void rk_editor_add_asset_health(rk_editor *editor);
void rk_health_watch(rk_health *health, bool is_watched);
RK_INLINE bool rk_health_is_settled(const rk_health *health) {
    return !health->is_outdated && health->examination == NULL;
}
RK_EVENT(rk_health_changed, { char unused; });

/// What its fix is called. For a missing one with no `other`, the maker has to choose that first.
const char *rk_finding_fix_title(const rk_finding *finding);
/// The fix of a broken one opens it. All others but that of metas can be undone.
bool rk_finding_fix(rk_editor *editor, const rk_finding *finding, rk_error *err);
/// Opens the file that there is to look at.
void rk_finding_show(rk_editor *editor, const rk_finding *finding);

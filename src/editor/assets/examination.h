#pragma once
#include "assets/manager.h"
#include "editor/assets/health.h"

/// The work behind Asset Health, which needs nothing of the editor's while it runs.
typedef struct rk_examination {
    rk_health *health;
    rk_work_id work;
    rk_manager_desc manager; ///< With the edit game's importers, and no catalog.
    rk_findings findings;
} rk_examination;

/// On any thread.
void rk_examine(void *examination, const rk_work *work);

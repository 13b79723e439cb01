#pragma once
#include "host/reload/reloader.h"
#include <retick/log.h>

// What a maker is told of reloads, in the log and on the screen.

#define RK_COMPARE_OPTION "reload.compare_seconds"

/// The options of reloading, the panel, and the key that restarts the scene. They rest in a game with no reloader.
void rk_builder_add_reloading(rk_builder *builder);
void rk_reload_log_outcome(rk_logger *logger, const rk_reload_outcome *outcome);
void rk_reload_log_finding(rk_logger *logger, const rk_finding *finding);

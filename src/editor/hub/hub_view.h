#pragma once
#include "editor/shell/app.h"

/// Opens `project`, first asking whether to trust it unless that is settled. For NULL, or while it asks, the hub shows.
/// False, showing nothing new, if there is no project there.
bool rk_hub_start(rk_app *app, const char *project, bool trusts, rk_error *err);

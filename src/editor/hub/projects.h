#pragma once
#include "editor/settings/user_settings.h"

// What the user's settings remember of projects. A `folder` is absolute.

/// The latest first. NULL after the last.
const char *rk_projects_recent(const rk_user_settings *settings, size_t index);
/// Puts it first, or takes it off the list.
void rk_projects_set_recent(rk_user_settings *settings, const char *folder, bool is_recent);
bool rk_projects_is_trusted(const rk_user_settings *settings, const char *folder);
void rk_projects_trust(rk_user_settings *settings, const char *folder);

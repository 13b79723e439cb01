#pragma once
#include "editor/core/editor.h"

/// Opens a project with the models of all built-in features, and no view. Returns NULL if there is no project there.
rk_editor *rk_editor_open(const rk_editor_desc *desc, rk_error *err);

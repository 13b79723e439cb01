#pragma once
#include "base/memory.h"
#include "base/text.h"
#include <jansson.h>
#include <retick/asset_manager.h>
#include <retick/color.h>

// An asset's import settings are the member "import" of its meta. Only frames may depend on them, since state hashes
// are the same without metas. docs/assets.md lists them.

#define RK_SETTINGS_MEMBER "import"

/// Returns a new reference to an object, or NULL if the asset that opens at `file` has none.
json_t *rk_import_settings(const char *file);
/// Appends what an export keeps of them, in the file at `rk_packed_settings_path`. False if there are none.
bool rk_import_settings_pack(const char *file, rk_text *packed);
const char *rk_packed_settings_path(rk_arena *arena, const char *file);
/// Has the importer run again when they change.
void rk_import_depend_on_settings(rk_import *import);
/// Reads "#rrggbb". `text` may be NULL.
bool rk_setting_parse_color(const char *text, rk_color *color);
/// Warns that a setting is passed over, since it is not `wanted`.
void rk_setting_refuse(rk_report *report, const char *file, const char *key, const char *wanted);

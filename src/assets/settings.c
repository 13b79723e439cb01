#include "assets/settings.h"

#include "assets/codes.h"
#include "assets/import.h"
#include "assets/versions.h"
#include "base/json.h"
#include "base/os/file.h"

enum { COLOR_DIGITS = 6 };

json_t *rk_import_settings(const char *file) {
    rk_arena arena = {0};
    rk_json_document meta;
    json_t *settings = NULL;
    // What is wrong with a meta is for the database to say.
    if (rk_json_load(&meta, rk_arena_format(&arena, "%s" RK_META_ENDING, file), NULL)) {
        settings = json_object_get(meta.root, RK_SETTINGS_MEMBER);
        settings = json_is_object(settings) ? json_incref(settings) : NULL;
        rk_json_free(&meta);
    }
    rk_arena_free(&arena);
    return settings;
}

void rk_import_depend_on_settings(rk_import *import) {
    rk_asset_version *version = ((rk_import_call *)import)->version;
    if (version) {
        rk_version_depend(version, rk_arena_format(rk_import_arena(import), "%s" RK_META_ENDING, import->path));
    }
}

bool rk_setting_parse_color(const char *text, rk_color *color) {
    if (!text || text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != COLOR_DIGITS ||
        text[1 + COLOR_DIGITS]) {
        return false;
    }
    const unsigned long bits = strtoul(text + 1, NULL, 16);
    *color = (rk_color){(uint8_t)(bits >> 16), (uint8_t)(bits >> 8), (uint8_t)bits, UINT8_MAX};
    return true;
}

void rk_setting_refuse(rk_report *report, const char *file, const char *key, const char *wanted) {
    rk_arena arena = {0};
    rk_report_warning(report, RK_CODE_IMPORT_SETTING, (rk_place){rk_arena_format(&arena, "%s" RK_META_ENDING, file)},
                      "the import setting '%s' is passed over; make it %s", key, wanted);
    rk_arena_free(&arena);
}

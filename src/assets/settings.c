#include "assets/settings.h"

#include "assets/codes.h"
#include "assets/import.h"
#include "assets/versions.h"
#include "base/json.h"
#include "base/os/path.h"
#include "base/pack.h"

enum { COLOR_DIGITS = 6 };

const char *rk_packed_settings_path(rk_arena *arena, const char *file) {
    const char *name = rk_path_name(file);
    return rk_arena_format(arena, "%.*s.%s." RK_SETTINGS_MEMBER, (int)(name - file), file, name);
}

json_t *rk_import_settings(const char *file) {
    rk_arena arena = {0};
    rk_json_document meta;
    json_t *settings = NULL;
    const char *path = rk_path_is_packed(file) ? rk_packed_settings_path(&arena, file)
                                               : rk_arena_format(&arena, "%s" RK_META_ENDING, file);
    // What is wrong with a meta is for the database to say.
    if (rk_json_load(&meta, path, NULL)) {
        settings = json_object_get(meta.root, RK_SETTINGS_MEMBER);
        settings = json_is_object(settings) ? json_incref(settings) : NULL;
        rk_json_free(&meta);
    }
    rk_arena_free(&arena);
    return settings;
}

bool rk_import_settings_pack(const char *file, rk_text *packed) {
    json_t *settings = rk_import_settings(file);
    char *text = json_dumps(settings, JSON_COMPACT | JSON_SORT_KEYS);
    const bool has_any = text != NULL;
    if (has_any) {
        rk_text_printf(packed, "{\"" RK_SETTINGS_MEMBER "\":%s}", text);
    }
    free(text);
    json_decref(settings);
    return has_any;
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

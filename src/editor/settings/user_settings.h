#pragma once
#include <jansson.h>
#include <retick/editor/editor.h>

/// editor.json in the user's config folder. Each project has it as a service, and the hub has its own.
typedef struct rk_user_settings {
    rk_editor *editor; ///< NULL for the hub's.
    char *file;        ///< NULL if the user has no home.
    json_t *root;
} rk_user_settings;

typedef enum rk_editor_theme { RK_THEME_SYSTEM, RK_THEME_LIGHT, RK_THEME_DARK } rk_editor_theme;
/// As the file has them.
extern const char *const rk_editor_theme_names[3];

enum { RK_LEAST_FONT_SIZE = 9, RK_DEFAULT_FONT_SIZE = 12, RK_MOST_FONT_SIZE = 24 };

rk_user_settings *rk_user_settings_load(void);
void rk_user_settings_free(rk_user_settings *settings);
void rk_editor_add_user_settings(rk_editor *editor);

/// The member `key` of the object `group`, or for NULL of the whole file. NULL if there is none.
json_t *rk_user_setting(const rk_user_settings *settings, const char *group, const char *key);
/// Takes `value`, or removes the member for NULL, and saves. What another editor has saved meanwhile is kept.
void rk_user_setting_set(rk_user_settings *settings, const char *group, const char *key, json_t *value);

rk_editor_theme rk_user_theme(const rk_user_settings *settings);
/// In pixels.
int rk_user_font_size(const rk_user_settings *settings);
/// A command line in which `{file}`, `{line}` and `{column}` stand for a place, or "" for the built-in code view.
const char *rk_user_code_editor(const rk_user_settings *settings);

RK_EVENT(rk_user_settings_changed, { char unused; });

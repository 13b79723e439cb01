#include "editor/settings/user_settings.h"

#include "base/os/path.h"
#include "editor/core/editor.h"
#include "editor/settings/state_file.h"

const char *const rk_editor_theme_names[3] = {"system", "light", "dark"};

rk_user_settings *rk_user_settings_load(void) {
    rk_arena arena = {0};
    rk_user_settings *settings = RK_NEW(rk_user_settings, 1);
    const char *folder = rk_path_of_user_config(&arena);
    settings->file = folder != NULL ? rk_copy_string(rk_path_join(&arena, folder, "editor.json")) : NULL;
    settings->root = rk_state_file_read(settings->file);
    rk_arena_free(&arena);
    return settings;
}

void rk_user_settings_free(rk_user_settings *settings) {
    json_decref(settings->root);
    free(settings->file);
    free(settings);
}

static void destroy_settings(void *instance) {
    rk_user_settings_free(instance);
}

void rk_editor_add_user_settings(rk_editor *editor) {
    rk_user_settings *settings = rk_user_settings_load();
    settings->editor = editor;
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_user_settings", settings, .destroy = destroy_settings});
}

json_t *rk_user_setting(const rk_user_settings *settings, const char *group, const char *key) {
    return json_object_get(group != NULL ? json_object_get(settings->root, group) : settings->root, key);
}

void rk_user_setting_set(rk_user_settings *settings, const char *group, const char *key, json_t *value) {
    json_t *on_disk = rk_state_file_read(settings->file);
    json_object_update_new(settings->root, on_disk);
    if (group != NULL && !json_is_object(json_object_get(settings->root, group))) {
        json_object_set_new(settings->root, group, json_object());
    }
    json_t *holder = group != NULL ? json_object_get(settings->root, group) : settings->root;
    if (value != NULL) {
        json_object_set_new(holder, key, value);
    } else {
        json_object_del(holder, key);
    }
    rk_error err;
    const bool is_saved = settings->file == NULL || rk_state_file_write(settings->file, settings->root, &err);
    if (settings->editor == NULL) {
        return;
    }
    if (!is_saved) {
        rk_editor_tell(settings->editor, &err);
    }
    RK_PUBLISH(settings->editor->events, rk_user_settings_changed, &(rk_user_settings_changed){0});
    rk_editor_wake(settings->editor);
}

rk_editor_theme rk_user_theme(const rk_user_settings *settings) {
    const char *name = json_string_value(rk_user_setting(settings, NULL, "theme"));
    for (size_t i = 0; name != NULL && i < RK_COUNT(rk_editor_theme_names); i++) {
        if (strcmp(name, rk_editor_theme_names[i]) == 0) {
            return (rk_editor_theme)i;
        }
    }
    return RK_THEME_SYSTEM;
}

int rk_user_font_size(const rk_user_settings *settings) {
    const double size = json_number_value(rk_user_setting(settings, NULL, "font_size"));
    return size >= RK_LEAST_FONT_SIZE && size <= RK_MOST_FONT_SIZE ? (int)size : RK_DEFAULT_FONT_SIZE;
}

const char *rk_user_code_editor(const rk_user_settings *settings) {
    const char *command = json_string_value(rk_user_setting(settings, NULL, "code_editor"));
    return command != NULL ? command : "";
}

#include "editor/hub/projects.h"

#include <string.h>

#define MOST_RECENT 24

const char *rk_projects_recent(const rk_user_settings *settings, size_t index) {
    return json_string_value(json_array_get(rk_user_setting(settings, NULL, "recent"), index));
}

void rk_projects_set_recent(rk_user_settings *settings, const char *folder, bool is_recent) {
    json_t *recent = json_array();
    if (is_recent) {
        json_array_append_new(recent, json_string(folder));
    }
    const char *other = NULL;
    for (size_t i = 0; (other = rk_projects_recent(settings, i)) != NULL && json_array_size(recent) < MOST_RECENT;
         i++) {
        if (strcmp(other, folder) != 0) {
            json_array_append_new(recent, json_string(other));
        }
    }
    rk_user_setting_set(settings, NULL, "recent", recent);
}

bool rk_projects_is_trusted(const rk_user_settings *settings, const char *folder) {
    return json_is_true(rk_user_setting(settings, "trusted", folder));
}

void rk_projects_trust(rk_user_settings *settings, const char *folder) {
    rk_user_setting_set(settings, "trusted", folder, json_true());
}

#include "editor/project_settings/game_settings.h"

#include "editor/documents/json_tree.h"
#include "editor/shell/codes.h"
#include "runtime/project_actions.h"
#include <retick/physics.h>

#define IGNORED_LAYERS "resources.rk_physics.ignored_layers"

json_t *rk_game_option(const rk_document *game, const char *key) {
    json_t *whole = json_object_get(rk_document_root(game), key);
    return whole != NULL ? whole : rk_document_get(game, key);
}

static bool set_key(rk_document *game, const char *key, json_t *value, rk_error *err) {
    if (strchr(key, '.') == NULL || json_object_get(rk_document_root(game), key) == NULL) {
        return rk_document_set(game, key, value, err);
    }
    rk_document_replace(game, rk_json_with(rk_document_root(game), &(rk_json_step){key}, 1, value), "Set an option",
                        key);
    return true;
}

bool rk_game_set_option(rk_document *game, const rk_option_desc *option, json_t *value, rk_error *err) {
    if (json_is_string(value) && option->check != NULL && !option->check(json_string_value(value), err)) {
        json_decref(value);
        return false;
    }
    return set_key(game, option->key, value, err);
}

static bool check_name(const rk_document *game, const char *name, const char *old_name, rk_error *err) {
    if (!rk_action_name_is_valid(name)) {
        return rk_fail(err, RK_CODE_EDITOR_BAD_NAME, (rk_place){0},
                       "'%s' cannot become an ACTION_ constant; use up to 63 ASCII letters, digits and underscores",
                       name);
    }
    const char *other = NULL;
    json_t *action = NULL;
    json_object_foreach(rk_document_get(game, "actions"), other, action) {
        if (rk_equal_ignoring_case(other, name) && strcmp(other, old_name) != 0) {
            return rk_fail(err, RK_CODE_EDITOR_BAD_NAME, (rk_place){0},
                           "there is an action '%s' already; choose another name", other);
        }
    }
    return true;
}

bool rk_game_add_action(rk_document *game, const char *name, const char *type, rk_error *err) {
    rk_arena arena = {0};
    const bool ok =
        check_name(game, name, "", err) &&
        rk_document_set(game, rk_arena_format(&arena, "actions.%s", name), json_pack("{s:s}", "type", type), err);
    rk_arena_free(&arena);
    return ok;
}

bool rk_game_rename_action(rk_document *game, const char *from, const char *to, rk_error *err) {
    if (!check_name(game, to, from, err)) {
        return false;
    }
    json_t *actions = json_object();
    const char *name = NULL;
    json_t *action = NULL;
    json_object_foreach(rk_document_get(game, "actions"), name, action) {
        json_object_set(actions, strcmp(name, from) == 0 ? to : name, action);
    }
    rk_document_replace(game, rk_json_with(rk_document_root(game), &(rk_json_step){"actions"}, 1, actions),
                        "Rename an action", NULL);
    return true;
}

bool rk_game_set_keys(rk_document *game, const char *path, const char *names, rk_error *err) {
    json_t *keys = json_array();
    for (names += strspn(names, ", "); *names != '\0'; names += strspn(names, ", ")) {
        json_t *name = json_stringn_nocheck(names, strcspn(names, ", "));
        names += json_string_length(name);
        json_array_append_new(keys, name);
        if (!rk_project_add_key(&(rk_key_set){0}, json_string_value(name), (rk_place){0}, err)) {
            json_decref(keys);
            return false;
        }
    }
    return rk_document_set(game, path, keys, err);
}

static uint32_t ignored_by(const rk_document *game, uint32_t layer) {
    const double mask = json_number_value(json_array_get(rk_game_option(game, IGNORED_LAYERS), layer));
    return mask >= 0 && mask <= UINT32_MAX ? (uint32_t)mask : 0;
}

bool rk_game_layers_collide(const rk_document *game, uint32_t a, uint32_t b) {
    return !(ignored_by(game, a) >> b & 1) && !(ignored_by(game, b) >> a & 1);
}

bool rk_game_set_layers_collide(rk_document *game, uint32_t a, uint32_t b, bool collide, rk_error *err) {
    json_t *masks = json_array();
    uint32_t any = 0;
    for (uint32_t layer = 0; layer < RK_LAYER_COUNT; layer++) {
        const uint32_t bit = (layer == a ? 1u << b : 0) | (layer == b ? 1u << a : 0);
        const uint32_t mask = collide ? ignored_by(game, layer) & ~bit : ignored_by(game, layer) | bit;
        json_array_append_new(masks, json_integer(mask));
        any |= mask;
    }
    if (any == 0) {
        // So that each scene's own counts again.
        json_decref(masks);
    }
    return set_key(game, IGNORED_LAYERS, any != 0 ? masks : NULL, err);
}

// profile.json. Saving reads it again and puts in only what has changed, so what another version of the game, or
// another copy that is running, has written there stays.
#include "assets/manager.h"
#include "ecs/bounded.h"
#include "runtime/codes.h"
#include "runtime/game.h"
#include "runtime/scene.h"
#include "runtime/user_file.h"
#include "runtime/values.h"
#include <math.h>
#include <retick/bounded.h>

/// Enough for any float to read back the same.
enum { FLOAT_DIGITS = 9 };

static json_t *fit_whole_number(const rk_type *type, double number) {
    const double beyond = ldexp(1, type->size < 8 ? 8 * (int)type->size - (type->kind == RK_KIND_INT) : 53);
    return json_integer((json_int_t)fmin(fmax(round(number), type->kind == RK_KIND_INT ? -beyond : 0), beyond - 1));
}

static json_t *fit(const rk_type *type, json_t *stored);

static json_t *fit_items(const rk_type *type, json_t *stored) {
    const rk_type *array = type->bound == RK_BOUND_LIST ? rk_bounded_array(type) : type;
    json_t *items = json_array();
    for (uint32_t i = 0; i < array->count && i < json_array_size(stored); i++) {
        json_array_append_new(items, fit(array->element, json_array_get(stored, i)));
    }
    return items;
}

static json_t *fit_fields(const rk_type *type, json_t *stored) {
    json_t *fields = json_copy(stored);
    for (const rk_field *field = type->fields; field < type->fields + type->count; field++) {
        if (json_object_get(stored, field->name) != NULL) {
            json_object_set_new(fields, field->name, fit(field->type, json_object_get(stored, field->name)));
        }
    }
    return fields;
}

/// The nearest to a stored value that a field can hold since it has changed its type or its length.
static json_t *fit(const rk_type *type, json_t *stored) {
    const bool is_number = json_is_number(stored) || json_is_boolean(stored);
    const double number = json_is_true(stored) ? 1 : json_number_value(stored);
    const bool is_wide = type->size == sizeof(int64_t) && json_is_integer(stored) && number >= 0;
    if (type->bound == RK_BOUND_STRING && json_is_string(stored)) {
        return json_stringn(json_string_value(stored), rk_string_fitting_(json_string_value(stored), type->size - 1));
    }
    if ((type->kind == RK_KIND_ARRAY || type->bound == RK_BOUND_LIST) && json_is_array(stored)) {
        return fit_items(type, stored);
    }
    if (rk_value_field_count(type) > 0 && json_is_object(stored)) {
        return fit_fields(type, stored);
    }
    if (type->kind == RK_KIND_BOOL && is_number) {
        return json_boolean(number != 0);
    }
    if (type->kind == RK_KIND_FLOAT && json_is_boolean(stored)) {
        return json_real(number);
    }
    if ((type->kind == RK_KIND_INT || type->kind == RK_KIND_UINT) && is_number && !is_wide) {
        return fit_whole_number(type, number);
    }
    return json_incref(stored);
}

/// Returns false if the field cannot hold all that is stored. `bytes` then get as much as it can.
static bool read_field(rk_game *game, const rk_node *node, const rk_field *field, uint8_t *bytes) {
    rk_report quiet = {0};
    rk_node_reader reader = *node->reader;
    reader.report = &quiet;
    rk_node fitted = *node;
    fitted.reader = &reader;
    fitted.value = fit(field->type, node->value);
    rk_arena arena = {0};
    rk_read_value(&(rk_value_reader){rk_assets_catalog(game->assets), &arena}, &fitted, field->type, bytes);
    const bool is_same =
        json_equal(fitted.value, node->value) || (json_is_number(fitted.value) && json_is_number(node->value) &&
                                                  json_number_value(fitted.value) == json_number_value(node->value));
    json_decref(fitted.value);
    rk_arena_free(&arena);
    return is_same && quiet.error_count == 0;
}

static void load(rk_game *game, const rk_node *root, const rk_profile *profile) {
    const rk_node object = rk_node_member(root, profile->type->name);
    for (uint32_t i = 0; rk_node_is_object(&object) && i < profile->type->count; i++) {
        const rk_field *field = &profile->type->fields[i];
        const rk_node node = rk_node_member(&object, field->name);
        if (node.value != NULL && !read_field(game, &node, field, profile->value + field->offset)) {
            rk_report_warning(game->report, RK_CODE_PROFILE_MISFIT, rk_node_place(&node),
                              "%s no longer fits its field, which takes the nearest value or its default; the file is "
                              "copied aside before that is written over",
                              rk_node_name(&node).text);
        }
    }
    memcpy(profile->saved, profile->value, profile->type->size);
}

void rk_profiles_load(rk_game *game) {
    const rk_profiles *profiles = &game->profiles;
    if (profiles->path == NULL) {
        return;
    }
    rk_user_file file;
    const rk_node root = rk_user_file_open_at(&file, profiles->path, game->report);
    for (size_t i = 0; i < profiles->all.count; i++) {
        load(game, &root, &profiles->all.items[i]);
    }
    rk_user_file_close(&file);
}

static json_t *to_json(rk_game *game, const rk_type *type, const uint8_t *bytes) {
    rk_text text = {0};
    rk_value_dump(rk_assets_catalog(game->assets), type, bytes, &text);
    json_t *value = json_loads(rk_text_string(&text), JSON_DECODE_ANY, NULL);
    rk_array_free(&text);
    return value;
}

/// Takes `value`. Members that only `old` has stay, at any depth.
static json_t *keep_unknown(json_t *value, json_t *old) {
    const char *key = NULL;
    json_t *member = NULL;
    for (size_t i = 0; i < json_array_size(value) && i < json_array_size(old); i++) {
        keep_unknown(json_array_get(value, i), json_array_get(old, i));
    }
    json_object_foreach(json_is_object(value) ? old : NULL, key, member) {
        if (json_object_get(value, key) == NULL) {
            json_object_set(value, key, member);
        } else {
            keep_unknown(json_object_get(value, key), member);
        }
    }
    return value;
}

/// Returns whether it had any.
static bool put_changes(rk_game *game, rk_user_file *file, const rk_node *root, const rk_profile *profile) {
    const rk_type *type = profile->type;
    bool has_any = false;
    for (const rk_field *field = type->fields; field < type->fields + type->count; field++) {
        const uint8_t *bytes = profile->value + field->offset;
        if (memcmp(bytes, profile->saved + field->offset, field->type->size) == 0) {
            continue;
        }
        const json_t *stored = json_object_get(root->value, type->name);
        file->keeps_a_copy |= stored != NULL && !json_is_object(stored);
        json_t *fields = rk_user_file_object(root->value, type->name);
        const rk_node object = rk_node_member(root, type->name);
        const rk_node old = rk_node_member(&object, field->name);
        uint8_t *scratch = rk_arena_alloc(&file->arena, 1, field->type->size);
        file->keeps_a_copy |= old.value != NULL && !read_field(game, &old, field, scratch);
        json_object_set_new(fields, field->name, keep_unknown(to_json(game, field->type, bytes), old.value));
        has_any = true;
    }
    return has_any;
}

void rk_profiles_save(rk_game *game) {
    rk_profiles *profiles = &game->profiles;
    if (profiles->path == NULL || game->assets == NULL || game->session.desc.replay != NULL ||
        game->session.desc.has_bots) {
        return;
    }
    // Loading has told of what is wrong with the file.
    rk_report quiet = {0};
    rk_user_file file;
    const rk_node root = rk_user_file_open_at(&file, profiles->path, &quiet);
    file.warnings.user = profiles->has_warned ? &quiet : game->report;
    file.digits = FLOAT_DIGITS;
    bool has_changes = false;
    for (size_t i = 0; i < profiles->all.count; i++) {
        has_changes |= put_changes(game, &file, &root, &profiles->all.items[i]);
    }
    const bool is_saved = !has_changes || rk_user_file_save(&file);
    profiles->has_warned = !is_saved;
    for (size_t i = 0; is_saved && i < profiles->all.count; i++) {
        memcpy(profiles->all.items[i].saved, profiles->all.items[i].value, profiles->all.items[i].type->size);
    }
    rk_user_file_close(&file);
}

#include "editor/documents/json_tree.h"

#include "base/text.h"
#include "editor/core/codes.h"
#include <math.h>

enum { MOST_STEPS = 1024, MOST_INDEX_DIGITS = 9 };

/// Returns what follows it, or NULL.
static const char *parse_step(const char *at, bool is_first, rk_arena *arena, rk_json_step *step) {
    if (*at == '[') {
        const size_t digits = strspn(at + 1, "0123456789");
        *step = (rk_json_step){.index = strtoul(at + 1, NULL, 10)};
        return digits > 0 && digits <= MOST_INDEX_DIGITS && at[digits + 1] == ']' ? at + digits + 2 : NULL;
    }
    if (!is_first && *at++ != '.') {
        return NULL;
    }
    const size_t length = strcspn(at, ".[]");
    *step = (rk_json_step){rk_arena_format(arena, "%.*s", (int)length, at)};
    return length > 0 ? at + length : NULL;
}

bool rk_json_path_parse(rk_json_path *path, const char *text, rk_arena *arena, rk_error *err) {
    const char *at = text;
    do {
        rk_json_step step;
        at = path->count < MOST_STEPS ? parse_step(at, at == text, arena, &step) : NULL;
        if (at == NULL) {
            return rk_fail(err, RK_CODE_BAD_PROPERTY_PATH, (rk_place){0},
                           "'%s' is not a property path; write one such as slots[2].count", text);
        }
        rk_array_push(path, step);
    } while (*at != '\0');
    return true;
}

static json_t *take_step(json_t *value, rk_json_step step) {
    return step.key != NULL ? json_object_get(value, step.key) : json_array_get(value, step.index);
}

json_t *rk_json_at(json_t *root, const rk_json_step *steps, size_t count) {
    for (size_t i = 0; i < count; i++) {
        root = take_step(root, steps[i]);
    }
    return root;
}

static bool fits(const json_t *container, rk_json_step step) {
    return step.key != NULL
               ? container == NULL || json_is_object(container)
               : (container == NULL || json_is_array(container)) && step.index <= json_array_size(container);
}

static json_t *with_child(json_t *container, rk_json_step step, json_t *child) {
    json_t *copy = container != NULL ? json_copy(container) : step.key != NULL ? json_object() : json_array();
    int status = 0;
    if (child == NULL) {
        status = step.key != NULL ? json_object_del(copy, step.key) : json_array_remove(copy, step.index);
    } else if (step.key != NULL) {
        status = json_object_set_new(copy, step.key, child);
    } else {
        status = step.index < json_array_size(copy) ? json_array_set_new(copy, step.index, child)
                                                    : json_array_append_new(copy, child);
    }
    // As for a key that is not UTF-8.
    if (status != 0) {
        json_decref(copy);
        return NULL;
    }
    return copy;
}

json_t *rk_json_with(json_t *root, const rk_json_step *steps, size_t count, json_t *value) {
    if (value == NULL && rk_json_at(root, steps, count) == NULL) {
        return json_incref(root);
    }
    if (count == 0) {
        return value;
    }
    if (!fits(root, steps[0])) {
        json_decref(value);
        return NULL;
    }
    json_t *child = count > 1 ? rk_json_with(take_step(root, steps[0]), steps + 1, count - 1, value) : value;
    return child != NULL || count == 1 ? with_child(root, steps[0], child) : NULL;
}

static bool is_same_number(const json_t *a, const json_t *b) {
    if (json_is_integer(a) && json_is_integer(b)) {
        return json_integer_value(a) == json_integer_value(b);
    }
    const double first = json_number_value(a);
    const double second = json_number_value(b);
    return first == second && !signbit(first) == !signbit(second);
}

static bool have_same_members(const json_t *a, const json_t *b) {
    bool is_same = json_object_size(a) == json_object_size(b);
    // jansson has no iterator over a const object.
    json_t *members = (json_t *)a;
    for (void *at = json_object_iter(members); is_same && at != NULL; at = json_object_iter_next(members, at)) {
        is_same = rk_json_is_same(json_object_iter_value(at), json_object_get(b, json_object_iter_key(at)));
    }
    return is_same;
}

bool rk_json_is_same(const json_t *a, const json_t *b) {
    if (a == b || a == NULL || b == NULL) {
        return a == b;
    }
    if (json_is_number(a) && json_is_number(b)) {
        return is_same_number(a, b);
    }
    if (json_is_object(a) && json_is_object(b)) {
        return have_same_members(a, b);
    }
    if (!json_is_array(a) || !json_is_array(b)) {
        return json_equal(a, b);
    }
    bool is_same = json_array_size(a) == json_array_size(b);
    for (size_t i = 0; is_same && i < json_array_size(a); i++) {
        is_same = rk_json_is_same(json_array_get(a, i), json_array_get(b, i));
    }
    return is_same;
}

json_t *rk_json_of_float(float value) {
    char digits[RK_FLOAT_TEXT_SIZE];
    rk_format_float(value, digits);
    // By way of its shortest text, so that it equals what the saved file reads back as.
    double number = 0;
    return isfinite(value) && rk_parse_double(digits, &number) ? json_real(number) : json_string(digits);
}

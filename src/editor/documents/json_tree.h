#pragma once
#include "base/array.h"
#include "base/memory.h"
#include <jansson.h>
#include <retick/error.h>

// JSON trees that are never changed in place. What makes a tree returns a new reference, and takes the value it is
// given.

/// Into an object, or with no `key` into a list.
typedef struct rk_json_step {
    const char *key;
    size_t index;
} rk_json_step;

typedef RK_ARRAY(rk_json_step) rk_json_path;

/// Appends the steps of `window.title` or `slots[2].count`. `arena` owns their keys.
bool rk_json_path_parse(rk_json_path *path, const char *text, rk_arena *arena, rk_error *err);

/// NULL if nothing is there.
json_t *rk_json_at(json_t *root, const rk_json_step *steps, size_t count);
/// With `value` there, or for NULL with nothing. Objects on the way are made, and a list grows by one at most. Returns
/// NULL if the steps do not fit the tree.
json_t *rk_json_with(json_t *root, const rk_json_step *steps, size_t count, json_t *value);

/// Numbers go by value and sign, and members by name. It is quick where the trees share parts.
bool rk_json_is_same(const json_t *a, const json_t *b);
/// As a scene has it: a string if it is not finite.
json_t *rk_json_of_float(float value);

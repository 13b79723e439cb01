#include "editor/documents/entity_keys.h"

#include "base/map.h"
#include "editor/documents/json_tree.h"

/// How many entities may have been removed in a row for those after them to be known again.
#define SEARCH_DISTANCE 64

static void take_keys(json_t *entity, const json_t *earlier, uint32_t *last_key);

static bool is_namesake(const json_t *a, const json_t *b) {
    return rk_json_is_same(json_object_get(a, "name"), json_object_get(b, "name")) &&
           rk_json_is_same(json_object_get(a, "id"), json_object_get(b, "id"));
}

static void take_keys_in_list(const json_t *list, const json_t *earlier, uint32_t *last_key) {
    size_t unmatched = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *entity = json_array_get(list, i);
        const json_t *match = NULL;
        for (size_t j = unmatched; match == NULL && j < json_array_size(earlier) && j < unmatched + SEARCH_DISTANCE;
             j++) {
            if (is_namesake(entity, json_array_get(earlier, j))) {
                match = json_array_get(earlier, j);
                unmatched = j + 1;
            }
        }
        // With none added or removed, it has been renamed.
        if (match == NULL && unmatched == i && json_array_size(list) == json_array_size(earlier)) {
            match = json_array_get(earlier, unmatched++);
        }
        take_keys(entity, match, last_key);
    }
}

static void take_keys(json_t *entity, const json_t *earlier, uint32_t *last_key) {
    if (json_is_object(entity)) {
        const uint32_t key = rk_entity_key(earlier) != 0 ? rk_entity_key(earlier) : ++*last_key;
        json_object_set_new(entity, RK_ENTITY_KEY_MEMBER, json_integer(key));
        take_keys_in_list(json_object_get(entity, "children"), json_object_get(earlier, "children"), last_key);
    }
}

void rk_entity_take_keys(json_t *entity, uint32_t *last_key) {
    take_keys(entity, NULL, last_key);
}

void rk_document_take_keys(json_t *root, const json_t *earlier, uint32_t *last_key) {
    take_keys_in_list(json_object_get(root, "entities"), json_object_get(earlier, "entities"), last_key);
    take_keys(json_object_get(root, "root"), json_object_get(earlier, "root"), last_key);
}

typedef struct mending {
    rk_map seen;
    uint32_t *last_key;
} mending;

// Each of these returns a copy, or NULL if all is well.

static json_t *mend_entity(json_t *entity, mending *work);

static json_t *mend_list(json_t *list, mending *work) {
    json_t *copy = NULL;
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *entity = mend_entity(json_array_get(list, i), work);
        if (entity != NULL) {
            copy = copy != NULL ? copy : json_copy(list);
            json_array_set_new(copy, i, entity);
        }
    }
    return copy;
}

static json_t *mend_entity(json_t *entity, mending *work) {
    const uint32_t key = rk_entity_key(entity);
    const bool needs_key =
        json_is_object(entity) && (key == 0 || key > *work->last_key || rk_map_get(&work->seen, key, NULL));
    const uint32_t kept = needs_key ? ++*work->last_key : key;
    rk_map_put(&work->seen, kept, 0);
    json_t *children = mend_list(json_object_get(entity, "children"), work);
    json_t *copy = needs_key || children != NULL ? json_copy(entity) : NULL;
    if (needs_key) {
        json_object_set_new(copy, RK_ENTITY_KEY_MEMBER, json_integer(kept));
    }
    if (children != NULL) {
        json_object_set_new(copy, "children", children);
    }
    return copy;
}

json_t *rk_document_mend_keys(json_t *root, uint32_t *last_key) {
    mending work = {0};
    work.last_key = last_key;
    const char *const keys[] = {"entities", "root"};
    json_t *const parts[] = {mend_list(json_object_get(root, keys[0]), &work),
                             mend_entity(json_object_get(root, keys[1]), &work)};
    for (size_t i = 0; i < RK_COUNT(parts); i++) {
        if (parts[i] != NULL) {
            json_t *copy = json_copy(root);
            json_object_set_new(copy, keys[i], parts[i]);
            json_decref(root);
            root = copy;
        }
    }
    rk_map_free(&work.seen);
    return root;
}

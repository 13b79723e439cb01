#pragma once
#include <jansson.h>
#include <retick/base.h>

// An entity needs no id in a file, but the editor must know it again after any edit. So each that a scene or a prefab
// writes gets a key, as a member that is never saved.

#define RK_ENTITY_KEY_MEMBER "\1key"

/// 0 for any other value.
RK_INLINE uint32_t rk_entity_key(const json_t *entity) {
    return (uint32_t)json_integer_value(json_object_get(entity, RK_ENTITY_KEY_MEMBER));
}

/// Gives a new key to an entity that nothing shares yet, and to all below it.
void rk_entity_take_keys(json_t *entity, uint32_t *last_key);
/// The same for a document that has just been read. An entity keeps the key of the one with its name and id, at about
/// its place, in `earlier`, which may be NULL.
void rk_document_take_keys(json_t *root, const json_t *earlier, uint32_t *last_key);
/// Takes an edited tree, and returns one in which each entity has a key that no other has.
json_t *rk_document_mend_keys(json_t *root, uint32_t *last_key);

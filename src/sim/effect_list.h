#pragma once
#include "base/array.h"
#include "ecs/layout.h"
#include <retick/effects.h>

typedef struct rk_effect_entry {
    rk_effect effect; ///< Its id is 0 until it is delivered.
    const rk_layout *layout;
    const struct rk_system *system;
    uint32_t offset;        ///< Of its value in the list's bytes.
    uint32_t emitter_stamp; ///< 0 if the emitter was gone already.
    // For an effect that a correction has taken away.
    bool emitter_is_older; ///< Than the correction, which therefore cannot have changed its id.
    bool is_doomed;        ///< Nothing can bring it back.
} rk_effect_entry;

/// Effects with their values, which lie in the same order. A zeroed one is empty.
typedef struct rk_effect_list {
    RK_ARRAY(rk_effect_entry) entries;
    RK_ARRAY(uint8_t) bytes;
} rk_effect_list;

RK_INLINE const uint8_t *rk_effect_list_value(const rk_effect_list *list, const rk_effect_entry *entry) {
    return list->bytes.items + entry->offset;
}

/// `value` must not lie in `list`.
void rk_effect_list_add(rk_effect_list *list, rk_effect_entry entry, const void *value);
void rk_effect_list_truncate(rk_effect_list *list, size_t count);
/// Drops the entries whose `layout` has been set to NULL.
void rk_effect_list_compact(rk_effect_list *list);
void rk_effect_list_free(rk_effect_list *list);

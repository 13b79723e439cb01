#pragma once
#include "base/array.h"
#include "base/memory.h"
#include <retick/module.h>
#include <retick/prefab.h>

/// Set in the index of the id that `rk_spawn` returns, until playback replaces it. The rest of the index is the
/// sender's and the generation counts that sender's spawns, so the id does not depend on chunks or threads.
#define RK_ENTITY_PENDING 0x40000000u

typedef enum rk_record_kind {
    RK_RECORD_ADD = RK_COMMAND_ADD_,
    RK_RECORD_SET = RK_COMMAND_SET_,
    RK_RECORD_REMOVE = RK_COMMAND_REMOVE_,
    RK_RECORD_SPAWN,
    RK_RECORD_INSTANCE, ///< A spawn that ends with an `rk_instance_body`.
    RK_RECORD_DESPAWN,
    RK_RECORD_ERRAND,  ///< Has at most one value, and ends with an `rk_errand_tail`.
    RK_RECORD_MESSAGE, ///< Followed by an `rk_message_body`.
    RK_RECORD_REQUEST, ///< Followed by something for the schedule's `on_request`.
    RK_RECORD_SHARE,   ///< Followed by an `rk_share_body`.
} rk_record_kind;

/// One entry of an outbox. A command is followed by `value_count` of `rk_packed_value`.
typedef struct rk_record {
    const rk_system *system;
    uint32_t size; ///< With what follows it.
    rk_record_kind kind : 8;
    uint32_t value_count : 24;
    rk_entity entity;   ///< A command's target, a spawn's pending id, a message's sender.
    rk_entity reserved; ///< A spawn's final id, once it has one. An errand's sender.
} rk_record;

typedef struct rk_packed_value {
    const rk_type *type;
    size_t size; ///< Of `data`, padded. 0 means the type's defaults.
    uint8_t data[];
} rk_packed_value;

typedef struct rk_instance_body {
    rk_prefab_ref prefab;
    rk_vec2 position;
    size_t first_id; ///< Where its ids start among those of the playback.
} rk_instance_body;

/// A command that is not about an entity's components, such as sending an event.
typedef struct rk_errand {
    rk_entity entity; ///< May be the zero id, or gone by now.
    rk_entity sender;
    rk_value value;          ///< Its type is NULL if there is none.
    const void *body;        ///< Aligned to 8 bytes. Unlike `entity` and `value`, it keeps any provisional id.
    const rk_system *system; ///< The system or hook that asked. Set when it is run.
} rk_errand;

/// Carries an errand out, in a tick, in its turn among the commands. Its pointers last for the call.
typedef bool rk_errand_runner(rk_world *world, const rk_errand *errand, rk_error *err);

typedef struct rk_errand_tail {
    rk_errand_runner *run;
    size_t padded_body_size; ///< The body lies just before this.
} rk_errand_tail;

#define RK_MESSAGE_SIZE 512

typedef struct rk_message_body {
    const char *file;
    uint32_t line;
    rk_message_kind kind;
    char text[];
} rk_message_body;

/// What one thread's systems have asked for, in the order asked. A zeroed outbox is empty.
struct rk_outbox {
    RK_ARRAY(uint8_t) bytes;
    const rk_system *system; ///< Copied into each new record.
    /// Set for hooks, which run one at a time: a spawn then takes its final id at once.
    rk_world *reserves_in;
    // The copies that lookups have made for one call of a system.
    rk_arena looked_up;
    rk_entity looker;
};

/// Adds a record with `body_size` bytes after it. Records move when the outbox grows.
rk_record *rk_outbox_append(rk_outbox *outbox, rk_record_kind kind, rk_entity entity, size_t body_size);

/// Copies the errand's value and `body_size` bytes of its body.
void rk_outbox_errand(rk_outbox *outbox, rk_errand_runner *run, const rk_errand *errand, size_t body_size);
void rk_outbox_free(rk_outbox *outbox);

RK_INLINE rk_record *rk_outbox_record_at(const rk_outbox *outbox, size_t offset) {
    return (rk_record *)(outbox->bytes.items + offset);
}

RK_INLINE bool rk_record_is_spawn(const rk_record *record) {
    return record->kind == RK_RECORD_SPAWN || record->kind == RK_RECORD_INSTANCE;
}

RK_INLINE rk_packed_value *rk_record_first_value(rk_record *record) {
    return (rk_packed_value *)(record + 1);
}

RK_INLINE rk_packed_value *rk_packed_value_next(rk_packed_value *value) {
    return (rk_packed_value *)(value->data + value->size);
}

RK_INLINE rk_instance_body *rk_record_instance(rk_record *record) {
    return (rk_instance_body *)((uint8_t *)record + record->size) - 1;
}

RK_INLINE rk_errand_tail *rk_record_errand(rk_record *record) {
    return (rk_errand_tail *)((uint8_t *)record + record->size) - 1;
}

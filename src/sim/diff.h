#pragma once
#include "sim/field_path.h"

// Compares two states by the names of their types and fields, so each may come from other code. A type or a field that
// only one side's code has is no difference, nor is a value that has only changed its type.

typedef enum rk_difference_kind {
    RK_DIFFERENCE_VALUE,
    RK_DIFFERENCE_COMPONENT, ///< Only one side's entity has `owner`.
    RK_DIFFERENCE_ENTITY,    ///< It is alive on only one side.
    RK_DIFFERENCE_ROW_COUNT, ///< Of one of the engine's banks.
    // These three are looked for only where both sides have the same types.
    RK_DIFFERENCE_SPAWN,      ///< Its id went to another spawn.
    RK_DIFFERENCE_ROW,        ///< Its place in its archetype.
    RK_DIFFERENCE_FREE_ORDER, ///< Its id's place among those to be used again.
} rk_difference_kind;

/// Texts are empty where they do not apply, and are cut if they do not fit.
typedef struct rk_difference {
    rk_difference_kind kind;
    rk_entity entity; ///< The zero id for a resource or a bank.
    char entity_name[256];
    char owner[128];              ///< The component, resource or bank.
    char field[256];              ///< Such as "position.x" or "slots[2]".
    char first[128], second[128]; ///< The values. For what one side lacks, "present" and "absent".
    /// For reading it in states of the first side. It has no layout unless `owner` is a component or a resource.
    rk_field_ref in_first;
} rk_difference;

/// Returns whether to go on.
typedef bool rk_difference_visitor(void *user, const rk_difference *difference);

/// Visits the entities in id order, then the resources and the engine's banks, then the order of ids and rows. Blocks
/// of rows that are the same cost a comparison of their bytes, and next to nothing if both states have been hashed.
void rk_each_difference(const rk_state *first, const rk_state *second, rk_difference_visitor *visit, void *user);
/// False if there is none.
bool rk_first_difference(const rk_state *first, const rk_state *second, rk_difference *difference);

/// Appends `entity 1 "die": Dice.total was 1 here and 2 there`, with the words for each side.
void rk_difference_describe(rk_text *text, const rk_difference *difference, const char *first_words,
                            const char *second_words);
/// Those last two in one.
bool rk_state_diff(const rk_state *first, const char *first_words, const rk_state *second, const char *second_words,
                   rk_text *description);

/// Appends `entity 3 "spark"`. `name` may be NULL.
void rk_describe_entity(rk_text *text, rk_entity entity, const char *name);

#pragma once
#include "ecs/state.h"

/// Describes the first thing in which two states of the same types and banks differ: the entities in id order, then
/// the resources and inputs, then the id allocator and the order of rows. Returns false if they are the same.
/// The words follow each one's value, as "here" would.
bool rk_state_diff(const rk_state *first, const char *first_words, const rk_state *second, const char *second_words,
                   rk_text *description);

/// Appends `entity 3 "spark"`. `name` may be NULL.
void rk_describe_entity(rk_text *text, rk_entity entity, const char *name);

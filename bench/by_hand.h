#pragma once
#include "population.h"

/// The peer: the same game as flat arrays and one AVX2 loop for each system, with no engine at all.
typedef struct by_hand by_hand;

/// `history_ticks` is how many copies of the state it can keep.
by_hand *by_hand_create(uint32_t count, uint32_t history_ticks);
void by_hand_destroy(by_hand *game);

void by_hand_tick(by_hand *game);
/// Copies the state aside, and then ticks.
void by_hand_save_and_tick(by_hand *game);
/// Goes back to the state that was copied `ticks` ago.
void by_hand_restore(by_hand *game, uint32_t ticks);

/// Ticks whichever is behind, and tells whether every entity then has the same bits in both.
bool by_hand_agrees_with(by_hand *game, rk_sim *sim);

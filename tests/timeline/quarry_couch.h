#pragma once
#include "couch.h"
#include "quarry.h"
#include "runtime/game.h"
#include <quarry_module.h>

/// Starts the quarry in main.scene. It also has next.scene. `settings` may be NULL.
void quarry_start(couch *c, const char *const *settings, rk_session_desc session);
#define WITH_BOTS ((rk_session_desc){.has_bots = true})

/// These look at the scene that is running now, which a seek or a load may have changed since the last frame.
uint64_t quarry_hash(couch *c);
uint64_t quarry_tick(couch *c);
Tally quarry_tally(couch *c);
Memory quarry_memory(couch *c);
uint64_t quarry_position(const couch *c);

/// One hash for each position, from 0.
typedef RK_ARRAY(uint64_t) quarry_hashes;
/// Runs that many ticks, and notes the hash at each position that a frame ends at. The others get 0.
void quarry_follow(couch *c, uint32_t ticks, quarry_hashes *hashes);
/// Presses and releases the button, in two ticks.
void quarry_press(couch *c);

/// Plays a recording with `--verify`, in a new game, and returns its last hash.
uint64_t quarry_verify(couch *c, const char *path);

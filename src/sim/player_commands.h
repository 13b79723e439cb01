#pragma once
#include "sim/command_log.h"
#include <retick/sim.h>

/// Returns the sim's own description of a command or of join data, or NULL if `type` is not that.
const rk_type *rk_sim_find_sendable(const rk_sim *sim, const rk_type *type, rk_purpose purpose, rk_error *err);
bool rk_sim_has_room_for_command(const rk_sim *sim, uint64_t tick, uint32_t player);
/// Sanitises `data` and logs it. The entry itself must be within the limits.
void rk_sim_log_entry(rk_sim *sim, rk_log_entry entry, const void *data);
/// Always returns false.
bool rk_fail_too_many_commands(uint32_t player, rk_error *err);

#pragma once
#include "assets/meta.h"
#include "base/array.h"

// A copy of every guid that the project has had, in its cache. It gives a lost or broken meta its guid back.

typedef RK_ARRAY(rk_meta) rk_ledger;

/// Appends the file's records. A missing or damaged ledger has none. `arena` owns their paths.
void rk_ledger_read(rk_ledger *ledger, rk_arena *arena, const char *cache_folder);
bool rk_ledger_write(const rk_ledger *ledger, const char *cache_folder, rk_error *err);

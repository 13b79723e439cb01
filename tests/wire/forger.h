#pragma once
#include "base/bytes.h"
#include "modules/tilemap/model.h"
#include <retick/sim.h>
#include <retick/tilemap.h>

/// A sim with a little of everything, and a true snapshot of it.
typedef struct forger {
    rk_map_model *model;
    rk_tiles tiles;
    rk_sim *sim;
    rk_reader snapshot;
} forger;

void forger_open(forger *self);
void forger_close(forger *self);
/// Changes the snapshot as `script` says and mends its checksum. If the sim loads that, it runs some ticks and a
/// rollback, and this returns true.
bool forger_try(forger *self, const uint8_t *script, size_t size);

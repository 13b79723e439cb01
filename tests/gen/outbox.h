#pragma once
#include "base/text.h"
#include <retick/commands.h>

/// The scheduler's side of a loop's contract, reduced to a record of what arrives: "despawn 3; say 4; ".
struct rk_outbox {
    rk_text received;
};

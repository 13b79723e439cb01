#pragma once
#include "sim/sheet.h"

enum { FLAT_CLIPS = 8, FLAT_STEPS = 8 };

/// The clips of the swarm's sheet, in a form that a file can hold. The pointers are set by whoever reads it.
typedef struct flat_sheet {
    uint64_t id;
    rk_sheet sheet;
    rk_clip clips[FLAT_CLIPS];
    rk_clip_step steps[FLAT_CLIPS][FLAT_STEPS];
} flat_sheet;

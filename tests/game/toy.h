#pragma once
#include <retick/retick.h>

/// What the ticks of one scene have seen.
RK_RESOURCE(Tally) {
    uint32_t ticks, presses, held_ticks, dice;
    uint64_t pressed_at, released_at;
    float dt;
};

/// What they are to do, and in which of the scene's ticks, counting from 1.
RK_RESOURCE(Plan) {
    uint32_t slow_room_at, other_room_at, document_at, spawn_at, quit_at;
    uint32_t bonus;
    bool always_asks_for_broken_room, always_asks_for_slow_room;
};

/// The systems run on the one entity that has it.
RK_TAG(Clerk);
RK_TAG(Newborn);

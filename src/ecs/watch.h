#pragma once
#include "ecs/strip.h"

// Tells whoever mirrors a column which of its pages may have changed, so that rows at rest cost nothing. Each column
// has one such watcher at most, and a page that has not changed may still be reported.
//
// `round` numbers the watcher's visits from 1 and must go back with a rollback. A page that a checkpoint shares can
// bear the mark of a round that was then rolled back, so only marks from earlier rounds count.

RK_INLINE bool rk_page_is_seen(const rk_page *page, uint64_t round) {
    return page->seen_at != 0 && page->seen_at < round;
}

RK_INLINE bool rk_strip_is_seen(const rk_strip *strip, uint64_t round) {
    return strip->count == 0 || rk_page_is_seen(strip->root, round);
}

RK_INLINE void rk_strip_mark_seen(rk_strip *strip, uint64_t round) {
    if (rk_strip_is_seen(strip, round)) {
        return;
    }
    for (uint32_t leaf = 0; leaf < rk_strip_leaf_count(strip); leaf++) {
        if (!rk_page_is_seen(strip->leaves[leaf], round)) {
            strip->leaves[leaf]->seen_at = round;
        }
    }
    strip->root->seen_at = round;
    // So that the next write takes the path that clears the marks.
    strip->root_is_owned = false;
    strip->all_are_owned = false;
}

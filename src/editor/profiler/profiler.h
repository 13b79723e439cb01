#pragma once
#include "base/array.h"
#include <jansson.h>
#include <retick/editor/editor.h>

// The times of the game that is playing. They stay when it stops.

typedef enum rk_profile_column {
    RK_PROFILE_NAME,
    RK_PROFILE_KIND,
    RK_PROFILE_MEDIAN,
    RK_PROFILE_P95,
    RK_PROFILE_P99,
    RK_PROFILE_MOST,
    RK_PROFILE_FRAMES,
    RK_PROFILE_COLUMN_COUNT,
} rk_profile_column;

typedef struct rk_profile_row {
    const char *name;
    const char *kind;                          ///< "system", "frame system" or "step", which a game's own markers are.
    uint64_t numbers[RK_PROFILE_COLUMN_COUNT]; ///< From the median on. Times are nanoseconds in a frame.
} rk_profile_row;

/// A service.
typedef struct rk_editor_profiler {
    rk_editor *editor;
    RK_ARRAY(rk_profile_row) rows;
    rk_profile_column order;
    bool is_reversed; ///< Words usually go up, and numbers down.
    bool is_wanted;   ///< The game is measured only while a view sets this.
    bool is_measuring;
    json_t *answer;
    uint64_t due;
} rk_editor_profiler;

void rk_editor_add_profiler(rk_editor *editor);
/// The column that it is sorted by already is reversed.
void rk_editor_profiler_sort(rk_editor_profiler *profiler, rk_profile_column column);

RK_EVENT(rk_profile_changed, { char unused; });

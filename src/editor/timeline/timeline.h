#pragma once
#include "editor/play/client.h"

// The tape of the offline game that is playing. The calls that move the game do nothing while there is none.

#define RK_MAX_PLOTS 8

typedef struct rk_plot_sample {
    uint64_t position;
    float value; ///< NaN where the field is not there.
} rk_plot_sample;

/// It is sampled as the game plays, and then exactly, from the tape, while that is paused.
typedef struct rk_plot {
    char *path;
    RK_ARRAY(rk_plot_sample) samples; ///< By position.
    uint64_t exact_to;                ///< Those before this position are from the tape.
    uint64_t wanted_to;               ///< The tape is read up to here even while the game plays.
} rk_plot;

typedef struct rk_timeline_change {
    uint64_t tick, position;
    const char *before, *after; ///< NULL where the field is not there.
    const char *who;
    rk_place source;
} rk_timeline_change;

/// A service.
typedef struct rk_editor_timeline {
    rk_editor *editor;
    rk_play_status status; ///< As it was last heard. Zeroed while nothing plays.
    bool is_seeking;
    uint64_t wanted_position;
    RK_ARRAY(rk_plot) plots; ///< They stay for the next game.
    uint64_t sampled_at;

    char *why_path; ///< NULL if nothing has been asked.
    bool is_asking_why;
    RK_ARRAY(rk_timeline_change) changes; ///< The latest first.
    json_t *why_answer;
} rk_editor_timeline;

void rk_editor_add_timeline(rk_editor *editor);
void rk_editor_add_timeline_commands(rk_editor *editor);

/// Where the game is, or is on its way to.
uint64_t rk_editor_timeline_position(const rk_editor_timeline *timeline);
/// Pauses there. While the game is busy with one, only the last further one counts.
void rk_editor_timeline_seek(rk_editor_timeline *timeline, uint64_t position);
/// Along the tape, and not beyond it.
void rk_editor_timeline_move(rk_editor_timeline *timeline, int64_t steps);
/// Drops the rest of the tape, and plays on.
void rk_editor_timeline_take_control(rk_editor_timeline *timeline);
/// Plays that stretch again and again. An empty one ends the loop.
void rk_editor_timeline_loop(rk_editor_timeline *timeline, uint64_t first, uint64_t end);

/// `path` is as in docs/debugging.md. One that the game refuses is removed again, with a toast.
void rk_editor_timeline_plot(rk_editor_timeline *timeline, const char *path);
void rk_editor_timeline_remove_plot(rk_editor_timeline *timeline, size_t index);
/// The last sample up to `position`, or NaN.
float rk_plot_value_at(const rk_plot *plot, uint64_t position);

/// Pauses, and looks back from there. NULL puts the answer away.
void rk_editor_timeline_ask_why(rk_editor_timeline *timeline, const char *path);

// For the files of this folder.

void rk_plots_poll(rk_editor_timeline *timeline, rk_play_client *client);
/// Forgets the samples from `position` on.
void rk_plots_cut(rk_editor_timeline *timeline, uint64_t position);

/// The status, the position or some samples.
RK_EVENT(rk_timeline_moved, { char unused; });
/// One has been added or removed.
RK_EVENT(rk_plots_changed, { char unused; });
RK_EVENT(rk_why_changed, { char unused; });

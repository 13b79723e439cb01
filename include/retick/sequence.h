#pragma once
#include <retick/time.h>

// Code that takes many ticks, for waves and cut-scenes:
//
//     RK_SEQUENCE(&self->waves) {
//         for (self->wave = 0; self->wave < 5; self->wave++) {
//             release(self->wave, commands);
//             RK_WAIT_UNTIL(census->enemies == 0);
//             RK_WAIT(2);
//         }
//     }
//
// A wait leaves the block, and the next run jumps back to it. So a local declared inside does not outlast a wait, and
// a wait cannot stand inside a `switch` of your own. The build reports both.

/// How far a sequence has come. A zeroed one is at its start. The members are the engine's.
typedef struct rk_sequence {
    /// 0 before the start, 1 before the first wait, from 2 on the waits in the order written, and -1 when done.
    int32_t step;
    rk_cooldown wait;
} rk_sequence;

enum {
    RK_STEP_DONE_ = -1,
    RK_STEP_NEW_,
    RK_STEP_BEGUN_,
    /// Far from the cases of a maker's own `switch`, or the compiler would report a clash rather than the real mistake.
    RK_STEP_CASES_ = 0x5e000000,
};

RK_INLINE bool rk_sequence_is_done(const rk_sequence *sequence) {
    return sequence->step == RK_STEP_DONE_;
}

/// Has the next run start from the top. Inside the block, this run goes on until the next wait or the end.
RK_INLINE void rk_sequence_restart(rk_sequence *sequence) {
    sequence->step = RK_STEP_NEW_;
    rk_cooldown_start(&sequence->wait, 0);
}

/// Runs the block that follows from where it last waited, to the next wait or the end. What follows the block runs
/// either way. `break` ends the sequence.
#define RK_SEQUENCE(sequence) RK_SEQUENCE_COUNTED_(sequence, __COUNTER__)
/// Goes on once that many seconds have passed at the entity's pace, and in the next run at the soonest.
#define RK_WAIT(seconds) RK_WAIT_(seconds, RK_STEP_AT_(__COUNTER__))
/// Goes on when `condition` holds: at once, if it does now.
#define RK_WAIT_UNTIL(...) RK_WAIT_UNTIL_(RK_STEP_AT_(__COUNTER__), __VA_ARGS__)

// Counted from the sequence's own start, so that edits elsewhere in the file leave saved steps right.
#define RK_STEP_AT_(count) (RK_STEP_BEGUN_ + (count)-rk_first_count_)
#define RK_SEQUENCE_COUNTED_(sequence, count) RK_SEQUENCE_(sequence, count)

// A wait has to leave any number of loops, and cannot know this label's name, so it is handed the address.
#define RK_SEQUENCE_(sequence, count)                                                                                  \
    for (rk_sequence *rk_sequence_ = (sequence); rk_sequence_ != NULL; rk_sequence_ = NULL)                            \
        for (void *const rk_pause_ __attribute__((unused)) = &&rk_pause_##count##_; rk_sequence_ != NULL;              \
             rk_sequence_finish_(rk_sequence_), rk_sequence_ = NULL)                                                   \
            if (0) {                                                                                                   \
                rk_pause_##count##_ : break;                                                                           \
            } else                                                                                                     \
                switch ((void)sizeof(enum {rk_first_count_ = (count)}), rk_sequence_resume_(rk_sequence_))             \
                case RK_STEP_CASES_ + RK_STEP_BEGUN_:

#define RK_WAIT_(seconds, step)                                                                                        \
    do {                                                                                                               \
        rk_cooldown_start(&rk_sequence_->wait, (seconds));                                                             \
        rk_sequence_reach_(rk_sequence_, (step));                                                                      \
        goto *rk_pause_;                                                                                               \
    case RK_STEP_CASES_ + (step):                                                                                      \
        if (!rk_cooldown_is_ready(&rk_sequence_->wait)) {                                                              \
            goto *rk_pause_;                                                                                           \
        }                                                                                                              \
    } while (0)

#define RK_WAIT_UNTIL_(step, ...)                                                                                      \
    do {                                                                                                               \
        if (!rk_sequence_reach_(rk_sequence_, (step))) {                                                               \
            goto *rk_pause_;                                                                                           \
        }                                                                                                              \
        __attribute__((fallthrough));                                                                                  \
    case RK_STEP_CASES_ + (step):                                                                                      \
        if (!(__VA_ARGS__)) {                                                                                          \
            goto *rk_pause_;                                                                                           \
        }                                                                                                              \
    } while (0)

/// Returns the case to jump to. There is none for a sequence that is done, nor for a step that the code has lost.
RK_INLINE int64_t rk_sequence_resume_(rk_sequence *sequence) {
    if (sequence->step == RK_STEP_NEW_) {
        sequence->step = RK_STEP_BEGUN_;
    }
    return (int64_t)RK_STEP_CASES_ + sequence->step;
}

/// False if the sequence has been restarted in this run.
RK_INLINE bool rk_sequence_reach_(rk_sequence *sequence, int32_t step) {
    if (sequence->step == RK_STEP_NEW_) {
        return false;
    }
    sequence->step = step;
    return true;
}

RK_INLINE void rk_sequence_finish_(rk_sequence *sequence) {
    rk_sequence_reach_(sequence, RK_STEP_DONE_);
}

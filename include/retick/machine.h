#pragma once
#include <retick/time.h>

// State machines for ticks:
//
//     RK_STATES(&self->stance) {
//         RK_DURING(IDLE) { if (is_provoked) { RK_GO(&self->stance, PUNCH); } }
//         RK_ENTER(PUNCH) { ... }
//         RK_DURING(PUNCH) { if (RK_SECONDS_IN_STATE(&self->stance) >= 0.3f) { RK_GO(&self->stance, IDLE); } }
//         RK_EXIT(PUNCH) { ... }
//     }

/// The most states that one run of RK_STATES enters. A longer chain goes on in the next run.
#define RK_MAX_ENTERS_PER_RUN 16

/// What a machine's blocks have been told. The members are the engine's.
typedef struct rk_machine_course {
    rk_stopwatch time;
    bool is_inside; ///< An RK_ENTER has run, and its RK_EXIT has not.
    bool is_going;
} rk_machine_course;

/// A field that is in one of an enum's states: `RK_MACHINE(Stance) stance;`. Read `state`, and change it with RK_GO.
/// It starts in the state 0, or in that of `RK_FIELD(default = {.state = WALK})`.
#define RK_MACHINE(states)                                                                                             \
    struct {                                                                                                           \
        states state;                                                                                                  \
        states entered;                                                                                                \
        rk_machine_course course;                                                                                      \
    }

/// Runs the blocks inside it: the RK_EXIT and RK_ENTER that are owed, one RK_DURING, and then whatever that makes owed.
/// Only those three may stand directly inside. `break` ends a block.
#define RK_STATES(machine)                                                                                             \
    for (__auto_type rk_machine_ = (machine); rk_machine_ != NULL; rk_machine_ = NULL)                                 \
        for (rk_machine_run_ rk_run_ = {0};                                                                            \
             rk_machine_step_(&rk_run_, &rk_machine_->course, rk_machine_->state != rk_machine_->entered) &&           \
             (rk_machine_->entered = rk_run_.block == RK_BLOCK_ENTER_ ? rk_machine_->state : rk_machine_->entered,     \
             true);)                                                                                                   \
            switch (0)                                                                                                 \
            default:

#define RK_ENTER(state) if (rk_run_.block == RK_BLOCK_ENTER_ && rk_machine_->entered == (state))
#define RK_DURING(state) if (rk_run_.block == RK_BLOCK_DURING_ && rk_machine_->entered == (state))
/// In it the machine's `state` is already the next, and RK_SECONDS_IN_STATE still tells how long this one lasted.
#define RK_EXIT(state) if (rk_run_.block == RK_BLOCK_EXIT_ && rk_machine_->entered == (state))

/// Changes the state, or restarts the present one. The block that calls it runs on to its end, and RK_EXIT and RK_ENTER
/// follow. After a call from outside RK_STATES, they follow when that next runs.
#define RK_GO(machine, next)                                                                                           \
    do {                                                                                                               \
        __auto_type const rk_going_ = (machine);                                                                       \
        rk_going_->state = (next);                                                                                     \
        rk_going_->course.is_going = true;                                                                             \
    } while (0)

/// The time since the present state's RK_ENTER, at the entity's pace. 0 while that is still owed.
#define RK_SECONDS_IN_STATE(machine) rk_machine_seconds_(&(machine)->course)

typedef enum rk_machine_block_ { RK_BLOCK_ENTER_, RK_BLOCK_DURING_, RK_BLOCK_EXIT_ } rk_machine_block_;

typedef struct rk_machine_run_ {
    rk_machine_block_ block;
    uint32_t enter_count;
    bool has_stayed;
} rk_machine_run_;

RK_INLINE float rk_machine_seconds_(const rk_machine_course *course) {
    return course->is_going ? 0 : course->time.seconds;
}

/// Chooses the next block, and notes it as done beforehand, so that a `return` inside it leaves the machine sound.
RK_INLINE bool rk_machine_step_(rk_machine_run_ *run, rk_machine_course *course, bool state_differs) {
    if (course->is_inside && !course->is_going && !state_differs) {
        const bool is_first_stay = !run->has_stayed;
        run->block = RK_BLOCK_DURING_;
        run->has_stayed = true;
        return is_first_stay;
    }
    if (run->enter_count == RK_MAX_ENTERS_PER_RUN) {
        return false;
    }
    run->block = course->is_inside ? RK_BLOCK_EXIT_ : RK_BLOCK_ENTER_;
    course->is_inside = !course->is_inside;
    course->is_going = false;
    if (run->block == RK_BLOCK_ENTER_) {
        run->enter_count++;
        rk_stopwatch_restart(&course->time);
    }
    return true;
}

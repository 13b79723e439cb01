#include "host/crash/supervisor.h"

#include "base/os/path.h"
#include "base/os/shared_file.h"
#include "base/os/this_process.h"
#include "base/pack.h"
#include "host/crash/codes.h"
#include "host/crash/inquest.h"
#include "host/crash/tracing.h"
#include "host/crash/watchdog.h"
#include "runtime/scene_instance.h"
#include "sim/sim.h"
#include <retick/options.h>

struct rk_supervisor {
    rk_notes_file shared;
    bool is_trap_set, is_probe, has_box;
    rk_black_box box;
    rk_watchdog *watchdog;

    rk_inquest inquest; ///< Has a tape if the game is coming back.
    const rk_game *waiting_game;
    char crashed_frame_system[RK_CRASH_NAME_SIZE];
    rk_arena arena;
};

const char *const *rk_supervisor_skip_arguments(const char *const *arguments) {
    const bool has_flag = arguments[0] != NULL && arguments[1] != NULL &&
                          (strcmp(arguments[0], RK_AFTER_CRASH_FLAG) == 0 || strcmp(arguments[0], RK_PROBE_FLAG) == 0);
    return has_flag ? arguments + 2 : arguments;
}

/// In the signal handler.
static void leave_notes(void *user) {
    rk_crash_notes *notes = user;
    rk_shared_file_hand_on(notes->file, true);
    rk_shared_file_hand_on(notes->box.reel_file, true);
    rk_shared_file_hand_on(notes->box.keyframe_file, true);
    if (notes->pulse.side == RK_PULSE_FRAME) {
        strncpy(notes->step, notes->pulse.frame_system, RK_CRASH_NAME_SIZE - 1);
    }
}

static void follow_game(void *user, rk_game *game) {
    rk_supervisor *supervisor = user;
    rk_crash_notes *notes = supervisor->shared.notes;
    game->scene->sim->pulse = &notes->pulse;
    rk_black_box_follow(&supervisor->box, game);
    notes->pulse.before_tick = notes->box.is_online ? rk_black_box_forecast : NULL;
    // Another game is one that a reload has brought.
    notes->is_waiting &= game == supervisor->waiting_game;
}

static void remove_trap(rk_supervisor *supervisor) {
    rk_watchdog_stop(supervisor->watchdog);
    if (supervisor->is_trap_set) {
        rk_trap_remove();
    }
    supervisor->is_trap_set = false;
}

static void before_start(void *user, rk_game *game) {
    rk_supervisor *supervisor = user;
    if (!supervisor->is_probe && !rk_options_bool(game->options, "crash.catch")) {
        remove_trap(supervisor);
    }
    if (!supervisor->is_trap_set) {
        return;
    }
    rk_crash_notes *notes = supervisor->shared.notes;
    notes->stuck_seconds = rk_options_number(game->options, "crash.stuck_seconds");
    notes->has_window = !game->desc.waits_for_scenes;
    game->timeline.pulse = &notes->pulse;
    supervisor->watchdog = rk_watchdog_start(&notes->pulse, notes->stuck_seconds);
    if (!supervisor->is_probe) {
        rk_black_box_init(&supervisor->box, &notes->box);
        supervisor->has_box = true;
        notes->pulse.user = &supervisor->box;
        game->timeline.watch = follow_game;
        game->timeline.watch_user = supervisor;
    }
    if (notes->is_waiting) {
        supervisor->waiting_game = game;
        rk_frame_systems_silence(&game->frame_systems, supervisor->crashed_frame_system);
    }
}

static void wait_before_fault(const rk_supervisor *supervisor, rk_game *game) {
    const rk_tape *tape = game->timeline.tape;
    rk_tape_place place = rk_tape_end(tape);
    place.position -= supervisor->inquest.crash.side == RK_PULSE_TICK && place.position > rk_tape_start(tape).position;
    // A game with no window would step through the pause, and into the same fault.
    if (game->desc.waits_for_scenes || !rk_timeline_seek(game, place)) {
        rk_game_quit(game, RK_STATUS_BAD_INPUT);
        return;
    }
    rk_timeline_take_control(game);
    // So that the options that a reload reads are the project's again, and not the tape's.
    game->session.desc.replay = NULL;
    rk_reloader_await_mending(game->reloader, &supervisor->inquest.verdict);
    RK_LOG(game->logger, RK_LOG_INFO, "crash", "the game waits before tick %llu; mend the script, and it goes on",
           (unsigned long long)game->scene->sim->now);
}

static void after_start(void *user, rk_game *game) {
    const rk_supervisor *supervisor = user;
    if (supervisor->is_probe) {
        if (supervisor->is_trap_set) {
            rk_trace_replay(game, supervisor->shared.notes);
        }
        // Ending in good order would run the game's frame-side code, which may write the player's files.
        _Exit(0);
    }
    if (supervisor->inquest.tape.segments.count > 0) {
        wait_before_fault(supervisor, game);
    }
}

static bool may_come_back(const rk_crash_notes *notes, const rk_inquest *inquest, const rk_play_desc *desc) {
    const bool is_tick = inquest->crash.side == RK_PULSE_TICK;
    // Whatever faults even while the game waits would do so for ever.
    return notes->has_window && !notes->box.is_online && !rk_run_is_online(&desc->options) &&
           inquest->tape.segments.count > 0 && (is_tick || (inquest->crash.is_in_game_code && !notes->is_waiting));
}

/// The tape now has all that these options gave.
static void plan_return(rk_supervisor *supervisor, rk_play_desc *desc) {
    rk_run_options *run = &desc->options;
    rk_tape whole;
    // So that the recording, which is written anew, keeps its start.
    if (supervisor->inquest.is_recording_whole && rk_tape_load(&whole, RK_TAPE_RECORDING, run->record, NULL)) {
        rk_tape_free(&supervisor->inquest.tape);
        supervisor->inquest.tape = whole;
    } else {
        run->record = NULL;
    }
    desc->replay = &supervisor->inquest.tape;
    desc->is_coming_back = true;
    run->scene = NULL;
    run->load = NULL;
}

/// Returns whether the game comes back.
static bool look_into_crash(rk_supervisor *supervisor, int file, const char *project, rk_play_desc *desc,
                            rk_report *report) {
    rk_notes_file left = rk_notes_open(file);
    const char *folder = rk_project_locate(&supervisor->arena, project, NULL);
    if (left.notes == NULL || folder == NULL) {
        rk_notes_close(&left);
        return rk_report_error(report, RK_CODE_CRASH_NO_PROBE, (rk_place){.file = project},
                               "the game has crashed, and its project or `retick` itself has been replaced since it "
                               "started; run it again");
    }
    // A crash that is mended does not fail the run.
    rk_report uncounted = *report;
    rk_hold_inquest(&supervisor->inquest, left.notes, folder, &desc->options, &uncounted);
    const bool comes_back = !rk_path_is_packed(folder) && may_come_back(left.notes, &supervisor->inquest, desc);
    if (supervisor->inquest.crash.side == RK_PULSE_FRAME) {
        memcpy(supervisor->crashed_frame_system, left.notes->step, sizeof supervisor->crashed_frame_system - 1);
    }
    if (comes_back) {
        plan_return(supervisor, desc);
    }
    rk_box_index_close(&left.notes->box);
    rk_notes_close(&left);
    return comes_back;
}

/// `command` starts after the program's name.
static void set_trap(rk_supervisor *supervisor, const char *const *command) {
    rk_crash_notes *notes = supervisor->shared.notes;
    const char *program = rk_path_of_program(&supervisor->arena);
    if (notes == NULL || program == NULL) {
        return;
    }
    rk_strings successor = {0};
    rk_array_push(&successor, program);
    rk_array_push(&successor, RK_AFTER_CRASH_FLAG);
    rk_array_push(&successor, rk_arena_format(&supervisor->arena, "%d", supervisor->shared.file));
    do {
        rk_array_push(&successor, *command);
    } while (*command++ != NULL);
    notes->file = supervisor->shared.file;
    notes->is_waiting = supervisor->inquest.tape.segments.count > 0;
    supervisor->is_trap_set =
        rk_trap_set(&(rk_trap_desc){&notes->fault, leave_notes, notes, supervisor->is_probe ? NULL : successor.items});
    rk_array_free(&successor);
}

rk_supervisor *rk_supervisor_start(const char *project, rk_play_desc *desc, rk_report *report) {
    rk_supervisor *supervisor = RK_NEW(rk_supervisor, 1);
    rk_strings arguments = {0};
    rk_this_process_arguments(&supervisor->arena, &arguments);
    if (arguments.count == 0) {
        return supervisor;
    }
    rk_array_push(&arguments, NULL);
    const char *const *given = arguments.items + 1;
    const char *const *command = rk_supervisor_skip_arguments(given);
    const int file = command != given ? (int)strtol(given[1], NULL, 10) : 0;
    supervisor->is_probe = command != given && strcmp(given[0], RK_PROBE_FLAG) == 0;
    if (command != given && !supervisor->is_probe && !look_into_crash(supervisor, file, project, desc, report)) {
        rk_array_free(&arguments);
        rk_supervisor_end(supervisor);
        return NULL;
    }
    if (supervisor->is_probe) {
        rk_this_process_follow_parent();
    }
    supervisor->shared = supervisor->is_probe ? rk_notes_open(file) : rk_notes_create();
    set_trap(supervisor, command);
    desc->overseer = (rk_overseer){before_start, after_start, supervisor};
    rk_array_free(&arguments);
    return supervisor;
}

void rk_supervisor_end(rk_supervisor *supervisor) {
    remove_trap(supervisor);
    if (supervisor->has_box) {
        rk_black_box_free(&supervisor->box);
    }
    rk_notes_close(&supervisor->shared);
    rk_tape_free(&supervisor->inquest.tape);
    rk_arena_free(&supervisor->arena);
    free(supervisor);
}

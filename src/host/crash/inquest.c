#include "host/crash/inquest.h"

#include "base/os/clock.h"
#include "base/os/path.h"
#include "base/os/this_process.h"
#include "base/pack.h"
#include "host/crash/codes.h"
#include "host/crash/probe.h"
#include "runtime/project.h"

enum { REPLAYS_KEPT = 20 };

/// Their names start with the date.
static void remove_old_replays(rk_arena *arena, const char *folder) {
    rk_strings names = {0};
    rk_list_files(arena, folder, &names, NULL);
    size_t seen = 0;
    for (size_t i = names.count; i-- > 0;) {
        if (rk_starts_with(names.items[i], "crash-") && ++seen > REPLAYS_KEPT) {
            rk_remove_tree(rk_path_join(arena, folder, names.items[i]), NULL);
        }
    }
    rk_array_free(&names);
}

static const char *write_replay_in(rk_arena *arena, const char *cache, const rk_tape *tape, rk_error *err) {
    char date[RK_DATE_TEXT_SIZE];
    rk_clock_date(date);
    const char *folder = rk_path_join(arena, cache, "crashes");
    const char *path = rk_arena_format(arena, "%s/crash-%s-%u.replay", folder, date, rk_this_process_id());
    if (!rk_make_folder(folder, err) ||
        !rk_tape_save(tape, RK_TAPE_RECORDING, rk_tape_start(tape), rk_tape_end(tape), path, err)) {
        return NULL;
    }
    remove_old_replays(arena, folder);
    return path;
}

static void warn(rk_report *report, rk_error *problem) {
    problem->severity = RK_SEVERITY_WARNING;
    rk_report_add(report, problem);
}

static const char *write_replay(rk_arena *arena, const char *project, const rk_tape *tape, rk_report *report) {
    rk_error err;
    const char *path = write_replay_in(arena, rk_path_join(arena, project, ".retick"), tape, &err);
    if (path == NULL && rk_path_of_user_cache(arena) != NULL) {
        path = write_replay_in(arena, rk_path_of_user_cache(arena), tape, NULL);
    }
    if (path == NULL) {
        warn(report, &err);
    }
    return path;
}

static void run_again(rk_crash *crash, const rk_probe_desc *probe, rk_report *report) {
    // The window has gone, and this takes as long again.
    if (crash->kind == RK_FAULT_STUCK) {
        rk_logger *logger = rk_logger_create();
        RK_LOG(logger, RK_LOG_INFO, "crash", "tick %llu is stuck; running it again, to see in what",
               (unsigned long long)crash->tick);
        rk_logger_destroy(logger);
    }
    rk_crash again;
    rk_error err;
    if (!rk_probe_replay(probe, &again, &err)) {
        warn(report, &err);
    } else if (again.kind != RK_FAULT_NONE && again.side == RK_PULSE_TICK) {
        *crash = again;
    } else {
        rk_report_warning(report, RK_CODE_CRASH_NOT_REPEATED, (rk_place){.file = probe->replay},
                          "the tick did not fault when it was run again, so the entity is unknown; look for what ticks "
                          "must not depend on, such as static variables or memory out of bounds, with `retick check`");
    }
}

void rk_hold_inquest(rk_inquest *inquest, rk_crash_notes *notes, const char *project, const rk_run_options *run,
                     rk_report *report) {
    rk_arena arena = {0};
    rk_crash *crash = &inquest->crash;
    const char *replay = NULL;
    *inquest = (rk_inquest){0};
    rk_notes_read(notes, project, crash);
    if (rk_black_box_read(&notes->box, &inquest->tape)) {
        replay = write_replay(&arena, project, &inquest->tape, report);
    } else if (crash->side == RK_PULSE_TICK) {
        rk_report_warning(report, RK_CODE_CRASH_NO_REPLAY, (rk_place){0},
                          "the game kept no keyframe, so there is no replay and the entity is unknown; run it with "
                          "history on and a higher history.memory_mb, or with --record");
    }
    if (run->record != NULL && notes->box.has_recording && rk_path_kind_of(run->record) == RK_PATH_FILE) {
        inquest->is_recording_whole = rk_black_box_complete_recording(&notes->box, run->record, report);
    }
    // An export has no line numbers and no `retick replay`: its maker gets those from the replay.
    const bool is_export = rk_path_is_packed(project);
    if (replay != NULL && crash->side == RK_PULSE_TICK && !is_export) {
        run_again(crash, &(rk_probe_desc){project, replay, .settings = run->settings, .no_simd = run->no_simd}, report);
    }
    if (crash->is_in_game_code && !crash->has_exact_line && !is_export) {
        rk_report_warning(report, RK_CODE_CRASH_NO_LINE, (rk_place){0},
                          "the exact line is unknown; install addr2line (binutils), and keep -g0 and -s out of CFLAGS");
    }
    rk_crash_describe(crash, replay, &inquest->verdict);
    rk_report_add(report, &inquest->verdict);
    rk_arena_free(&arena);
}

#include "base/os/child.h"
#include "base/os/path.h"
#include "base/os/shared_file.h"
#include "base/os/this_process.h"
#include "commands.h"
#include "host/crash/signals.h"
#include "host/crash/supervisor.h"
#include "host/pane/pane.h"
#include "host/play.h"
#include "host/server/json_log.h"
#include "host/view_map.h"
#include "toolchain/workshop.h"
#include <stdio.h>

static rk_status build_and_play(const char *path, rk_play_desc desc, rk_report *report) {
    const rk_run_options *run = &desc.options;
    desc.reloader =
        rk_reloader_create(&(rk_reloader_desc){path, &rk_source_workshop, report, run->watches || !run->headless});
    rk_builder *builder = rk_reloader_build_first(desc.reloader, rk_run_is_online(run));
    rk_status status = RK_STATUS_BAD_INPUT;
    if (builder != NULL) {
        desc.interrupted = rk_heed_signals(run);
        status = (rk_status)rk_play_with(builder, desc);
    }
    rk_reloader_destroy(desc.reloader);
    return status;
}

static rk_status play_project(const char *path, rk_play_desc desc, rk_report *report) {
    rk_supervisor *supervisor = rk_supervisor_start(path, &desc, report);
    if (supervisor == NULL) {
        return RK_STATUS_BAD_INPUT;
    }
    const rk_status status = build_and_play(path, desc, report);
    rk_supervisor_end(supervisor);
    return status;
}

static bool names_a_map(const char *path) {
    if (rk_path_kind_of(path) == RK_PATH_FOLDER || strcmp(rk_path_name(path), "game.json") == 0) {
        return false;
    }
    return rk_path_kind_of(path) == RK_PATH_FILE || rk_ends_with_ignoring_case(path, ".tmx") ||
           rk_ends_with_ignoring_case(path, ".tmj") || rk_ends_with_ignoring_case(path, ".ldtk") ||
           rk_ends_with_ignoring_case(path, ".json");
}

static rk_status show_map(const char *path, const rk_run_options *run, rk_report *report) {
    if (run->prints_hash || run->dump != NULL || run->scene != NULL || run->record != NULL || run->load != NULL ||
        run->save != NULL || run->bots != 0 || run->sync_test != 0 || rk_run_is_online(run) || run->profile != NULL ||
        run->trace != NULL || run->inspect != NULL || run->watches || run->settings.count > 0) {
        rk_report_error(
            report, RK_CODE_USAGE, (rk_place){.file = path},
            "a map on its own is shown, not simulated; keep to --headless, --ticks, --screenshot and --renderer, or "
            "run a project whose scene has the map");
        return RK_STATUS_BAD_USAGE;
    }
    rk_view_map_options options = {
        .headless = run->headless, .has_ticks = run->has_ticks, .ticks = run->ticks, .screenshot = run->screenshot};
    rk_renderer_wish_of(run->renderer, &options.renderer);
    return rk_view_map(path, &options, report) ? RK_STATUS_OK : RK_STATUS_BAD_INPUT;
}

static bool options_agree(const rk_run_options *run, rk_report *report) {
    rk_error err;
    return rk_run_options_check(run, &err) || rk_report_add(report, &err);
}

/// For a game that the editor has started. It ends when the editor does, however that comes about.
static bool join_editor(rk_play_desc *desc, rk_report *report) {
    desc->pane = rk_shared_file_map(RK_CHILD_SHARED_FILE, sizeof(rk_pane));
    if (desc->pane != NULL) {
        rk_this_process_follow_parent();
        (void)setvbuf(stdout, NULL, _IOLBF, 0);
    }
    return (desc->pane != NULL && desc->pane->editor_process == rk_this_process_parent_id()) ||
           rk_report_error(report, RK_CODE_USAGE, (rk_place){0},
                           "--in-editor is for the editor of this build of Retick; leave it out, or restart that");
}

rk_status command_run(const char *const *arguments, rk_report *report) {
    rk_play_desc desc = {0};
    rk_flags options = {0};
    rk_run_options_list(&desc.options, &options);
    bool is_in_editor = false;
    rk_array_push(&options, (rk_flag){"--in-editor", .is_given = &is_in_editor});
    const char *path = read_command_line(arguments, &options, "run PROJECT", report);
    rk_status status = RK_STATUS_BAD_USAGE;
    if (path != NULL && options_agree(&desc.options, report) && (!is_in_editor || join_editor(&desc, report))) {
        status = names_a_map(path) ? show_map(path, &desc.options, report) : play_project(path, desc, report);
    }
    rk_shared_file_unmap(desc.pane, sizeof(rk_pane));
    rk_run_options_free(&desc.options);
    return status;
}

rk_status command_serve(const char *const *arguments, rk_report *report) {
    rk_play_desc desc = {0};
    rk_flags options = {0};
    rk_serve_options_list(&desc.options, &options);
    const char *path = read_command_line(arguments, &options, "serve PROJECT --listen HOST:PORT --players N", report);
    rk_status status = RK_STATUS_BAD_USAGE;
    if (path != NULL && desc.options.host == NULL) {
        rk_report_error(report, RK_CODE_USAGE, (rk_place){0}, "a server needs an address; add --listen 0.0.0.0:7777");
    } else if (path != NULL && options_agree(&desc.options, report)) {
        *report = rk_run_logs_json(&desc.options) ? rk_report_to_json_log() : *report;
        status = play_project(path, desc, report);
    }
    rk_run_options_free(&desc.options);
    return status;
}

static bool replay_options_agree(const char *path, const char *project, const rk_run_options *run, rk_report *report) {
    if (project == NULL) {
        return rk_report_error(report, RK_CODE_USAGE, (rk_place){0},
                               "a recording holds inputs, not the game; name that with --project PROJECT");
    }
    if (run->load != NULL) {
        return rk_report_error(report, RK_CODE_USAGE, (rk_place){0}, "a recording has its own start; leave out --load");
    }
    rk_arena arena = {0};
    const bool overwrites =
        run->record != NULL && strcmp(rk_path_absolute(&arena, run->record), rk_path_absolute(&arena, path)) == 0;
    rk_arena_free(&arena);
    return !overwrites || rk_report_error(report, RK_CODE_USAGE, (rk_place){.file = path},
                                          "--record would write over the recording that is playing; name another file");
}

static rk_status play_recording(const char *path, const char *project, rk_play_desc desc, rk_report *report) {
    rk_tape replay;
    rk_error err;
    if (!rk_tape_load(&replay, RK_TAPE_RECORDING, path, &err)) {
        rk_report_add(report, &err);
        return RK_STATUS_BAD_INPUT;
    }
    desc.replay = &replay;
    desc.options.headless |= desc.verify;
    const rk_status status = play_project(project, desc, report);
    rk_tape_free(&replay);
    return status;
}

rk_status command_replay(const char *const *arguments, rk_report *report) {
    rk_play_desc desc = {0};
    const char *project = NULL;
    rk_flags options = {0};
    rk_run_options_list(&desc.options, &options);
    rk_array_push(&options, (rk_flag){"--project", .text = &project});
    rk_array_push(&options, (rk_flag){"--verify", .is_given = &desc.verify});
    const char *path = read_command_line(arguments, &options, "replay FILE --project PROJECT", report);
    rk_status status = RK_STATUS_BAD_USAGE;
    if (path != NULL && options_agree(&desc.options, report) &&
        replay_options_agree(path, project, &desc.options, report)) {
        status = play_recording(path, project, desc, report);
    }
    rk_run_options_free(&desc.options);
    return status;
}

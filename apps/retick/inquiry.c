// `retick why` and `retick diff`.
#include "commands.h"
#include "runtime/game.h"
#include "runtime/inquiry/comparing.h"
#include "runtime/inquiry/walker.h"
#include "runtime/inquiry/why.h"
#include "sim/codes.h"
#include "sim/tape/blocks.h"
#include "toolchain/workshop.h"
#include <stdio.h>

enum { MOST_CHANGES = 1000000 };

/// A file, and a game that has the code for it and never starts.
typedef struct subject {
    rk_text bytes;
    rk_tape tape;
    rk_project_code code;
    rk_run_side side;
} subject;

static bool read_subject(subject *read, const char *path, rk_error *err) {
    if (!rk_read_file(path, &read->bytes, err)) {
        return false;
    }
    read->side.name = path;
    if (rk_starts_with(rk_text_string(&read->bytes), RK_SNAPSHOT_MAGIC)) {
        read->side.snapshot = (rk_keyframe){.snapshot = (uint8_t *)read->bytes.items, .size = read->bytes.count};
        return true;
    }
    read->side.tape = &read->tape;
    read->side.is_state = rk_starts_with(rk_text_string(&read->bytes), rk_tape_magic(RK_TAPE_SAVE));
    return rk_tape_read(&read->tape, read->side.is_state ? RK_TAPE_SAVE : RK_TAPE_RECORDING,
                        (rk_reader){.at = (const uint8_t *)read->bytes.items, .left = read->bytes.count}, path, err);
}

static bool open_subject(subject *opened, const char *path, const char *project, rk_report *report) {
    rk_error err;
    if (!read_subject(opened, path, &err)) {
        return rk_report_add(report, &err);
    }
    if (opened->tape.is_cut_off) {
        rk_report_warning(report, RK_CODE_TAPE_CUT_OFF, (rk_place){.file = path},
                          "the recording is cut off, and counts only that far; use a whole copy if there is one");
    }
    rk_builder *builder = rk_open_project(project, report);
    if (builder == NULL || !rk_builder_load_code(builder, &opened->code, report)) {
        rk_builder_destroy(builder);
        return false;
    }
    static const char *const settings[] = {"assets.watch=false", NULL};
    const rk_session_desc session = {.replay = opened->side.tape != NULL ? &opened->tape : NULL};
    opened->side.game = rk_builder_assemble(builder, &(rk_game_desc){.settings = settings}, &session);
    return opened->side.game != NULL;
}

static void close_subject(subject *closed) {
    rk_game_destroy(closed->side.game);
    rk_project_code_unload(&closed->code);
    rk_tape_free(&closed->tape);
    rk_array_free(&closed->bytes);
}

static bool has_all(const char *second_operand, const char *project, const char *usage, rk_report *report) {
    return (second_operand != NULL && project != NULL) ||
           rk_report_error(report, RK_CODE_USAGE, (rk_place){0}, "%s is missing; write `retick %s`",
                           project == NULL ? "--project" : "an argument", usage);
}

static void print_why(const char *path, const rk_why *why) {
    rk_text text = {0};
    rk_text_printf(&text, "%s is %s after %llu ticks\n", path, why->value != NULL ? why->value : "absent",
                   (unsigned long long)why->tick);
    for (size_t i = 0; i < why->changes.count; i++) {
        rk_field_change_describe(&text, &why->changes.items[i]);
        rk_text_append(&text, "\n");
    }
    (void)fputs(text.items, stdout);
    rk_array_free(&text);
}

static bool ask_why(const subject *asked, rk_why_query query, const uint64_t *tick, rk_report *report) {
    const rk_place file = {.file = asked->side.name};
    if (asked->side.tape == NULL) {
        return rk_report_error(report, RK_CODE_NOT_ON_TAPE, file, "a snapshot has no past; give a recording or a save");
    }
    rk_tape_place place = rk_tape_end(&asked->tape);
    const uint64_t last_tick = rk_segment_tick_at(rk_tape_segment(&asked->tape, place.serial), place.position);
    if (tick != NULL && !rk_tape_find_tick(&asked->tape, *tick + 1, &place) &&
        !rk_tape_find_tick(&asked->tape, *tick, &place)) {
        return rk_report_error(report, RK_CODE_NOT_ON_TAPE, file, "it has no tick %llu; it goes from %llu to %llu",
                               (unsigned long long)*tick, (unsigned long long)asked->tape.segments.items[0]->first_tick,
                               (unsigned long long)last_tick);
    }
    query.at = &place;
    rk_why why;
    rk_error err;
    const bool ok = rk_game_why(asked->side.game, &query, &why, &err) || rk_report_add(report, &err);
    if (ok && why.has_other_content) {
        rk_report_warning(report, RK_CODE_REPLAY_OTHER_CONTENT, file,
                          "the game has changed since the recording, so this is what it now does from each keyframe; "
                          "use the version that recorded it if that matters");
    }
    if (ok) {
        print_why(query.path, &why);
    }
    rk_why_free(&why);
    return ok;
}

rk_status command_why(const char *const *arguments, rk_report *report) {
    static const char usage[] = "why FILE --project PROJECT ENTITY.Component.field";
    const char *project = NULL;
    rk_why_query query = {0};
    uint64_t tick = 0;
    uint64_t count = 0;
    bool has_tick = false;
    rk_flags options = {0};
    rk_array_push(&options, (rk_flag){RK_SECOND_OPERAND, .text = &query.path});
    rk_array_push(&options, (rk_flag){"--project", .text = &project});
    rk_array_push(&options, (rk_flag){"--tick", .is_given = &has_tick, .number = &tick, .most = INT64_MAX});
    rk_array_push(&options, (rk_flag){"--count", .number = &count, .least = 1, .most = MOST_CHANGES});
    const char *path = read_command_line(arguments, &options, usage, report);
    if (path == NULL || !has_all(query.path, project, usage, report)) {
        return RK_STATUS_BAD_USAGE;
    }
    query.count = (uint32_t)count;
    subject asked = {0};
    const bool ok =
        open_subject(&asked, path, project, report) && ask_why(&asked, query, has_tick ? &tick : NULL, report);
    close_subject(&asked);
    return ok ? RK_STATUS_OK : RK_STATUS_BAD_INPUT;
}

static rk_status compare(const subject *first, const subject *second, rk_report *report) {
    rk_run_diff comparison;
    rk_error err;
    rk_status status = RK_STATUS_BAD_INPUT;
    if (rk_compare_runs(&first->side, &second->side, &comparison, &err) || rk_report_add(report, &err)) {
        rk_text text = {0};
        rk_run_diff_describe(&text, &comparison);
        (void)fputs(rk_text_string(&text), stdout);
        rk_array_free(&text);
        status = comparison.verdict == RK_RUNS_AGREE ? RK_STATUS_OK : RK_STATUS_NOT_DETERMINISTIC;
    }
    rk_arena_free(&comparison.arena);
    return status;
}

rk_status command_diff(const char *const *arguments, rk_report *report) {
    static const char usage[] = "diff A B --project PROJECT";
    const char *project = NULL;
    const char *other_project = NULL;
    const char *other_path = NULL;
    rk_flags options = {0};
    rk_array_push(&options, (rk_flag){RK_SECOND_OPERAND, .text = &other_path});
    rk_array_push(&options, (rk_flag){"--project", .text = &project});
    rk_array_push(&options, (rk_flag){"--other-project", .text = &other_project});
    const char *path = read_command_line(arguments, &options, usage, report);
    other_path = other_path == NULL && other_project != NULL ? path : other_path;
    if (path == NULL || !has_all(other_path, project, usage, report)) {
        return RK_STATUS_BAD_USAGE;
    }
    subject first = {0};
    subject second = {0};
    rk_status status = RK_STATUS_BAD_INPUT;
    if (open_subject(&first, path, project, report) &&
        open_subject(&second, other_path, other_project != NULL ? other_project : project, report)) {
        if (other_project != NULL && strcmp(path, other_path) == 0) {
            first.side.name = project;
            second.side.name = other_project;
        }
        status = compare(&first, &second, report);
    }
    close_subject(&second);
    close_subject(&first);
    return status;
}

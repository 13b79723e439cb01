#include "toolchain/testing/jobs.h"

#include "base/hash.h"
#include "base/os/clock.h"
#include "base/os/path.h"
#include "base/os/timed_process.h"
#include "host/crash/probe.h"

enum { USUAL_TIMEOUT = 20, KEPT_OUTPUT = 4096, LONGEST_FILE_NAME = 160, FIRST_SIGNAL_STATUS = 128 };

void rk_job_end_free(rk_job_end *end) {
    rk_job_end old = *end;
    *end = (rk_job_end){0};
    rk_array_free(&old.failure);
    rk_array_free(&old.output);
    rk_array_free(&old.tests);
    rk_array_free(&old.moves);
}

static rk_bot_move read_move(char *text) {
    rk_bot_move move;
    move.age = strtoll(text, &text, 10);
    move.player = strtoll(text, &text, 10);
    move.action = strtoll(text, &text, 10);
    move.level = strtoll(text, &text, 10);
    return move;
}

static void take_note(rk_job_end *end, char *note) {
    if (note[0] == RK_NOTE_TEST) {
        rk_text_append_bytes(&end->tests, note + 1, strlen(note));
    } else if (note[0] == RK_NOTE_AGE) {
        rk_parse_uint(note + 1, &end->age);
    } else if (note[0] == RK_NOTE_MOVE) {
        rk_array_push(&end->moves, read_move(note + 1));
    } else if (note[0] == RK_NOTE_FAILURE && end->failure.count == 0) {
        rk_text_append(&end->failure, note + 1);
    } else if (note[0] == RK_NOTE_END) {
        end->has_crashed = false;
    }
}

static void sort_out(rk_text *said, rk_job_end *end) {
    for (size_t at = 0; at < said->count;) {
        char *text = said->items + at;
        const bool is_note = *text == RK_NOTE_MARK;
        const size_t length = strcspn(text, (const char[]){is_note ? '\n' : RK_NOTE_MARK, '\0'});
        if (is_note) {
            text[length] = '\0';
            take_note(end, text + 1);
        } else {
            rk_text_append_bytes(&end->output, text, length);
        }
        at += length + (text[length] == '\0');
    }
}

static uint64_t timeout_of(const rk_tester *tester) {
    return tester->desc->timeout != 0 ? tester->desc->timeout : USUAL_TIMEOUT;
}

static void explain_status(const rk_tester *tester, int status, rk_job_end *end) {
    end->has_hung = status == RK_PROCESS_TIMED_OUT;
    end->has_crashed &= !end->has_hung;
    if (end->failure.count > 0 || (status == RK_STATUS_OK && !end->has_crashed)) {
        return;
    }
    if (end->has_hung) {
        rk_text_printf(&end->failure, "it hung, and was stopped after %llu s", (unsigned long long)timeout_of(tester));
    } else if (status > FIRST_SIGNAL_STATUS) {
        rk_text_printf(&end->failure, "it crashed with signal %d", status - FIRST_SIGNAL_STATUS);
    } else {
        rk_text_printf(&end->failure, "it ended abruptly, with status %d", status);
    }
}

void rk_job_run(const rk_tester *tester, rk_job job, rk_job_end *end) {
    rk_job_end_free(end);
    rk_strings command = {0};
    rk_array_push(&command, tester->program);
    rk_array_push(&command, RK_TEST_WORKER_COMMAND);
    for (const char *const *flag = job.flags; *flag != NULL; flag++) {
        rk_array_push(&command, *flag);
    }
    rk_array_push(&command, "--");
    rk_array_push(&command, tester->desc->project);
    rk_array_push(&command, NULL);
    const rk_timed_process process = {command.items, job.environment,
                                      job.is_patient ? 0 : timeout_of(tester) * 1000000000, RK_NOTE_MARK};
    rk_text said = {0};
    int status = 0;
    rk_error err;
    if (rk_timed_process_run(&process, &said, &status, &err)) {
        end->has_crashed = true;
        sort_out(&said, end);
        explain_status(tester, status, end);
    } else {
        rk_text_append(&end->failure, err.message);
    }
    end->outcome = end->failure.count == 0                                      ? RK_TEST_PASSED
                   : status == RK_STATUS_NOT_DETERMINISTIC && !end->has_crashed ? RK_TEST_DIVERGED
                                                                                : RK_TEST_FAILED;
    rk_array_free(&said);
    rk_array_free(&command);
}

bool rk_tester_wants(const rk_tester *tester, const char *suite, const char *name) {
    const rk_strings *filters = &tester->desc->filters;
    const char *whole = rk_arena_format(tester->arena, "%s/%s", suite, name);
    bool is_wanted = filters->count == 0;
    for (size_t i = 0; i < filters->count; i++) {
        is_wanted |= strstr(whole, filters->items[i]) != NULL;
    }
    return is_wanted;
}

rk_test_result rk_tester_begin(const char *suite, const char *name) {
    return (rk_test_result){suite, name, .message = "", .output = "", .replay = "", .duration_ns = rk_clock_ns()};
}

static const char *find_culprit(const rk_tester *tester, const char *replay, const char *otherwise) {
    const char *limit = timeout_of(tester) < 5 ? "crash.stuck_seconds=1" : "crash.stuck_seconds=5";
    const rk_probe_desc desc = {tester->desc->project, replay, tester->program, .settings = {&limit, 1}};
    rk_crash crash;
    if (!rk_probe_replay(&desc, &crash, NULL) || crash.kind == RK_FAULT_NONE) {
        return otherwise;
    }
    rk_error verdict;
    rk_crash_describe(&crash, NULL, &verdict);
    char *text = RK_ARENA_NEW(tester->arena, char, RK_ERROR_TEXT_SIZE);
    rk_error_format(&verdict, text);
    return text;
}

static const char *end_of(const rk_text *output) {
    const char *text = rk_text_string(output);
    const char *line = output->count > KEPT_OUTPUT ? strchr(text + output->count - KEPT_OUTPUT, '\n') : NULL;
    return line != NULL ? line + 1 : text + (output->count > KEPT_OUTPUT ? output->count - KEPT_OUTPUT : 0);
}

void rk_tester_judge(const rk_tester *tester, const rk_job_end *end, const char *replay, rk_test_result *result) {
    result->outcome = end->outcome;
    if (end->outcome == RK_TEST_PASSED) {
        return;
    }
    result->message = rk_arena_string(tester->arena, rk_text_string(&end->failure));
    result->output = rk_arena_string(tester->arena, end_of(&end->output));
    if (replay != NULL && rk_path_kind_of(replay) == RK_PATH_FILE) {
        result->replay = replay;
        result->message =
            end->has_crashed || end->has_hung ? find_culprit(tester, replay, result->message) : result->message;
    }
}

void rk_tester_add(const rk_tester *tester, rk_test_result result) {
    result.duration_ns = rk_clock_ns() - result.duration_ns;
    rk_array_push(&tester->results->all, result);
    tester->results->counts[result.outcome]++;
    if (tester->desc->on_result != NULL) {
        tester->desc->on_result(tester->desc->user, &result);
    }
}

const char *rk_tester_replay_path(const rk_tester *tester, const char *suite, const char *name) {
    char *file = rk_arena_format(tester->arena, "%s-%s", suite, name);
    for (char *slash = strchr(file, '/'); slash != NULL; slash = strchr(slash, '/')) {
        *slash = '-';
    }
    if (strlen(file) > LONGEST_FILE_NAME) {
        file = rk_arena_format(tester->arena, "%016llx", (unsigned long long)rk_hash_name(file));
    }
    const char *path = rk_arena_format(tester->arena, "%s/%s.replay", tester->folder, file);
    rk_remove_tree(path, NULL);
    return path;
}

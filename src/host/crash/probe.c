#include "host/crash/probe.h"

#include "base/os/path.h"
#include "base/os/process.h"
#include "base/os/shared_file.h"
#include "host/crash/codes.h"
#include "host/crash/notes.h"

/// Its first error, or else its last line.
static const char *last_words(rk_arena *arena, const rk_text *output) {
    const char *line = "it said nothing";
    for (const char *at = rk_text_string(output); *at != '\0' && strstr(line, "error") == NULL;) {
        const size_t length = strcspn(at, "\n");
        line = rk_arena_format(arena, "%.*s", (int)length, at);
        at += length + (at[length] == '\n');
    }
    return line;
}

static bool run_child(const rk_probe_desc *desc, const rk_notes_file *shared, rk_error *err) {
    rk_arena arena = {0};
    const char *program = desc->program != NULL ? desc->program : rk_path_of_program(&arena);
    const char *const words[] = {program != NULL ? program : "retick",
                                 RK_PROBE_FLAG,
                                 rk_arena_format(&arena, "%d", shared->file),
                                 "replay",
                                 rk_path_absolute(&arena, desc->replay),
                                 "--project",
                                 rk_path_absolute(&arena, desc->project),
                                 "--headless",
                                 "--threads",
                                 "1"};
    rk_strings command = {0};
    for (size_t i = 0; i < RK_COUNT(words); i++) {
        rk_array_push(&command, words[i]);
    }
    for (size_t i = 0; i < desc->settings.count; i++) {
        rk_array_push(&command, "--set");
        rk_array_push(&command, desc->settings.items[i]);
    }
    if (desc->no_simd) {
        rk_array_push(&command, "--no-simd");
    }
    rk_array_push(&command, NULL);
    rk_text output = {0};
    int status = 0;
    rk_shared_file_hand_on(shared->file, true);
    bool ok = rk_process_run(command.items, &output, &status, err);
    if (ok && shared->notes->fault.kind == RK_FAULT_NONE && !shared->notes->probe.has_ended) {
        ok =
            rk_fail(err, RK_CODE_CRASH_NO_PROBE, (rk_place){.file = desc->replay},
                    "the recording could not be run again (status %d: %s); mend that, and play it with `retick replay`",
                    status, last_words(&arena, &output));
    }
    rk_array_free(&output);
    rk_array_free(&command);
    rk_arena_free(&arena);
    return ok;
}

typedef struct attempt {
    bool skips_ahead;
    uint64_t traced_from; ///< 0 means the last tick. Afterwards, the tick that faulted without being traced, or 0.
} attempt;

static bool try_once(const rk_probe_desc *desc, attempt *how, rk_crash *crash, rk_error *err) {
    rk_notes_file shared = rk_notes_create();
    rk_crash_notes *notes = shared.notes;
    if (notes == NULL) {
        rk_notes_close(&shared);
        return rk_fail(err, RK_CODE_CRASH_NO_PROBE, (rk_place){.file = desc->replay},
                       "there is no shared memory for running the recording again; raise the limits of this process");
    }
    notes->probe.skips_ahead = how->skips_ahead;
    notes->probe.traced_from = how->traced_from;
    const bool ok = run_child(desc, &shared, err);
    rk_notes_read(notes, desc->project, crash);
    how->skips_ahead = notes->probe.skips_ahead;
    how->traced_from = crash->side == RK_PULSE_TICK && !notes->probe.is_tracing ? notes->probe.position : 0;
    rk_notes_close(&shared);
    return ok;
}

bool rk_probe_replay(const rk_probe_desc *desc, rk_crash *crash, rk_error *err) {
    attempt how = {.skips_ahead = true};
    bool ok = try_once(desc, &how, crash, err);
    if (ok && crash->kind == RK_FAULT_NONE && how.skips_ahead) {
        how.skips_ahead = false;
        ok = try_once(desc, &how, crash, err);
    }
    rk_crash traced = {0};
    if (ok && how.traced_from != 0 && try_once(desc, &how, &traced, NULL) && traced.kind != RK_FAULT_NONE) {
        *crash = traced;
    }
    return ok;
}

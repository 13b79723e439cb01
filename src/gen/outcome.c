#include "gen/outcome.h"

// A run of NUL-terminated strings: "input" and a path, or "problem", four numbers, a path and a message.

static void keep_problem(void *user, const rk_error *problem) {
    rk_outcome *outcome = user;
    rk_array_push(&outcome->problems, *problem);
}

rk_report rk_outcome_report(rk_outcome *outcome) {
    return (rk_report){.receive = keep_problem, .user = outcome};
}

static void put(rk_text *bytes, const char *text) {
    rk_text_append_bytes(bytes, text, strlen(text) + 1);
}

void rk_outcome_encode(const rk_outcome *outcome, rk_text *bytes) {
    for (size_t i = 0; i < outcome->inputs.count; i++) {
        put(bytes, "input");
        put(bytes, outcome->inputs.items[i]);
    }
    for (size_t i = 0; i < outcome->problems.count; i++) {
        const rk_error *problem = &outcome->problems.items[i];
        const uint32_t numbers[] = {problem->code, problem->severity, problem->line, problem->column};
        put(bytes, "problem");
        for (size_t j = 0; j < RK_COUNT(numbers); j++) {
            rk_text_printf(bytes, "%u", numbers[j]);
            put(bytes, "");
        }
        put(bytes, problem->file);
        put(bytes, problem->message);
    }
    put(bytes, "end");
}

typedef struct reader {
    const char *bytes;
    size_t left;
} reader;

/// Returns "" once the bytes run out.
static const char *take(reader *from) {
    const char *text = from->bytes;
    const char *end = from->left > 0 ? memchr(text, '\0', from->left) : NULL;
    if (!end) {
        return "";
    }
    from->left -= (size_t)(end + 1 - text);
    from->bytes = end + 1;
    return text;
}

static bool take_problem(reader *from, rk_outcome *outcome) {
    uint64_t numbers[4] = {0};
    for (size_t i = 0; i < RK_COUNT(numbers); i++) {
        if (!rk_parse_uint(take(from), &numbers[i])) {
            return false;
        }
    }
    const rk_place place = {take(from), (uint32_t)numbers[2], (uint32_t)numbers[3]};
    rk_error problem = {0};
    rk_fail(&problem, (uint32_t)numbers[0], place, "%s", take(from));
    problem.severity = numbers[1] == RK_SEVERITY_WARNING ? RK_SEVERITY_WARNING : RK_SEVERITY_ERROR;
    rk_array_push(&outcome->problems, problem);
    return true;
}

bool rk_outcome_decode(rk_outcome *outcome, rk_arena *arena, const char *bytes, size_t size) {
    reader from = {bytes, size};
    for (;;) {
        const char *kind = take(&from);
        if (strcmp(kind, "input") == 0) {
            rk_array_push(&outcome->inputs, rk_arena_string(arena, take(&from)));
        } else if (strcmp(kind, "problem") != 0 || !take_problem(&from, outcome)) {
            return strcmp(kind, "end") == 0;
        }
    }
}

void rk_outcome_free(rk_outcome *outcome) {
    rk_array_free(&outcome->problems);
    rk_array_free(&outcome->inputs);
}

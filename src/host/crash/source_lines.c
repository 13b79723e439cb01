// From the addresses on a stack to the game's own lines.
#include "host/crash/crash.h"

#include "base/numbers.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "base/pack.h"
#include "runtime/shipment.h"
#include <stdio.h>

typedef struct locator {
    rk_crash *crash;
    const rk_fault *fault;
    const char *project;
    rk_arena arena;
} locator;

bool rk_crash_set_place(rk_crash *crash, const char *project, const char *path, uint32_t line) {
    rk_arena arena = {0};
    bool is_found = false;
    // Scripts are compiled under their paths from the project, behind whatever folder the compiler was run in.
    for (const char *rest = path + (path[0] == '/'); line != 0 && !is_found && strchr(rest, '/') != NULL;
         rest = strchr(rest, '/') + 1) {
        const char *file = rk_path_join(&arena, project, rest);
        is_found = rest[0] != '/' && strstr(rest, ".retick") == NULL && rk_path_kind_of(file) == RK_PATH_FILE;
        if (is_found) {
            (void)snprintf(crash->file, sizeof crash->file, "%s", file);
            crash->line = line;
        }
    }
    rk_arena_free(&arena);
    return is_found;
}

static bool lies_in(locator *l, const char *path, const char *folder) {
    return folder != NULL &&
           rk_starts_with(path, rk_arena_format(&l->arena, "%s/", rk_path_absolute(&l->arena, folder)));
}

/// Scripts and plugins are built into the project's cache or the user's, and a plugin may bring its own library.
static bool is_library_of_game(locator *l, const char *path) {
    return lies_in(l, path, rk_path_join(&l->arena, l->project, ".retick")) ||
           lies_in(l, path, rk_path_join(&l->arena, l->project, "plugins")) ||
           lies_in(l, path, rk_path_of_user_cache(&l->arena));
}

/// `place` reads FILE:LINE, and may go on after that.
static void take_frame(locator *l, const char *function, char *place) {
    rk_crash *crash = l->crash;
    char *colon = strrchr(place, ':');
    if (colon == NULL) {
        return;
    }
    *colon = '\0';
    const uint32_t line = (uint32_t)strtoul(colon + 1, NULL, 10);
    if (!rk_crash_set_place(crash->has_exact_line ? &(rk_crash){0} : crash, l->project, place, line)) {
        return;
    }
    // The compiler names its variants of a function `name.part.0` and the like. The generator's start with rk_.
    if (function[0] != '?' && !rk_starts_with(function, "rk_")) {
        (void)snprintf(crash->caller, sizeof crash->caller, "%.*s", (int)strcspn(function, "."), function);
    }
    if (!crash->has_exact_line) {
        memcpy(crash->function, crash->caller, sizeof crash->function);
    }
    crash->has_exact_line = true;
}

/// Each address gives two lines, and two more for each function that it is inlined into.
static void look_up(locator *l, rk_strings *command) {
    rk_text output = {0};
    int status = 0;
    rk_array_push(command, NULL);
    if (rk_process_run(command->items, &output, &status, NULL) && status == 0 && output.count > 0) {
        const char *function = NULL;
        for (char *line = output.items, *end; (end = strchr(line, '\n')) != NULL; line = end + 1) {
            *end = '\0';
            if (function != NULL) {
                take_frame(l, function, line);
            }
            function = function == NULL && strchr(line, ' ') == NULL ? line : NULL;
        }
    }
    rk_array_free(&output);
    command->count = 0;
}

/// Innermost first. Returns how many.
static size_t list_instructions(const rk_stack *stack, uintptr_t instructions[RK_DEEPEST_STACK + 1]) {
    size_t count = 0;
    instructions[count++] = stack->instruction;
    bool is_past_handler = false;
    for (size_t i = 0; i < RK_DEEPEST_STACK && stack->returns[i] != NULL; i++) {
        // A return address may belong to the line after the call.
        if (is_past_handler) {
            instructions[count++] = (uintptr_t)stack->returns[i] - 1;
        }
        is_past_handler |= (uintptr_t)stack->returns[i] == stack->instruction;
    }
    return count;
}

static void read_stack(locator *l, const rk_stack *stack) {
    enum { LIBRARY_ARGUMENT = 2 };
    uintptr_t instructions[RK_DEEPEST_STACK + 1];
    const size_t count = list_instructions(stack, instructions);
    rk_strings command = {0};
    for (size_t i = 0; i < count; i++) {
        char library[4096];
        const unsigned long long address = rk_fault_locate(l->fault, instructions[i], library, sizeof library);
        if (address != 0 && rk_path_is_packed(l->project)) {
            // An export's libraries have no lines.
            l->crash->is_in_game_code |= rk_is_shipped_code(rk_path_name(library));
            continue;
        }
        if (address == 0 || !is_library_of_game(l, library)) {
            continue;
        }
        l->crash->is_in_game_code = true;
        if (command.count > 0 && strcmp(command.items[LIBRARY_ARGUMENT], library) != 0) {
            look_up(l, &command);
        }
        if (command.count == 0) {
            rk_array_push(&command, "addr2line");
            rk_array_push(&command, "-fie");
            rk_array_push(&command, rk_arena_string(&l->arena, library));
        }
        rk_array_push(&command, rk_arena_format(&l->arena, "%#llx", address));
    }
    if (command.count > 0) {
        look_up(l, &command);
    }
    rk_array_free(&command);
}

void rk_crash_locate(rk_crash *crash, const rk_fault *fault, const char *project) {
    locator l = {.crash = crash, .fault = fault, .project = project};
    for (size_t i = 0; i < rk_earlier(fault->stack_count, RK_MOST_STACKS) && !crash->is_in_game_code; i++) {
        read_stack(&l, &fault->stacks[i]);
    }
    rk_arena_free(&l.arena);
}

#include "cli.h"

#include "base/os/process.h"

/// `start` is what comes before the arguments, and ends with NULL.
static outcome run_command(test_space *space, const char *const *start, const char *const *arguments) {
    // The shell only parts the two streams. Every path reaches it as an argument, never as text to run.
    const char *const shell[] = {"sh", "-c", "cd \"$0\" && unset DISPLAY WAYLAND_DISPLAY && exec \"$@\" 2>.stderr",
                                 space->folder};
    rk_strings command = {0};
    for (size_t i = 0; i < RK_COUNT(shell); i++) {
        rk_array_push(&command, shell[i]);
    }
    for (; *start != NULL; start++) {
        rk_array_push(&command, *start);
    }
    do {
        rk_array_push(&command, *arguments);
    } while (*arguments++ != NULL);

    rk_text out = {0};
    outcome result = {0};
    assert_true(rk_process_run(command.items, &out, &result.status, NULL));
    result.out = rk_arena_string(&space->arena, rk_text_string(&out));
    result.err = test_read(space, ".stderr");
    rk_array_free(&out);
    rk_array_free(&command);
    return result;
}

outcome run_retick(test_space *space, const char *const *arguments) {
    return run_command(space, (const char *const[]){RETICK_PROGRAM, NULL}, arguments);
}

outcome run_bare(test_space *space, const char *program, const char *const *arguments) {
    const char *home = rk_arena_format(&space->arena, "HOME=%s", space->folder);
    return run_command(space, (const char *const[]){"env", "-i", "PATH=", home, program, NULL}, arguments);
}

void check_status(outcome result, int expected, const char *file, int line) {
    if (result.status != expected) {
        print_error("exit status %d, not %d, after:\n%s%s", result.status, expected, result.out, result.err);
        _fail(file, line);
    }
}

void write_game(test_space *space, const char *script, const char *entities) {
    test_write(space, "game/game.json",
               "{\"format\": 1, \"name\": \"game\", \"start_scene\": \"main.scene\",\n"
               " \"actions\": {\"jump\": {\"type\": \"button\", \"keys\": [\"Space\"]}}}\n");
    test_write(space, "game/scripts/game.c", rk_arena_format(&space->arena, "#include <retick/retick.h>\n%s", script));
    test_write(space, "game/assets/main.scene",
               rk_arena_format(&space->arena, "{\"format\": 1, \"entities\": [\n%s\n]}\n", entities));
}

const char *await(test_space *space, const test_background *program, const char *words) {
    const char *found = NULL;
    while (found == NULL) {
        found = strstr(test_background_read_line(program, &space->arena), words);
    }
    found += strlen(words);
    return rk_arena_format(&space->arena, "%.*s", (int)strcspn(found, " "), found);
}

const char *finish(test_space *space, test_background *program, int signal_number, int expected_status) {
    rk_text rest = {0};
    const int status = test_background_stop(program, signal_number, &rest);
    const char *said = rk_arena_string(&space->arena, rk_text_string(&rest));
    rk_array_free(&rest);
    if (status != expected_status) {
        fail_msg("the status is %d, not %d:\n%s", status, expected_status, said);
    }
    return said;
}

const char *hash_line(test_space *space, const char *said) {
    const char *hash = strstr(said, " hash ");
    assert_non_null(hash);
    return rk_arena_format(&space->arena, "%.22s", hash);
}

void run_tool(test_space *space, const char *const *command) {
    test_background tool = test_background_start(command);
    finish(space, &tool, 0, 0);
}

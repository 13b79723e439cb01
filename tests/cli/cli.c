#include "cli.h"

#include "base/os/process.h"

outcome run_retick(test_space *space, const char *const *arguments) {
    // The shell only parts the two streams. Every path reaches it as an argument, never as text to run.
    const char *const start[] = {"sh", "-c", "cd \"$0\" && unset DISPLAY WAYLAND_DISPLAY && exec \"$@\" 2>.stderr",
                                 space->folder, RETICK_PROGRAM};
    rk_strings command = {0};
    for (size_t i = 0; i < RK_COUNT(start); i++) {
        rk_array_push(&command, start[i]);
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

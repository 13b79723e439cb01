#include "wreck.h"

#define FIXTURES TEST_SOURCE_DIR "/tests/crash/fixtures/"

void need_supervisor(void) {
#if !CATCHES_FAULTS
    skip();
#endif
}

void plant(test_space *space, fuse bomb) {
    need_supervisor();
    rk_text entities = {0};
    for (uint32_t i = 0; i < bomb.bystanders + 3; i++) {
        rk_text_printf(&entities, "%s{\"name\": \"%s\", \"components\": {\"Boss\": {}, \"Fuse\": {\"rounds\": %u",
                       i > 0 ? ",\n" : "", i == 1 ? "bomb" : "calm", bomb.rounds);
        if (i == 1 || bomb.place == ON_WORKER) {
            rk_text_printf(&entities, ", \"place\": %u, \"fault\": %u, \"tick\": %u", bomb.place, bomb.fault,
                           bomb.tick);
        }
        rk_text_append(&entities, "}}}");
    }
    write_game(space, "", entities.items);
    rk_array_free(&entities);
    test_write(space, "game/scripts/game.c", test_read(space, FIXTURES "game.c.planted"));
    test_write(space, "game/scripts/faults.c", test_read(space, FIXTURES "faults.c.planted"));
    test_write(space, "game/scripts/faults.h", test_read(space, FIXTURES "faults.h.planted"));
}

const char *marked_place(test_space *space, const char *file, const char *mark) {
    const char *path = rk_arena_format(&space->arena, "game/scripts/%s", file);
    const char *text = test_read(space, path);
    assert_contains(text, mark);
    uint32_t line = 1;
    for (const char *end = strstr(text, mark); text < end; text++) {
        line += *text == '\n';
    }
    return rk_arena_format(&space->arena, "%s:%u: ", path, line);
}

const char *verdict_in(test_space *space, const char *said) {
    assert_contains(said, "error RK224");
    const char *start = strstr(said, "error RK224");
    while (start > said && start[-1] != '\n') {
        start--;
    }
    const char *replay = strstr(start, ". Replay: ");
    return rk_arena_format(&space->arena, "%.*s", (int)(replay != NULL ? (size_t)(replay - start) : strlen(start)),
                           start);
}

const char *replay_in(test_space *space, const char *said) {
    assert_contains(said, "Replay: ");
    const char *path = strstr(said, "Replay: ") + strlen("Replay: ");
    return rk_arena_format(&space->arena, "%.*s", (int)strcspn(path, "\n"), path);
}

uint64_t tick_in(const char *verdict) {
    assert_contains(verdict, " tick ");
    return strtoull(strstr(verdict, " tick ") + strlen(" tick "), NULL, 10);
}

const char *await_line(test_space *space, const test_background *program, const char *words) {
    const char *line = "";
    while (strstr(line, words) == NULL) {
        line = test_background_read_line(program, &space->arena);
        assert_string_not_equal(line, "");
    }
    return line;
}

outcome await_end(test_space *space, test_background *program, int signal_number) {
    rk_text rest = {0};
    outcome result = {.status = test_background_stop(program, signal_number, &rest), .out = ""};
    result.err = rk_arena_string(&space->arena, rk_text_string(&rest));
    rk_array_free(&rest);
    return result;
}

#include "base/os/process.h"
#include "project.h"

static const char *fixture(test_space *space, const char *name) {
    return test_read(space, rk_arena_format(&space->arena, TEST_SOURCE_DIR "/tests/gen/fixtures/%s", name));
}

static const char *disassemble(test_space *space, const char *compiler) {
    test_write(space, "game/assets/sprites/hero.png", "");
    test_write(space, "game/scripts/kinds.h", fixture(space, "kinds.h"));
    test_write(space, "game/scripts/horde.c", fixture(space, "horde.c"));
    test_write(space, "game/scripts/guns.c", fixture(space, "guns.c"));
    setenv("CC", compiler, 1);
    const test_build build = test_build_project(space, "game", true);
    assert_string_equal(build.problems, "");
    rk_text output = {0};
    int status = 0;
    const char *const command[] = {"objdump", "-d", "--no-show-raw-insn", build.scripts.library, NULL};
    assert_true(rk_process_run(command, &output, &status, NULL));
    const char *listing = rk_arena_string(&space->arena, rk_text_string(&output));
    rk_array_free(&output);
    return listing;
}

static const char *kernel_of(test_space *space, const char *listing, const char *system) {
    const char *name = rk_arena_format(&space->arena, "<rk_%s_loop_avx2_kernel", system);
    for (const char *at = strstr(listing, name); at; at = strstr(at + 1, name)) {
        if (at[strcspn(at, ">") + 1] == ':') {
            return rk_arena_format(&space->arena, "%.*s", (int)(strstr(at, "\n\n") - at), at);
        }
    }
    return "";
}

/// Whether some instruction stores a whole 8-wide register to memory other than the stack.
static bool stores_wide(const char *code) {
    for (const char *at = strstr(code, "\tvmov"); at; at = strstr(at + 1, "\tvmov")) {
        const char *operands = at + strcspn(at, " ");
        operands += strspn(operands, " ");
        const char *address = operands + strcspn(operands, "(\n");
        if (strncmp(operands, "%ymm", 4) == 0 && *address == '(' && strncmp(address, "(%rsp", 5) != 0) {
            return true;
        }
    }
    return false;
}

static void check_loops(test_space *space, const char *compiler) {
#if !defined(__x86_64__)
    skip();
#endif
    static const char *const systems[] = {"fall",  "wander", "move",  "bounce", "burn",   "watch",
                                          "count", "glide",  "shoot", "snap",   "reload", "aim"};
    const char *listing = disassemble(space, compiler);
    for (size_t i = 0; i < RK_COUNT(systems); i++) {
        const char *code = kernel_of(space, listing, systems[i]);
        if (!stores_wide(code)) {
            fail_msg("%s left `%s` scalar", compiler, systems[i]);
        }
        assert_lacks(code, "maskmov");
        assert_lacks(code, "\tcall");
        assert_lacks(code, "vfmadd");
    }
}

static void gcc_makes_every_horde_system_8_wide(void **state) {
    check_loops(*state, "gcc");
}

static void clang_makes_every_horde_system_8_wide(void **state) {
    check_loops(*state, "clang");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_PROJECT(gcc_makes_every_horde_system_8_wide),
        TEST_PROJECT(clang_makes_every_horde_system_8_wide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

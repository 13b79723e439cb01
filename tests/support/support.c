#include "support.h"

#include "base/os/path.h"
#include "base/os/process.h"
#include <stdio.h>

int test_space_create(void **state) {
    test_space *space = RK_NEW(test_space, 1);
    const char *temporary = rk_environment("TMPDIR");
    const char *parent = rk_path_absolute(&space->arena, temporary ? temporary : "/tmp");
    space->folder = mkdtemp(rk_arena_format(&space->arena, "%s/retick café XXXXXX", parent));
    *state = space;
    return space->folder ? 0 : -1;
}

int test_space_destroy(void **state) {
    test_space *space = *state;
    const bool removed = rk_remove_tree(space->folder, NULL);
    rk_arena_free(&space->arena);
    free(space);
    return removed ? 0 : -1;
}

const char *test_path(test_space *space, const char *name) {
    return rk_path_join(&space->arena, space->folder, name);
}

const char *test_write(test_space *space, const char *name, const char *text) {
    const char *path = test_path(space, name);
    rk_error err = {0};
    if (!rk_make_folder(rk_path_folder(&space->arena, path), &err) || !rk_write_file(path, text, strlen(text), &err)) {
        fail_msg("%s: %s", err.file, err.message);
    }
    return path;
}

const char *test_write_quoted(test_space *space, const char *name, const char *text) {
    char *copy = rk_arena_string(&space->arena, text);
    for (char *quote = strchr(copy, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return test_write(space, name, copy);
}

const char *test_read(test_space *space, const char *path) {
    rk_text bytes = {0};
    rk_error err = {0};
    if (!rk_read_file(test_path(space, path), &bytes, &err)) {
        fail_msg("%s: %s", err.file, err.message);
    }
    char *copy = memcpy(rk_arena_alloc(&space->arena, bytes.count + 1, 1), rk_text_string(&bytes), bytes.count);
    rk_array_free(&bytes);
    return copy;
}

const char *test_shared_path(test_space *space, const char *name) {
    const char *path = rk_path_join(&space->arena, TEST_SOURCE_DIR "/../shared", name);
    if (rk_path_kind_of(path) == RK_PATH_MISSING) {
        print_message("../shared/%s is not there\n", name);
        skip();
    }
    return rk_path_absolute(&space->arena, path);
}

static void keep_line(void *user, const rk_error *problem) {
    char line[RK_ERROR_TEXT_SIZE];
    rk_error_format(problem, line);
    rk_text_printf(user, "%s\n", line);
}

void test_report_start(test_report *problems) {
    *problems = (test_report){.report = {.receive = keep_line, .user = &problems->lines}};
}

void test_check_contains(const char *text, const char *part, bool expected, const char *file, int line) {
    if (!text || (strstr(text, part) != NULL) != expected) {
        print_error("Expected %s\n    %s\nin\n", expected ? "to find" : "not to find", part);
        // cmocka cuts long messages.
        fprintf(stderr, "%s\n", text ? text : "(null)");
        _fail(file, line);
    }
}

bool test_exists(test_space *space, const char *name) {
    return rk_path_kind_of(test_path(space, name)) != RK_PATH_MISSING;
}

#include "base/codes.h"
#include "base/os/library.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "support.h"
#include <sys/stat.h>
#include <unistd.h>

static uint32_t reading_fails_with(const char *path) {
    rk_text text = {0};
    rk_error err = {0};
    assert_false(rk_read_text_file(path, &text, &err));
    assert_string_equal(err.file, path);
    return err.code;
}

static void what_cannot_be_read_says_why(void **state) {
    test_space *space = *state;
    assert_int_equal(reading_fails_with(test_path(space, "none")), RK_CODE_FILE_MISSING);
    assert_int_equal(reading_fails_with(space->folder), RK_CODE_NOT_A_FILE);
    assert_int_equal(mkfifo(test_path(space, "pipe"), 0600), 0);
    assert_int_equal(reading_fails_with(test_path(space, "pipe")), RK_CODE_NOT_A_FILE);
    assert_int_equal(truncate(test_write(space, "huge", ""), (off_t)RK_MAX_FILE_SIZE + 1), 0);
    assert_int_equal(reading_fails_with(test_path(space, "huge")), RK_CODE_FILE_TOO_LARGE);
    assert_int_equal(reading_fails_with(test_write(space, "half", "\xff\xfe\x3d\xd8")), RK_CODE_BAD_ENCODING);
    assert_int_equal(symlink("loop", test_path(space, "loop")), 0);
    assert_int_equal(reading_fails_with(test_path(space, "loop")), RK_CODE_FILE_UNREADABLE);
}

static void every_encoding_gives_the_same_text(void **state) {
    test_space *space = *state;
    static const struct {
        const char *bytes;
        size_t size;
    } files[] = {
        {"\xef\xbb\xbf{é😀", 10},
        {"\xff\xfe{\0\xe9\0\x3d\xd8\x00\xde", 10},
        {"\xfe\xff\0{\0\xe9\xd8\x3d\xde\x00", 10},
        {"{\0\xe9\0\x3d\xd8\x00\xde", 8},
    };
    rk_text text = {0};
    for (size_t i = 0; i < RK_COUNT(files); i++) {
        assert_true(rk_write_file(test_path(space, "text"), files[i].bytes, files[i].size, NULL));
        assert_true(rk_read_text_file(test_path(space, "text"), &text, NULL));
        assert_string_equal(text.items, "{é😀");
    }
    rk_array_free(&text);
}

static void replacing_a_file_keeps_its_links_and_its_mode(void **state) {
    test_space *space = *state;
    const char *real = test_write(space, "real", "old");
    assert_int_equal(chmod(real, 0640), 0);
    assert_int_equal(symlink("real", test_path(space, "link")), 0);
    test_write(space, "link", "new");
    struct stat status;
    assert_int_equal(stat(real, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
    assert_string_equal(test_read(space, "real"), "new");
}

static void what_cannot_be_written_says_why(void **state) {
    test_space *space = *state;
    rk_error err = {0};
    assert_false(rk_write_file(test_path(space, "no/such"), "x", 1, &err));
    assert_int_equal(err.code, RK_CODE_FILE_UNWRITABLE);
    assert_contains(err.message, "make its folder first");
    assert_false(rk_write_file(space->folder, "x", 1, &err));
    assert_contains(err.message, "not a folder");
    assert_false(rk_make_folder(test_write(space, "file", ""), &err));
}

static void a_stream_is_on_disk_before_it_is_closed(void **state) {
    test_space *space = *state;
    rk_stream *stream = rk_stream_create(test_write(space, "log", "older and longer"), NULL);
    assert_true(rk_stream_write(stream, "ab", 2, NULL) && rk_stream_write(stream, "c", 1, NULL));
    assert_string_equal(test_read(space, "log"), "abc");
    assert_true(rk_stream_close(stream, NULL));
}

static void a_listing_is_sorted_and_skips_hidden_files_and_circles(void **state) {
    test_space *space = *state;
    test_write(space, "top/b/c.png", "");
    test_write(space, "top/a.png", "");
    test_write(space, "top/Z.png", "");
    test_write(space, "top/.git/config", "");
    assert_int_equal(symlink("..", test_path(space, "top/b/up")), 0);
    assert_int_equal(symlink("gone", test_path(space, "top/broken")), 0);
    rk_strings paths = {0};
    assert_true(rk_list_files(&space->arena, test_path(space, "missing"), &paths, NULL));
    assert_true(rk_list_files(&space->arena, test_path(space, "top"), &paths, NULL));
    assert_int_equal(paths.count, 3);
    assert_string_equal(paths.items[0], "Z.png");
    assert_string_equal(paths.items[2], "b/c.png");
    rk_error err = {0};
    assert_false(rk_list_files(&space->arena, test_path(space, "top/a.png"), &paths, &err));
    assert_int_equal(err.code, RK_CODE_FOLDER_UNREADABLE);
    rk_array_free(&paths);
}

static void removing_a_tree_spares_what_its_links_point_at(void **state) {
    test_space *space = *state;
    test_write(space, "keep/file", "kept");
    test_write(space, "drop/inner/file", "");
    assert_int_equal(symlink("../keep", test_path(space, "drop/link")), 0);
    assert_true(rk_remove_tree(test_path(space, "drop"), NULL));
    assert_true(rk_remove_tree(test_path(space, "drop"), NULL));
    assert_int_equal(rk_path_kind_of(test_path(space, "drop")), RK_PATH_MISSING);
    assert_string_equal(test_read(space, "keep/file"), "kept");
}

static void paths_join_and_split(void **state) {
    rk_arena *arena = &((test_space *)*state)->arena;
    assert_string_equal(rk_path_join(arena, "./a//b/", "./../c"), "a/b/../c");
    assert_string_equal(rk_path_join(arena, "a", "/b"), "/b");
    assert_string_equal(rk_path_join(arena, "/", "b"), "/b");
    assert_string_equal(rk_path_join(arena, ".", "."), ".");
    assert_string_equal(rk_path_folder(arena, "a/b/"), "a");
    assert_string_equal(rk_path_folder(arena, "/a"), "/");
    assert_string_equal(rk_path_folder(arena, "a"), ".");
    assert_string_equal(rk_path_name(rk_path_of_program(arena)), "test_base_file");
    assert_int_equal(rk_path_absolute(arena, "not there")[0], '/');
}

static void a_process_gets_its_arguments_as_they_are(void **state) {
    test_space *space = *state;
    rk_text output = {0};
    int status = 0;
    const char *const command[] = {"sh", "-c", "printf %s \"$0\"; printf ! >&2; exit 3", "$HOME; *", NULL};
    assert_true(rk_process_run(command, &output, &status, NULL));
    assert_string_equal(output.items, "$HOME; *!");
    assert_int_equal(status, 3);

    rk_error err = {0};
    assert_false(rk_process_run((const char *const[]){test_path(space, "none"), NULL}, &output, &status, &err));
    assert_int_equal(err.code, RK_CODE_PROGRAM_NOT_STARTED);
    assert_null(rk_library_open(test_write(space, "text.so", "not a library"), &err));
    assert_int_equal(err.code, RK_CODE_LIBRARY_NOT_LOADED);
    rk_array_free(&output);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(what_cannot_be_read_says_why),
        TEST_IN_SPACE(every_encoding_gives_the_same_text),
        TEST_IN_SPACE(replacing_a_file_keeps_its_links_and_its_mode),
        TEST_IN_SPACE(what_cannot_be_written_says_why),
        TEST_IN_SPACE(a_stream_is_on_disk_before_it_is_closed),
        TEST_IN_SPACE(a_listing_is_sorted_and_skips_hidden_files_and_circles),
        TEST_IN_SPACE(removing_a_tree_spares_what_its_links_point_at),
        TEST_IN_SPACE(paths_join_and_split),
        TEST_IN_SPACE(a_process_gets_its_arguments_as_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Packs, through the calls that read any file.
#include "base/os/path.h"
#include "base/pack.h"
#include "support.h"
#include "toolchain/export/pack_writer.h"

#define PACK RK_GAME_DATA_FOLDER "/" RK_PACK_NAME

static const struct {
    const char *name, *text;
} files[] = {
    {"p/zebra.txt", "stripes stripes stripes stripes stripes stripes stripes stripes stripes stripes"},
    {"p/a b/é.txt", "short"},
    {"p/a b.txt", "sorts between a folder and its files"},
    {"p/empty", ""},
    {"p/.hidden", "unlisted"},
    {"q/other", "elsewhere"},
};

static const char *write_pack(test_space *space) {
    const char *path = test_write(space, PACK, "");
    rk_pack_writer *writer = rk_pack_writer_create(path, NULL);
    for (size_t i = 0; i < RK_COUNT(files); i++) {
        rk_text text = {0};
        rk_text_append(&text, files[i].text);
        assert_true(rk_pack_writer_add(writer, files[i].name, &text, NULL));
        rk_array_free(&text);
    }
    assert_true(rk_pack_writer_finish(writer, NULL));
    return path;
}

static void a_pack_reads_as_a_folder(void **state) {
    test_space *space = *state;
    const char *pack = write_pack(space);
    for (size_t i = 0; i < RK_COUNT(files); i++) {
        assert_string_equal(test_read(space, rk_path_join(&space->arena, pack, files[i].name)), files[i].text);
    }
    assert_string_equal(test_read(space, test_path(space, PACK "/p/a b/../../q/other")), "elsewhere");
    assert_int_equal(rk_path_kind_of(test_path(space, PACK "/p/a b")), RK_PATH_FOLDER);
    assert_int_equal(rk_path_kind_of(test_path(space, PACK "/p/empty")), RK_PATH_FILE);
    assert_int_equal(rk_path_kind_of(test_path(space, PACK "/p/a")), RK_PATH_MISSING);

    rk_strings names = {0};
    assert_true(rk_list_files(&space->arena, test_path(space, PACK "/p"), &names, NULL));
    assert_int_equal(names.count, 4);
    assert_string_equal(names.items[0], "a b.txt");
    assert_string_equal(names.items[1], "a b/é.txt");
    rk_array_free(&names);

    rk_error err;
    assert_false(rk_read_file(test_path(space, PACK "/p/lost"), &(rk_text){0}, &err));
    assert_contains(err.message, "was not exported");
}

static void check_never_misread(test_space *space, const char *pack) {
    rk_text bytes = {0};
    rk_strings names = {0};
    for (size_t i = 0; i < RK_COUNT(files); i++) {
        if (rk_read_file(rk_path_join(&space->arena, pack, files[i].name), &bytes, NULL)) {
            assert_string_equal(rk_text_string(&bytes), files[i].text);
        }
    }
    rk_list_files(&space->arena, rk_path_join(&space->arena, pack, "p"), &names, NULL);
    rk_array_free(&names);
    rk_array_free(&bytes);
}

static void no_damaged_byte_gives_a_wrong_file(void **state) {
    test_space *space = *state;
    const char *pack = write_pack(space);
    rk_text whole = {0};
    assert_true(rk_read_file(pack, &whole, NULL));
    for (size_t i = 0; i < whole.count; i++) {
        const char bit = (char)(1 << i % 8);
        whole.items[i] ^= bit;
        assert_true(rk_write_file(pack, whole.items, whole.count, NULL));
        check_never_misread(space, pack);
        whole.items[i] ^= bit;
    }
    rk_error err;
    assert_true(rk_write_file(pack, whole.items, whole.count - 1, NULL));
    assert_false(rk_read_file(test_path(space, PACK "/q/other"), &whole, &err));
    assert_contains(err.message, "damaged");
    rk_array_free(&whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(a_pack_reads_as_a_folder),
        TEST_IN_SPACE(no_damaged_byte_gives_a_wrong_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

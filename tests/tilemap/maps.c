#include "tilemap/maps.h"

#include "host/render_map.h"

int test_map_space(void **state) {
    const int status = test_space_create(state);
    test_write_sheet(*state, "sheet.png", 16, 8, 1);
    return status;
}

rk_image test_render_file(test_space *space, const char *path) {
    rk_report report = rk_report_to_stderr();
    assert_true(rk_render_map(path, test_path(space, "out.png"), RK_WISH_SOFTWARE, &report));
    assert_int_equal(report.warning_count, 0);
    return test_load_image(space, test_path(space, "out.png"));
}

rk_image test_render(test_space *space, const char *text) {
    return test_render_file(space, test_write_quoted(space, "map", text));
}

rk_map_model *test_load_map(test_space *space, const char *text) {
    rk_report report = rk_report_to_stderr();
    rk_map_model *model = rk_map_model_load(test_write_quoted(space, "map", text), &report);
    assert_non_null(model);
    assert_int_equal(report.warning_count, 0);
    return model;
}

const char *test_map_problems(test_space *space, const char *text, bool should_render) {
    const char *picture = test_path(space, "out.png");
    assert_true(rk_remove_tree(picture, NULL));
    test_report problems;
    test_report_start(&problems);
    assert_int_equal(rk_render_map(test_write_quoted(space, "map", text), picture, RK_WISH_SOFTWARE, &problems.report),
                     should_render);
    assert_int_equal(rk_path_kind_of(picture) == RK_PATH_FILE, should_render);
    const char *lines = rk_arena_string(&space->arena, rk_text_string(&problems.lines));
    rk_array_free(&problems.lines);
    return lines;
}

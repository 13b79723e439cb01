#include "cli/cli.h"

static void a_bad_font_fails_check_and_a_screenshot_but_not_a_run_without_a_picture(void **state) {
    write_game(*state, "",
               "{\"components\": {\"rk_transform\": {}, \"rk_label\": {\"text\": \"Hi\", \"font\": \"cut.otf\"}}}");
    test_write(*state, "game/assets/cut.otf", "OTTO\1\1");

    const outcome checked = RETICK(*state, "check", "game");
    const outcome shot = RETICK(*state, "run", "game", "--headless", "--ticks", "3", "--screenshot", "shot.png");

    assert_status(checked, 1);
    assert_contains(checked.err, "cut.otf: error RK1780: the font is cut short");
    assert_status(shot, 1);
    assert_contains(shot.err, "cut.otf: error RK1780");
    assert_int_equal(rk_path_kind_of(test_path(*state, "shot.png")), RK_PATH_FILE);
    assert_status(RETICK(*state, "run", "game", "--headless", "--ticks", "3"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(a_bad_font_fails_check_and_a_screenshot_but_not_a_run_without_a_picture)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

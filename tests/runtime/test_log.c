#include "base/os/thread.h"
#include "runtime/log.h"
#include "support.h"

static void keep_line(void *user, rk_log_level level, const char *category, const char *text) {
    rk_text_printf((rk_text *)user, "%s|%s|%s\n", rk_log_level_name(level), category, text);
}

static void the_most_specific_category_decides(void **state) {
    (void)state;
    rk_logger *logger = rk_logger_create();
    assert_true(rk_logger_wants(logger, RK_LOG_INFO, "any") && !rk_logger_wants(logger, RK_LOG_DEBUG, "any"));
    assert_true(rk_logger_set_filter(logger, "scenes.fade = off, Warning,scenes=debug,", NULL));
    assert_true(rk_logger_wants(logger, RK_LOG_DEBUG, "scenes.load"));
    assert_false(rk_logger_wants(logger, RK_LOG_TRACE, "scenes"));
    assert_false(rk_logger_wants(logger, RK_LOG_INFO, "sceneshifter"));
    assert_false(rk_logger_wants(logger, RK_LOG_ERROR, "scenes.fade"));

    rk_error err;
    assert_false(rk_logger_set_filter(logger, "error,net=dbug", &err));
    assert_contains(err.message, "did you mean 'debug'?");
    assert_false(rk_logger_set_filter(logger, "=info", &err));
    assert_true(rk_logger_wants(logger, RK_LOG_DEBUG, "scenes"));
    rk_logger_destroy(logger);
}

static void a_message_is_one_line_and_a_dropped_one_is_never_built(void **state) {
    (void)state;
    rk_text lines = {0};
    rk_logger *logger = rk_logger_create();
    rk_logger_set_sink(logger, keep_line, &lines);
    int evaluations = 0;
    RK_LOG(logger, RK_LOG_DEBUG, "shop", "%d", ++evaluations);
    RK_LOG(logger, RK_LOG_ERROR, "sh\nop", "%d %s", ++evaluations, "Zoë\n\x1b[0m");
    assert_string_equal(lines.items, "error|sh\\nop|1 Zoë\\n\\x1b[0m\n");
    rk_array_free(&lines);
    rk_logger_destroy(logger);
}

static void chatter(void *logger) {
    for (int i = 0; i < 500; i++) {
        RK_LOG(logger, RK_LOG_INFO, "a", "b");
        rk_logger_set_filter(logger, i % 2 ? "a=info" : "debug", NULL);
    }
}

static void threads_log_whole_lines_while_the_filter_changes(void **state) {
    (void)state;
    rk_text lines = {0};
    rk_logger *logger = rk_logger_create();
    rk_logger_set_sink(logger, keep_line, &lines);
    rk_thread *other = rk_thread_start("chatter", chatter, logger);
    chatter(logger);
    rk_thread_join(other);
    assert_int_equal(lines.count, 1000 * strlen("info|a|b\n"));
    rk_array_free(&lines);
    rk_logger_destroy(logger);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_most_specific_category_decides),
        cmocka_unit_test(a_message_is_one_line_and_a_dropped_one_is_never_built),
        cmocka_unit_test(threads_log_whole_lines_while_the_filter_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "commands.h"
#include "toolchain/testing/testing.h"
#include <retick/actions.h>
#include <stdio.h>

enum { MOST_RUNS = 1000000, MOST_SECONDS = 10000000 };

static void print_indented(const char *text) {
    while (*text != '\0') {
        const size_t length = strcspn(text, "\n");
        printf("      %.*s\n", (int)length, text);
        text += length + (text[length] != '\0');
    }
}

static void print_result(void *user, const rk_test_result *result) {
    static const char *const words[] = {
        [RK_TEST_PASSED] = "ok", [RK_TEST_SKIPPED] = "skip", [RK_TEST_FAILED] = "FAIL", [RK_TEST_DIVERGED] = "FAIL"};
    (void)user;
    printf("%-5s %s/%s\n", words[result->outcome], result->suite, result->name);
    print_indented(result->message);
    print_indented(result->output);
    if (result->replay[0] != '\0') {
        printf("      replay: %s\n", result->replay);
    }
    (void)fflush(stdout);
}

static bool write_junit(const rk_test_results *results, const char *path, rk_report *report) {
    rk_text xml = {0};
    rk_test_results_as_junit(results, &xml);
    rk_error err;
    const bool ok = rk_write_file(path, xml.items, xml.count, &err) || rk_report_add(report, &err);
    rk_array_free(&xml);
    return ok;
}

static rk_status run_tests(const rk_testing_desc *desc, const char *junit, rk_report *report) {
    rk_test_results results;
    const rk_status status = rk_test_project(desc, &results, report);
    if (results.all.count > 0) {
        printf("%zu passed, %zu failed, %zu skipped\n", results.counts[RK_TEST_PASSED],
               results.counts[RK_TEST_FAILED] + results.counts[RK_TEST_DIVERGED], results.counts[RK_TEST_SKIPPED]);
    }
    const bool is_written = junit == NULL || write_junit(&results, junit, report);
    rk_test_results_free(&results);
    return status == RK_STATUS_OK && !is_written ? RK_STATUS_BAD_INPUT : status;
}

rk_status command_test(const char *const *arguments, rk_report *report) {
    rk_testing_desc desc = {.on_result = print_result};
    const char *junit = NULL;
    const rk_flag list[] = {
        {"--filter", .texts = &desc.filters},
        {"--junit", .text = &junit},
        {"--bless", .is_given = &desc.blesses},
        {"--seed", .number = &desc.seed, .most = UINT64_MAX},
        {"--runs", .number = &desc.runs, .least = 1, .most = MOST_RUNS},
        {"--seconds", .number = &desc.seconds, .least = 1, .most = MOST_SECONDS},
        {"--ticks", .number = &desc.ticks, .least = 1, .most = INT64_MAX},
        {"--bots", .number = &desc.bots, .least = 1, .most = RK_MAX_PLAYERS},
        {"--timeout", .number = &desc.timeout, .least = 1, .most = MOST_SECONDS},
    };
    rk_flags options = {0};
    for (size_t i = 0; i < RK_COUNT(list); i++) {
        rk_array_push(&options, list[i]);
    }
    desc.project = read_command_line(arguments, &options, "test PROJECT", report);
    const rk_status status = desc.project != NULL ? run_tests(&desc, junit, report) : RK_STATUS_BAD_USAGE;
    rk_array_free(&desc.filters);
    return status;
}

#include "base/unicode.h"
#include "toolchain/testing/testing.h"

static void append_line(rk_text *xml, const char *line, size_t length) {
    // A byte that is not UTF-8 becomes three.
    char *plain = RK_NEW(char, 3 * length + 1);
    rk_copy_plain_text(plain, 3 * length + 1, line, length);
    for (const char *at = plain; *at != '\0'; at++) {
        if (rk_starts_with(at, "\xef\xbf\xbe") || rk_starts_with(at, "\xef\xbf\xbf")) {
            // XML has neither U+FFFE nor U+FFFF.
            at += 2;
        } else if (strchr("<>&\"'", *at) != NULL) {
            rk_text_printf(xml, "&#%d;", *at);
        } else {
            rk_text_append_bytes(xml, at, 1);
        }
    }
    free(plain);
}

static void append_escaped(rk_text *xml, const char *text) {
    while (*text != '\0') {
        const size_t length = strcspn(text, "\n\t");
        append_line(xml, text, length);
        text += length;
        if (*text != '\0') {
            rk_text_printf(xml, "&#%d;", *text++);
        }
    }
}

static void append_attribute(rk_text *xml, const char *name, const char *value) {
    rk_text_printf(xml, " %s=\"", name);
    append_escaped(xml, value);
    rk_text_append(xml, "\"");
}

static void append_time(rk_text *xml, uint64_t ns) {
    rk_text_printf(xml, " time=\"%llu.%03u\">", (unsigned long long)ns / 1000000000, (unsigned)(ns / 1000000 % 1000));
}

static void append_case(rk_text *xml, const rk_test_result *result) {
    rk_text_append(xml, "    <testcase");
    append_attribute(xml, "classname", result->suite);
    append_attribute(xml, "name", result->name);
    append_time(xml, result->duration_ns);
    if (result->outcome == RK_TEST_SKIPPED) {
        rk_text_append(xml, "<skipped");
        append_attribute(xml, "message", result->message);
        rk_text_append(xml, "/>");
    } else if (result->outcome != RK_TEST_PASSED) {
        rk_text_append(xml, "<failure");
        append_attribute(xml, "type", result->outcome == RK_TEST_DIVERGED ? "hash" : "failure");
        append_attribute(xml, "message", result->message);
        rk_text_append(xml, ">");
        append_escaped(xml, result->message);
        rk_text_append(xml, result->replay[0] != '\0' ? "\nreplay: " : "");
        append_escaped(xml, result->replay);
        rk_text_append(xml, "</failure><system-out>");
        append_escaped(xml, result->output);
        rk_text_append(xml, "</system-out>");
    }
    rk_text_append(xml, "</testcase>\n");
}

void rk_test_results_as_junit(const rk_test_results *results, rk_text *xml) {
    const rk_test_result *all = results->all.items;
    rk_text_append(xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    for (size_t first = 0, end = 0; first < results->all.count; first = end) {
        size_t counts[RK_COUNT(results->counts)] = {0};
        uint64_t duration = 0;
        for (; end < results->all.count && strcmp(all[end].suite, all[first].suite) == 0; end++) {
            counts[all[end].outcome]++;
            duration += all[end].duration_ns;
        }
        rk_text_append(xml, "  <testsuite");
        append_attribute(xml, "name", all[first].suite);
        rk_text_printf(xml, " tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\"", end - first,
                       counts[RK_TEST_FAILED] + counts[RK_TEST_DIVERGED], counts[RK_TEST_SKIPPED]);
        append_time(xml, duration);
        rk_text_append(xml, "\n");
        for (size_t i = first; i < end; i++) {
            append_case(xml, &all[i]);
        }
        rk_text_append(xml, "  </testsuite>\n");
    }
    rk_text_append(xml, "</testsuites>\n");
}

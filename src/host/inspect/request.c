#include "host/inspect/request.h"

#include "host/codes.h"

static bool check_given(const rk_request *request, const char *key) {
    return json_object_get(request->root.value, key) != NULL ||
           rk_report_error(request->report, RK_CODE_BAD_REQUEST, rk_node_place(&request->root),
                           "the request has no '%s'; add it", key);
}

bool rk_request_text(const rk_request *request, const char *key, const char **text) {
    const rk_node member = rk_node_member(&request->root, key);
    return check_given(request, key) && rk_node_read_string(&member, text);
}

bool rk_request_number(const rk_request *request, const char *key, int64_t least, int64_t most, int64_t *number) {
    const rk_node member = rk_node_member(&request->root, key);
    return check_given(request, key) && rk_node_read_integer(&member, least, most, number);
}

bool rk_request_check(const rk_request *request, bool ok, const rk_error *err) {
    return ok || rk_report_add(request->report, err);
}

void rk_answer_text(rk_text *answer, const char *key, const char *text) {
    rk_text_printf(answer, ", \"%s\": %s", key, text != NULL ? "" : "null");
    if (text != NULL) {
        rk_text_append_json_string(answer, text);
    }
}

void rk_answer_number(rk_text *answer, const char *key, uint64_t number) {
    rk_text_printf(answer, ", \"%s\": %llu", key, (unsigned long long)number);
}

void rk_answer_bool(rk_text *answer, const char *key, bool value) {
    rk_text_printf(answer, ", \"%s\": %s", key, value ? "true" : "false");
}

void rk_answer_problem(rk_text *answer, const rk_error *problem) {
    rk_text_printf(answer, "{\"code\": \"RK%04u\"", problem->code);
    rk_answer_text(answer, "severity", problem->severity == RK_SEVERITY_ERROR ? "error" : "warning");
    rk_answer_text(answer, "file", problem->file[0] != '\0' ? problem->file : NULL);
    rk_answer_number(answer, "line", problem->line);
    rk_answer_number(answer, "column", problem->column);
    rk_answer_text(answer, "message", problem->message);
    rk_text_append(answer, "}");
}

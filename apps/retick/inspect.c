// `retick inspect`: a caller on a game's inspection channel.
#include "base/json.h"
#include "base/os/local_socket.h"
#include "commands.h"
#include <stdio.h>

/// A value that is not JSON is text.
static bool add_member(json_t *request, const char *pair, rk_report *report) {
    const char *equals = strchr(pair, '=');
    json_t *value = equals != NULL ? json_loads(equals + 1, JSON_DECODE_ANY, NULL) : NULL;
    value = value != NULL || equals == NULL ? value : json_string(equals + 1);
    return (value != NULL && json_object_setn_new(request, pair, (size_t)(equals - pair), value) == 0) ||
           rk_report_error(report, RK_CODE_USAGE, (rk_place){0},
                           "\"%s\" cannot follow a request; write KEY=VALUE, in UTF-8", pair);
}

static bool compose(const char *const *words, rk_text *line, rk_report *report) {
    json_t *request = json_object();
    json_object_set_new(request, "do", json_string(words[0]));
    bool ok = true;
    for (words++; ok && *words != NULL; words++) {
        ok = add_member(request, *words, report);
    }
    char *text = json_dumps(request, 0);
    rk_text_printf(line, "%s\n", text);
    free(text);
    json_decref(request);
    return ok;
}

/// Prints the answer. Returns false if none comes.
static bool exchange(rk_local_socket socket, rk_text *request, bool *all_are_ok) {
    bool is_connected = true;
    while (is_connected && request->count > 0) {
        is_connected = rk_local_write(socket, request);
    }
    rk_text answer = {0};
    while ((answer.count == 0 || answer.items[answer.count - 1] != '\n') && rk_local_read(socket, &answer)) {
    }
    const bool is_whole = answer.count > 0 && answer.items[answer.count - 1] == '\n';
    if (is_whole) {
        *all_are_ok &= rk_starts_with(answer.items, "{\"ok\": true");
        (void)fputs(answer.items, stdout);
        (void)fflush(stdout);
    }
    rk_array_free(&answer);
    return is_whole;
}

/// The next that is not blank. False at the end.
static bool read_line(rk_text *line) {
    line->count = 0;
    for (int letter = getchar(); letter != EOF && (letter != '\n' || line->count == 0); letter = getchar()) {
        if (line->count > 0 || strchr(" \t\r\n", letter) == NULL) {
            rk_text_append_bytes(line, &(char){(char)letter}, 1);
        }
    }
    rk_text_append(line, "\n");
    return line->count > 1;
}

static rk_status converse(const char *path, rk_text *line, rk_report *report) {
    rk_local_socket socket;
    rk_error err;
    if (!rk_local_connect(&socket, path, &err)) {
        rk_report_add(report, &err);
        return RK_STATUS_BAD_INPUT;
    }
    bool all_are_ok = true;
    const bool reads_input = line->count == 0;
    bool is_answered = reads_input || exchange(socket, line, &all_are_ok);
    while (reads_input && is_answered && read_line(line)) {
        is_answered = exchange(socket, line, &all_are_ok);
    }
    rk_local_close(socket);
    if (!is_answered) {
        rk_report_error(report, RK_CODE_NO_ANSWER, (rk_place){.file = path},
                        "the game ended before it answered; see what it printed");
    }
    return is_answered && all_are_ok ? RK_STATUS_OK : RK_STATUS_BAD_INPUT;
}

rk_status command_inspect(const char *const *arguments, rk_report *report) {
    if (arguments[0] == NULL) {
        rk_report_error(report, RK_CODE_USAGE, (rk_place){0},
                        "an argument is missing; write `retick inspect SOCKET [REQUEST KEY=VALUE...]`");
        return RK_STATUS_BAD_USAGE;
    }
    rk_text line = {0};
    const bool is_understood = arguments[1] == NULL || compose(arguments + 1, &line, report);
    const rk_status status = is_understood ? converse(arguments[0], &line, report) : RK_STATUS_BAD_USAGE;
    rk_array_free(&line);
    return status;
}

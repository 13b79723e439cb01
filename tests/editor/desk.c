#include "desk.h"

#include "base/os/clock.h"
#include "editor/core/console.h"
#include "editor/documents/documents.h"

enum { NAP_NS = 2000000, MOST_NAPS = 30000 };

int desk_create(void **state) {
    const int status = test_space_create(state);
    desk *d = RK_NEW(desk, 1);
    d->space = *state;
    setenv("XDG_CONFIG_HOME", test_path(d->space, ".config"), 1);
    setenv("XDG_DATA_HOME", test_path(d->space, ".data"), 1);
    test_write_quoted(d->space, "game.json", "{'start_scene': 'main.scene'}\n");
    test_write(d->space, "assets/main.scene", "{}\n");
    *state = d;
    return status;
}

int desk_destroy(void **state) {
    desk *d = *state;
    rk_editor_close(d->editor);
    *state = d->space;
    free(d);
    return test_space_destroy(state);
}

void desk_open(desk *d, bool is_trusted) {
    rk_editor_close(d->editor);
    d->editor = rk_editor_open(&(rk_editor_desc){d->space->folder, is_trusted}, NULL);
    assert_non_null(d->editor);
}

static char *swap_quotes(desk *d, const char *text, char from, char to) {
    char *copy = rk_arena_string(&d->space->arena, text);
    for (char *quote = strchr(copy, from); quote != NULL; quote = strchr(quote, from)) {
        *quote = to;
    }
    return copy;
}

rk_document *desk_document(desk *d, const char *path, const char *text) {
    test_write_quoted(d->space, path, text);
    if (d->editor == NULL) {
        desk_open(d, false);
    }
    rk_error err;
    rk_document *document = rk_editor_open_document(d->editor, path, &err);
    if (document == NULL) {
        fail_msg("%s", err.message);
    }
    return document;
}

json_t *desk_json(desk *d, const char *text) {
    json_t *value = json_loads(swap_quotes(d, text, '\'', '"'), JSON_DECODE_ANY, NULL);
    assert_non_null(value);
    return value;
}

const char *desk_text(desk *d, const rk_document *document) {
    rk_text text = {0};
    rk_document_text(document, &text);
    const char *result = swap_quotes(d, text.items, '"', '\'');
    rk_array_free(&text);
    return result;
}

const char *desk_console(desk *d) {
    const rk_console *console = RK_EDITOR_SERVICE(d->editor, rk_console);
    const char *lines = "";
    for (size_t i = 0; i < console->entries.count; i++) {
        lines = rk_arena_format(&d->space->arena, "%s%s\n", lines, console->entries.items[i]->text);
    }
    return lines;
}

void desk_nap(desk *d, uint32_t *waits) {
    assert_true(++*waits < MOST_NAPS);
    rk_editor_pump(d->editor);
    rk_sleep_ns(NAP_NS);
}

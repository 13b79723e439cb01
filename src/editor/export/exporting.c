#include "editor/export/exporting.h"

#include "base/os/clock.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "editor/core/editor.h"
#include "editor/play/command.h"
#include "editor/play/output.h"
#include "editor/settings/state_file.h"
#include "editor/shell/editing.h"

#define JOB "export"
#define CHOICES_FILE "export.json"
enum { POLL_MS = 50, PROBLEMS_SHOWN = 4, CLOSING_NAP_NS = 10000000, CLOSING_NAPS = 200 };

const rk_export_kind rk_export_kinds[] = {
    {"linux", "Linux game"}, {"windows", "Windows game", "--target=windows"}, {"server", "Linux server", "--server"}};
const size_t rk_export_kind_count = RK_COUNT(rk_export_kinds);

static void announce(rk_exporting *exporting) {
    rk_editor_show_progress(exporting->editor, JOB, rk_exporting_is_busy(exporting) ? exporting->step.items : NULL,
                            exporting->share);
    RK_PUBLISH(exporting->editor->events, rk_exporting_changed, &(rk_exporting_changed){0});
}

static void set_text(rk_text *text, const char *to) {
    text->count = 0;
    rk_text_append(text, to);
}

static void choose(rk_exporting *exporting, const char *key, json_t *value) {
    rk_arena arena = {0};
    rk_error err;
    if (value != NULL) {
        json_object_set_new(exporting->choices, key, value);
    } else {
        json_object_del(exporting->choices, key);
    }
    if (!rk_state_file_write(rk_editor_state_file(exporting->editor, &arena, CHOICES_FILE), exporting->choices, &err)) {
        rk_editor_tell(exporting->editor, &err);
    }
    rk_arena_free(&arena);
    announce(exporting);
}

size_t rk_exporting_kind(const rk_exporting *exporting) {
    const char *id = json_string_value(json_object_get(exporting->choices, "kind"));
    for (size_t i = 0; id != NULL && i < rk_export_kind_count; i++) {
        if (strcmp(id, rk_export_kinds[i].id) == 0) {
            return i;
        }
    }
    return 0;
}

void rk_exporting_set_kind(rk_exporting *exporting, size_t kind) {
    choose(exporting, "kind", json_string(rk_export_kinds[kind].id));
}

const char *rk_exporting_folder(const rk_exporting *exporting, rk_arena *arena) {
    const char *id = rk_export_kinds[rk_exporting_kind(exporting)].id;
    const char *chosen = json_string_value(json_object_get(exporting->choices, id));
    return chosen != NULL ? chosen : rk_path_join(arena, "export", id);
}

void rk_exporting_set_folder(rk_exporting *exporting, const char *folder) {
    choose(exporting, rk_export_kinds[rk_exporting_kind(exporting)].id, folder[0] != '\0' ? json_string(folder) : NULL);
}

static bool start_child(rk_exporting *exporting, rk_error *err) {
    rk_arena arena = {0};
    const char *project = rk_editor_folder(exporting->editor);
    const char *folder = rk_exporting_folder(exporting, &arena);
    const char *home = rk_environment("HOME");
    folder = rk_starts_with(folder, "~/") && home != NULL ? rk_path_join(&arena, home, folder + strlen("~/")) : folder;
    set_text(&exporting->folder, rk_path_join(&arena, project, folder));
    const char *const arguments[] = {rk_find_retick(&arena),
                                     "export",
                                     project,
                                     "-o",
                                     exporting->folder.items,
                                     "--progress",
                                     rk_export_kinds[rk_exporting_kind(exporting)].flag,
                                     NULL};
    const bool has_started = rk_child_start(&exporting->child, arguments, NULL, RK_NO_SHARED_FILE, err);
    rk_arena_free(&arena);
    return has_started;
}

void rk_exporting_start(rk_exporting *exporting) {
    rk_editor *editor = exporting->editor;
    rk_error err;
    if (rk_exporting_is_busy(exporting) || !editor->desc.is_trusted || !rk_editor_save_all(editor)) {
        return;
    }
    if (!start_child(exporting, &err)) {
        rk_editor_tell(editor, &err);
        return;
    }
    exporting->phase = RK_EXPORT_RUNNING;
    exporting->share = 0;
    exporting->problem_count = 0;
    set_text(&exporting->problems, "");
    set_text(&exporting->step, "Starting");
    announce(exporting);
    rk_editor_wake(editor);
}

void rk_exporting_cancel(rk_exporting *exporting) {
    if (exporting->phase == RK_EXPORT_RUNNING) {
        rk_child_ask_to_quit(&exporting->child);
        exporting->phase = RK_EXPORT_CANCELLING;
        set_text(&exporting->step, "Cancelling");
        announce(exporting);
    }
}

static void note_problem(rk_exporting *exporting, const char *line) {
    const char *project = rk_editor_folder(exporting->editor);
    if (++exporting->problem_count <= PROBLEMS_SHOWN) {
        line += rk_starts_with(line, project) && line[strlen(project)] == '/' ? strlen(project) + 1 : 0;
        rk_text_printf(&exporting->problems, "%s%s", exporting->problems.count > 0 ? "\n" : "", line);
    }
}

static void hear_line(void *user, const char *line) {
    rk_exporting *exporting = user;
    char *rest = NULL;
    const unsigned long percent = strtoul(line, &rest, 10);
    if (exporting->phase == RK_EXPORT_CANCELLING) {
        return;
    }
    if (rest != line && rk_starts_with(rest, "% ")) {
        exporting->share = (float)percent / 100;
        set_text(&exporting->step, rest + strlen("% "));
        return;
    }
    rk_log_game_line(exporting->editor, JOB, line);
    if (strstr(line, "error RK") != NULL || strstr(line, "warning RK") != NULL) {
        note_problem(exporting, line);
    } else if (rk_starts_with(line, "Assets: ")) {
        set_text(&exporting->step, line);
    }
}

static void see_off(rk_exporting *exporting) {
    rk_hear_last_lines(&exporting->child, &exporting->unheard, hear_line, exporting);
    const bool was_cancelled = exporting->phase == RK_EXPORT_CANCELLING;
    // The wish to cancel may have come too late.
    if (rk_child_end(&exporting->child) == 0) {
        exporting->phase = RK_EXPORT_DONE;
        if (was_cancelled) {
            set_text(&exporting->step, "It had already finished.");
        }
        rk_editor_toast(exporting->editor, RK_LOG_INFO, "Built into %s", exporting->folder.items);
    } else if (was_cancelled) {
        exporting->phase = RK_EXPORT_CANCELLED;
        set_text(&exporting->step, "Cancelled. The folder is as it was.");
    } else {
        exporting->phase = RK_EXPORT_FAILED;
        set_text(&exporting->step, "The build has failed. The folder is as it was.");
        rk_editor_toast(exporting->editor, RK_LOG_WARNING, "The build has failed; see the Console");
    }
    exporting->share = exporting->phase == RK_EXPORT_DONE ? 1 : 0;
}

static uint32_t poll_exporting(void *instance) {
    rk_exporting *exporting = instance;
    if (!rk_exporting_is_busy(exporting)) {
        return RK_POLL_IDLE;
    }
    if (rk_child_has_exited(&exporting->child)) {
        see_off(exporting);
        announce(exporting);
    } else if (rk_hear_lines(&exporting->child, &exporting->unheard, hear_line, exporting)) {
        announce(exporting);
    }
    return POLL_MS;
}

static void destroy_exporting(void *instance) {
    rk_exporting *exporting = instance;
    rk_child_ask_to_quit(&exporting->child);
    // A moment for it to clear away what it has staged.
    for (int naps = 0; naps < CLOSING_NAPS && !rk_child_has_exited(&exporting->child); naps++) {
        rk_sleep_ns(CLOSING_NAP_NS);
    }
    rk_child_end(&exporting->child);
    json_decref(exporting->choices);
    rk_array_free(&exporting->step);
    rk_array_free(&exporting->problems);
    rk_array_free(&exporting->folder);
    rk_array_free(&exporting->unheard);
    free(exporting);
}

static const char *object_to_closing(rk_editor *editor, void *exporting) {
    (void)editor;
    return rk_exporting_is_busy(exporting) ? "A build is running, and would be cancelled." : NULL;
}

void rk_editor_add_exporting(rk_editor *editor) {
    rk_arena arena = {0};
    rk_exporting *exporting = RK_NEW(rk_exporting, 1);
    exporting->editor = editor;
    exporting->choices = rk_state_file_read(rk_editor_state_file(editor, &arena, CHOICES_FILE));
    rk_arena_free(&arena);
    rk_editor_add_service(editor,
                          &(rk_editor_service_desc){"rk_exporting", exporting, poll_exporting, destroy_exporting});
    rk_editor_add_close_guard(editor, &(rk_close_guard_desc){JOB, exporting, object_to_closing});
}

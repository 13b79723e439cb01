#include "editor/core/console.h"

#include "base/text.h"
#include "editor/core/editor.h"
#include <stdarg.h>
#include <stdio.h>
#include <time.h>

static void drop_oldest(rk_console *console, size_t count) {
    for (size_t i = 0; i < count; i++) {
        free(console->entries.items[i]);
    }
    rk_array_remove(&console->entries, 0, count);
    console->dropped += count;
}

static void end_job(rk_console *console, size_t index) {
    free(console->jobs.items[index].name);
    free(console->jobs.items[index].text);
    rk_array_remove(&console->jobs, index, (size_t)1);
}

static void destroy_console(void *instance) {
    rk_console *console = instance;
    drop_oldest(console, console->entries.count);
    while (console->jobs.count > 0) {
        end_job(console, 0);
    }
    rk_array_free(&console->entries);
    rk_array_free(&console->jobs);
    free(console);
}

static void receive_problem(void *user, const rk_error *problem) {
    rk_console_add_problem(user, NULL, problem);
}

void rk_editor_add_console(rk_editor *editor) {
    rk_console *console = RK_NEW(rk_console, 1);
    console->editor = editor;
    console->report = (rk_report){.receive = receive_problem, .user = editor};
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_console", console, .destroy = destroy_console});
}

/// In one block with its strings.
static rk_console_entry *copy_entry(rk_console_entry entry) {
    const char **const strings[] = {&entry.source, &entry.text, &entry.place.file, &entry.entity};
    size_t size = sizeof entry;
    for (size_t i = 0; i < RK_COUNT(strings); i++) {
        size += *strings[i] != NULL ? strlen(*strings[i]) + 1 : 0;
    }
    rk_console_entry *copy = rk_alloc(1, size);
    char *end = (char *)(copy + 1);
    for (size_t i = 0; i < RK_COUNT(strings); i++) {
        if (*strings[i] != NULL) {
            const size_t string_size = strlen(*strings[i]) + 1;
            *strings[i] = memcpy(end, *strings[i], string_size);
            end += string_size;
        }
    }
    *copy = entry;
    return copy;
}

void rk_editor_log(rk_editor *editor, const rk_console_entry *entry) {
    rk_console *console = RK_EDITOR_SERVICE(editor, rk_console);
    const char *caller = editor->extensions.acting != NULL ? editor->extensions.acting : "editor";
    rk_console_entry whole = *entry;
    whole.source = entry->source != NULL ? entry->source : caller;
    whole.text = entry->text != NULL ? entry->text : "";
    whole.time = time(NULL);
    // A tenth at a time, so that a flood does not move the rest for each line.
    drop_oldest(console, console->entries.count >= RK_MAX_CONSOLE_ENTRIES ? RK_MAX_CONSOLE_ENTRIES / 10 : 0);
    rk_array_push(&console->entries, copy_entry(whole));
    RK_PUBLISH(editor->events, rk_console_changed, &(rk_console_changed){0});
}

static rk_log_level level_of(const rk_error *problem) {
    return problem->severity == RK_SEVERITY_ERROR ? RK_LOG_ERROR : RK_LOG_WARNING;
}

void rk_console_add_problem(rk_editor *editor, const char *source, const rk_error *problem) {
    rk_text text = {0};
    rk_text_printf(&text, "RK%04u: %s", problem->code, problem->message);
    const rk_place place = {problem->file[0] != '\0' ? problem->file : NULL, problem->line, problem->column};
    rk_editor_log(editor, &(rk_console_entry){level_of(problem), source, text.items, place});
    rk_array_free(&text);
}

void rk_console_clear(rk_editor *editor) {
    rk_console *console = RK_EDITOR_SERVICE(editor, rk_console);
    drop_oldest(console, console->entries.count);
    RK_PUBLISH(editor->events, rk_console_changed, &(rk_console_changed){0});
}

rk_report *rk_editor_report(rk_editor *editor) {
    return &RK_EDITOR_SERVICE(editor, rk_console)->report;
}

void rk_editor_toast(rk_editor *editor, rk_log_level level, const char *format, ...) {
    char text[sizeof(rk_error){0}.message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (level >= RK_LOG_WARNING) {
        rk_editor_log(editor, &(rk_console_entry){level, .text = text});
    }
    RK_PUBLISH(editor->events, rk_toast_wanted, &(rk_toast_wanted){level, text});
}

bool rk_editor_tell(rk_editor *editor, const rk_error *problem) {
    rk_console_add_problem(editor, NULL, problem);
    RK_PUBLISH(editor->events, rk_toast_wanted, &(rk_toast_wanted){level_of(problem), problem->message});
    return false;
}

void rk_editor_show_progress(rk_editor *editor, const char *job, const char *text, float share) {
    rk_console *console = RK_EDITOR_SERVICE(editor, rk_console);
    size_t index = 0;
    while (index < console->jobs.count && strcmp(console->jobs.items[index].name, job) != 0) {
        index++;
    }
    if (index < console->jobs.count) {
        end_job(console, index);
    }
    if (text != NULL) {
        rk_array_insert(&console->jobs, index, (rk_editor_job){rk_copy_string(job), rk_copy_string(text), share});
    }
    RK_PUBLISH(editor->events, rk_jobs_changed, &(rk_jobs_changed){0});
}

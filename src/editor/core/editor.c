#include "editor/core/editor.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/os/watch.h"
#include "runtime/events.h"
#include "runtime/project.h"
#include "runtime/tasks.h"

/// How soon a changed file, or background work that nobody polls for, is noticed.
#define LONGEST_WAIT_MS 250

typedef struct rk_file_watcher {
    rk_editor *editor;
    rk_watch *watch;
} rk_file_watcher;

static void announce_file(void *user, const char *path) {
    const rk_file_watcher *watcher = user;
    RK_PUBLISH(watcher->editor->events, rk_project_file_changed, &(rk_project_file_changed){path});
}

static uint32_t poll_files(void *instance) {
    rk_file_watcher *watcher = instance;
    rk_watch_read(watcher->watch, announce_file, watcher);
    return RK_POLL_IDLE;
}

static void stop_watching(void *instance) {
    const rk_file_watcher *watcher = instance;
    rk_watch_destroy(watcher->watch);
}

rk_editor *rk_editor_create(const rk_editor_desc *desc, rk_error *err) {
    rk_arena arena = {0};
    const char *folder = rk_project_locate(&arena, desc->project, err);
    if (folder == NULL) {
        rk_arena_free(&arena);
        return NULL;
    }
    rk_editor *editor = RK_NEW(rk_editor, 1);
    editor->arena = arena;
    editor->desc = *desc;
    editor->desc.project = rk_path_absolute(&editor->arena, folder);
    editor->events = rk_events_create();
    editor->tasks = rk_tasks_create(&(rk_tasks_desc){0});

    rk_file_watcher *watcher = RK_ARENA_NEW(&editor->arena, rk_file_watcher, 1);
    *watcher = (rk_file_watcher){editor, rk_watch_create(editor->desc.project)};
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_file_watcher", watcher, poll_files, stop_watching});
    return editor;
}

static void end_service(rk_editor *editor, size_t index) {
    const rk_editor_service_desc service = editor->services.items[index].desc;
    rk_tasks_drop_owner(editor->tasks, service.instance);
    rk_events_drop_owner(editor->events, service.instance);
    if (service.destroy != NULL) {
        service.destroy(service.instance);
    }
    rk_array_remove(&editor->services, index, (size_t)1);
}

void rk_editor_close(rk_editor *editor) {
    if (editor == NULL) {
        return;
    }
    RK_PUBLISH(editor->events, rk_editor_closing, &(rk_editor_closing){0});
    editor->desc.wake = NULL;
    while (editor->services.count > 0) {
        end_service(editor, editor->services.count - 1);
    }
    rk_tasks_destroy(editor->tasks);
    rk_events_destroy(editor->events);
    rk_extensions_free(&editor->extensions);
    rk_array_free(&editor->services);
    rk_arena_free(&editor->arena);
    free(editor);
}

void rk_editor_remove_plugin(rk_editor *editor, const char *plugin) {
    // First, so that views let go of what the services hold.
    rk_extensions_remove(editor, plugin);
    for (size_t i = editor->services.count; i-- > 0;) {
        if (editor->services.items[i].plugin != NULL && strcmp(editor->services.items[i].plugin, plugin) == 0) {
            end_service(editor, i);
        }
    }
}

uint32_t rk_editor_pump(rk_editor *editor) {
    rk_tasks_drain(editor->tasks);
    rk_events_deliver(editor->events);
    uint32_t wait_ms = LONGEST_WAIT_MS;
    for (size_t i = 0; i < editor->services.count; i++) {
        const rk_editor_service_entry service = editor->services.items[i];
        if (service.desc.poll != NULL) {
            const char *outer = rk_editor_act_as(editor, service.plugin);
            const uint32_t wanted = service.desc.poll(service.desc.instance);
            rk_editor_act_as(editor, outer);
            wait_ms = wanted < wait_ms ? wanted : wait_ms;
        }
    }
    return wait_ms;
}

void rk_editor_wake(rk_editor *editor) {
    if (editor->desc.wake != NULL) {
        editor->desc.wake(editor->desc.user);
    }
}

void rk_editor_add_service(rk_editor *editor, const rk_editor_service_desc *desc) {
    rk_array_push(&editor->services, (rk_editor_service_entry){*desc, editor->extensions.acting});
    rk_editor_wake(editor);
}

void *rk_editor_service(const rk_editor *editor, const char *name) {
    for (size_t i = editor->services.count; i-- > 0;) {
        if (strcmp(editor->services.items[i].desc.name, name) == 0) {
            return editor->services.items[i].desc.instance;
        }
    }
    return NULL;
}

const char *rk_editor_folder(const rk_editor *editor) {
    return editor->desc.project;
}

rk_events *rk_editor_events(rk_editor *editor) {
    return editor->events;
}

rk_tasks *rk_editor_tasks(rk_editor *editor) {
    return editor->tasks;
}

const char *rk_editor_file(const rk_editor *editor, rk_arena *arena, const char *path) {
    return rk_path_join(arena, editor->desc.project, path);
}

const char *rk_editor_state_file(const rk_editor *editor, rk_arena *arena, const char *name) {
    const char *file = rk_path_join(arena, rk_editor_file(editor, arena, ".retick/editor"), name);
    // Whoever writes the file reports a failure.
    rk_make_folder(rk_path_folder(arena, file), NULL);
    return file;
}

void rk_editor_add_close_guard(rk_editor *editor, const rk_close_guard_desc *desc) {
    RK_EXTEND(editor, rk_close_guard_desc, desc);
}

const char *const *rk_editor_objections(rk_editor *editor, rk_arena *arena) {
    const char **objections = RK_ARENA_NEW(arena, const char *, editor->extensions.all.count + 1);
    size_t count = 0;
    RK_EACH_EXTENSION(editor, rk_close_guard_desc, guard) {
        const rk_extension_call call = rk_extension_enter(editor, guard);
        const char *objection = guard->objection(editor, guard->user);
        if (rk_extension_leave(editor, call) && objection != NULL) {
            objections[count++] = rk_arena_string(arena, objection);
        }
    }
    return objections;
}

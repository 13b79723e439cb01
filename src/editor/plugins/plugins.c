#include "editor/plugins/plugins.h"

#include "assets/problems.h"
#include "base/os/library.h"
#include "editor/assets/assets.h"
#include "editor/core/console.h"
#include "editor/core/history.h"
#include "editor/core/watch.h"
#include "editor/plugins/building.h"
#include "editor/plugins/codes.h"
#include "editor/plugins/crashes.h"
#include "editor/project/edit_game.h"
#include <retick/editor/plugin.h>
#include <retick/editor/scenes.h>

#define JOB "plugins"
enum { BUSY_POLL_MS = 20 };

typedef struct editor_part {
    const char *id;
    const char *library; ///< NULL if it does not build.
} editor_part;

typedef RK_ARRAY(editor_part) editor_parts;

typedef struct part_fault {
    char *id;
    rk_error problem;
} part_fault;

typedef struct rk_editor_plugins {
    rk_editor *editor;
    editor_parts loaded; ///< Their strings are the editor's.
    RK_ARRAY(part_fault) faults;
    rk_problems last_problems;
    bool wants_build, is_building;
    bool wants_retry; ///< The next build starts again those with faults, even if they are the same.
    // The worker's, while it is building.
    editor_parts built;
    rk_problems problems;
    rk_arena arena;
} rk_editor_plugins;

static void build_all(void *user, const rk_work *work) {
    rk_editor_plugins *plugins = user;
    const char *folder = rk_editor_folder(plugins->editor);
    rk_report report = rk_problems_collect(&plugins->problems);
    rk_plugin_set set;
    // The game's own build tells of broken manifests.
    rk_plugin_set_read(&set, folder, &(rk_report){0});
    for (size_t i = 0; i < set.plugins.count && !rk_work_is_cancelled(work); i++) {
        const rk_plugin_manifest *plugin = &set.plugins.items[i];
        const uint32_t errors_before = report.error_count;
        const char *library = rk_editor_part_build(&plugins->arena, folder, plugin, &report);
        if (library != NULL || report.error_count > errors_before) {
            rk_array_push(&plugins->built, (editor_part){rk_arena_string(&plugins->arena, plugin->id), library});
        }
    }
    rk_plugin_set_free(&set);
}

static const editor_part *find_part(const editor_parts *parts, const char *id) {
    for (size_t i = 0; i < parts->count; i++) {
        if (strcmp(parts->items[i].id, id) == 0) {
            return &parts->items[i];
        }
    }
    return NULL;
}

static void announce(const rk_editor_plugins *plugins) {
    RK_QUEUE(plugins->editor->events, rk_editor_parts_changed, &(rk_editor_parts_changed){0});
    rk_editor_wake(plugins->editor);
}

static void add_fault(rk_editor_plugins *plugins, const char *id, const rk_error *problem) {
    rk_array_push(&plugins->faults, (part_fault){rk_copy_string(id), *problem});
    announce(plugins);
}

/// For NULL, of all.
static void forget_faults(rk_editor_plugins *plugins, const char *id) {
    for (size_t i = plugins->faults.count; i-- > 0;) {
        if (id == NULL || strcmp(plugins->faults.items[i].id, id) == 0) {
            free(plugins->faults.items[i].id);
            rk_array_remove(&plugins->faults, i, (size_t)1);
        }
    }
}

void rk_editor_part_report_faults(const rk_editor *editor, const char *id, rk_report *report) {
    const rk_editor_plugins *plugins = RK_EDITOR_SERVICE(editor, rk_editor_plugins);
    for (size_t i = 0; i < plugins->faults.count; i++) {
        if (strcmp(plugins->faults.items[i].id, id) == 0) {
            rk_report_add(report, &plugins->faults.items[i].problem);
        }
    }
}

void rk_editor_parts_report_build(const rk_editor *editor, rk_report *report) {
    rk_problems_pass_on(&RK_EDITOR_SERVICE(editor, rk_editor_plugins)->last_problems, report);
}

static void remove_part(rk_editor *editor, const char *id) {
    rk_thumbnails_finish(editor);
    rk_history_forget_plugins(editor);
    rk_editor_remove_plugin(editor, id);
}

/// One that no longer builds stays as it was.
static void remove_outdated(rk_editor_plugins *plugins) {
    for (size_t i = plugins->loaded.count; i-- > 0;) {
        const editor_part *old = &plugins->loaded.items[i];
        const editor_part *successor = find_part(&plugins->built, old->id);
        rk_report faults = {0};
        rk_editor_part_report_faults(plugins->editor, old->id, &faults);
        const bool is_retried = plugins->wants_retry && faults.error_count > 0;
        if (successor == NULL ||
            (successor->library != NULL && (is_retried || strcmp(successor->library, old->library) != 0))) {
            remove_part(plugins->editor, old->id);
            forget_faults(plugins, old->id);
            rk_array_remove(&plugins->loaded, i, (size_t)1);
        }
    }
}

/// An extension like any other, so that it can fail as one does.
typedef struct rk_plugin_start_desc {
    const char *id;
} rk_plugin_start_desc;

static bool run_start(rk_editor *editor, const char *id, const rk_editor_plugin_ *entry) {
    const char *outer = rk_editor_act_as(editor, id);
    RK_EXTEND(editor, rk_plugin_start_desc, &(rk_plugin_start_desc){id});
    const rk_extension_call call = rk_extension_enter(editor, RK_FIND_EXTENSION(editor, rk_plugin_start_desc, id));
    const bool is_started = entry->start(editor);
    const bool is_sound = rk_extension_leave(editor, call);
    rk_editor_act_as(editor, outer);
    return is_started && is_sound;
}

// A library is never closed: GTK keeps the types that it has registered, and may still hold one of its callbacks.
static void load(rk_editor_plugins *plugins, editor_part part) {
    rk_editor *editor = plugins->editor;
    part = (editor_part){rk_arena_string(&editor->arena, part.id), rk_arena_string(&editor->arena, part.library)};
    rk_array_push(&plugins->loaded, part);
    rk_error err;
    rk_library *library = rk_library_open(part.library, &err);
    const rk_editor_plugin_ *entry = library != NULL ? rk_library_find(library, "rk_editor_plugin_entry_") : NULL;
    const char *cause = library == NULL ? err.message : entry == NULL ? "it has no RK_EDITOR_PLUGIN" : NULL;
    if (cause != NULL || !run_start(editor, part.id, entry)) {
        remove_part(editor, part.id);
        rk_error problem;
        rk_fail(&problem, RK_CODE_EDITOR_PART_BROKEN, (rk_place){0},
                "the editor part of the plugin '%s' is left out (%s); mend it and save", part.id,
                cause != NULL ? cause : "it did not start");
        rk_editor_tell(editor, &problem);
        add_fault(plugins, part.id, &problem);
    }
}

static void take_built(rk_editor_plugins *plugins) {
    for (size_t i = 0; i < plugins->problems.kept.count; i++) {
        rk_console_add_problem(plugins->editor, JOB, &plugins->problems.kept.items[i]);
    }
    remove_outdated(plugins);
    for (size_t i = 0; i < plugins->built.count; i++) {
        const editor_part part = plugins->built.items[i];
        if (find_part(&plugins->loaded, part.id) != NULL) {
            continue;
        }
        forget_faults(plugins, part.id);
        if (part.library != NULL && rk_editor_part_has_crashed(plugins->editor, part.library)) {
            const rk_error crash = rk_editor_crash_warning(plugins->editor);
            add_fault(plugins, part.id, &crash);
        } else if (part.library != NULL) {
            load(plugins, part);
        }
    }
    // A request that came during this build is for the next.
    plugins->wants_retry &= plugins->wants_build;
    rk_problems_free(&plugins->last_problems);
    plugins->last_problems = plugins->problems;
    plugins->problems = (rk_problems){0};
    announce(plugins);
}

static void finish_build(void *user, bool cancelled) {
    rk_editor_plugins *plugins = user;
    if (!cancelled) {
        take_built(plugins);
        rk_editor_show_progress(plugins->editor, JOB, NULL, 0);
    }
    plugins->is_building = false;
    rk_array_free(&plugins->built);
    rk_problems_free(&plugins->problems);
    rk_arena_free(&plugins->arena);
}

static uint32_t poll_plugins(void *instance) {
    rk_editor_plugins *plugins = instance;
    rk_editor *editor = plugins->editor;
    if (plugins->wants_build && !plugins->is_building && editor->desc.is_trusted) {
        plugins->wants_build = false;
        plugins->is_building = true;
        rk_editor_show_progress(editor, JOB, "Building plugins", -1);
        announce(plugins);
        rk_tasks_start(editor->tasks, &(rk_work_desc){build_all, finish_build, plugins, plugins});
    }
    return plugins->is_building ? BUSY_POLL_MS : RK_POLL_IDLE;
}

static void notice_file(void *user, const rk_project_file_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rk_editor_plugins *plugins = user;
    if (event->path == NULL || rk_starts_with(event->path, "plugins/")) {
        plugins->wants_build = true;
        announce(plugins);
    }
}

static void notice_failure(void *user, const rk_extension_failed *event, rk_delivery *delivery) {
    (void)delivery;
    add_fault(user, event->plugin, event->problem);
}

static void tell_of_types(void *user) {
    const rk_editor_plugins *plugins = user;
    RK_PUBLISH(plugins->editor->events, rk_types_changed, &(rk_types_changed){0});
}

void rk_editor_build_plugins(rk_editor *editor) {
    rk_editor_forget_crash(editor);
    rk_editor_plugins *plugins = RK_EDITOR_SERVICE(editor, rk_editor_plugins);
    plugins->wants_build = true;
    plugins->wants_retry = true;
    announce(plugins);
}

bool rk_editor_plugins_are_settled(const rk_editor *editor) {
    const rk_editor_plugins *plugins = RK_EDITOR_SERVICE(editor, rk_editor_plugins);
    return !plugins->is_building && !(plugins->wants_build && editor->desc.is_trusted);
}

static void destroy_plugins(void *instance) {
    rk_editor_plugins *plugins = instance;
    forget_faults(plugins, NULL);
    rk_array_free(&plugins->faults);
    rk_problems_free(&plugins->last_problems);
    rk_array_free(&plugins->loaded);
    free(plugins);
}

static void remove_all(void *user, const rk_editor_closing *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    rk_editor_plugins *plugins = user;
    while (plugins->loaded.count > 0) {
        remove_part(plugins->editor, plugins->loaded.items[--plugins->loaded.count].id);
    }
}

void rk_editor_add_plugins(rk_editor *editor) {
    rk_editor_plugins *plugins = RK_NEW(rk_editor_plugins, 1);
    *plugins = (rk_editor_plugins){editor, .wants_build = true};
    rk_editor_add_service(editor,
                          &(rk_editor_service_desc){"rk_editor_plugins", plugins, poll_plugins, destroy_plugins});
    RK_SUBSCRIBE(editor->events, rk_project_file_changed, notice_file, .user = plugins, .owner = plugins);
    RK_SUBSCRIBE(editor->events, rk_extension_failed, notice_failure, .user = plugins, .owner = plugins);
    RK_EDITOR_WATCH(editor, rk_edit_game_replaced, tell_of_types, plugins);
    RK_SUBSCRIBE(editor->events, rk_editor_closing, remove_all, .user = plugins, .owner = plugins);
}

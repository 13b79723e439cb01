#include "editor/plugins/plugins.h"

#include "assets/problems.h"
#include "base/os/library.h"
#include "editor/assets/assets.h"
#include "editor/core/console.h"
#include "editor/core/history.h"
#include "editor/plugins/building.h"
#include "editor/plugins/codes.h"
#include "editor/plugins/crashes.h"
#include <retick/editor/plugin.h>

#define JOB "plugins"
enum { BUSY_POLL_MS = 20 };

typedef struct editor_part {
    const char *id;
    const char *library; ///< NULL if it does not build.
} editor_part;

typedef RK_ARRAY(editor_part) editor_parts;

typedef struct rk_editor_plugins {
    rk_editor *editor;
    editor_parts loaded; ///< Their strings are the editor's.
    bool wants_build, is_building;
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
        if (successor == NULL || (successor->library != NULL && strcmp(successor->library, old->library) != 0)) {
            remove_part(plugins->editor, old->id);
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
    }
}

static void take_built(rk_editor_plugins *plugins) {
    for (size_t i = 0; i < plugins->problems.kept.count; i++) {
        rk_console_add_problem(plugins->editor, JOB, &plugins->problems.kept.items[i]);
    }
    remove_outdated(plugins);
    for (size_t i = 0; i < plugins->built.count; i++) {
        const editor_part part = plugins->built.items[i];
        if (part.library != NULL && find_part(&plugins->loaded, part.id) == NULL &&
            !rk_editor_part_has_crashed(plugins->editor, part.library)) {
            load(plugins, part);
        }
    }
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
        rk_tasks_start(editor->tasks, &(rk_work_desc){build_all, finish_build, plugins, plugins});
    }
    return plugins->is_building ? BUSY_POLL_MS : RK_POLL_IDLE;
}

static void notice_file(void *user, const rk_project_file_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rk_editor_plugins *plugins = user;
    plugins->wants_build |= event->path == NULL || rk_starts_with(event->path, "plugins/");
}

void rk_editor_build_plugins(rk_editor *editor) {
    rk_editor_forget_crash(editor);
    RK_EDITOR_SERVICE(editor, rk_editor_plugins)->wants_build = true;
    rk_editor_wake(editor);
}

bool rk_editor_plugins_are_settled(const rk_editor *editor) {
    const rk_editor_plugins *plugins = RK_EDITOR_SERVICE(editor, rk_editor_plugins);
    return !plugins->is_building && !(plugins->wants_build && editor->desc.is_trusted);
}

static void destroy_plugins(void *instance) {
    rk_editor_plugins *plugins = instance;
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
    RK_SUBSCRIBE(editor->events, rk_editor_closing, remove_all, .user = plugins, .owner = plugins);
}

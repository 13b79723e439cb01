#include "editor/project/edit_game.h"

#include "assets/manager.h"
#include "base/hash.h"
#include "base/os/clock.h"
#include "base/os/path.h"
#include "ecs/world.h"
#include "editor/core/console.h"
#include "editor/core/editor.h"
#include "editor/plugins/crashes.h"
#include "host/reload/lookout.h"
#include "host/screen.h"
#include "runtime/codes.h"
#include "runtime/game.h"
#include "runtime/game_assets.h"
#include "runtime/scene_instance.h"
#include "runtime/tasks.h"
#include "toolchain/workshop.h"
#include <retick/host.h>
#include <stdio.h>

#define ASSETS "assets/"
#define JOB "scripts"
enum { BUSY_POLL_MS = 20, POLLS_AFTER_A_SAVE = 25, RELOAD_NAP_NS = 200000 };

/// The project as it was at one time. A worker has it until its work resumes.
typedef struct edition {
    struct rk_edit_game *owner;
    bool wants_code, is_running;
    bool is_outdated; ///< Files have been moved under it, so what it makes of them means nothing.
    rk_build build;
    rk_game *game;
    rk_registry registry;
    rk_report report;
    rk_problems held; ///< Until it runs.
} edition;

typedef struct rk_edit_game {
    rk_editor *editor;
    edition *running, *coming;
    rk_lookout *lookout;
    rk_catalog catalog;
    rk_catalog listed; ///< A worker's, while `is_scanning`, as is the next.
    rk_error scan_problem;
    bool is_scanning, is_scan_outdated, is_rearranging;
    rk_problems problems;
    rk_map said; ///< The running game's problems, which each load of the scene would repeat.
    rk_code_state state;
    bool wants_build, wants_scan, has_failed;
    bool is_left_out;     ///< The code has crashed the editor, and has not been changed or asked for since.
    uint32_t quick_polls; ///< Watchers tell of a file only once the writing has died down.
} rk_edit_game;

RK_EVENT(edit_game_logged, {
    rk_log_level level;
    char text[1024];
});

static rk_edit_game *service_of(const rk_editor *editor) {
    return RK_EDITOR_SERVICE(editor, rk_edit_game);
}

rk_game *rk_editor_game(const rk_editor *editor) {
    return service_of(editor)->running->game;
}

const rk_options *rk_editor_game_options(const rk_editor *editor) {
    return rk_editor_game(editor)->options;
}

const rk_registry *rk_editor_types(const rk_editor *editor) {
    return &service_of(editor)->running->registry;
}

const rk_type *rk_editor_find_type(const rk_editor *editor, const char *name) {
    const rk_layout *layout = rk_registry_find_name(rk_editor_types(editor), name);
    return layout != NULL ? layout->type : rk_game_types_find(&rk_editor_game(editor)->parts->game_types, name);
}

const rk_catalog *rk_editor_catalog(const rk_editor *editor) {
    return &service_of(editor)->catalog;
}

rk_code_state rk_editor_code_state(const rk_editor *editor) {
    return service_of(editor)->state;
}

const rk_problems *rk_editor_build_problems(const rk_editor *editor) {
    return &service_of(editor)->problems;
}

bool rk_editor_excuses(const rk_editor *editor, const rk_error *problem) {
    if (service_of(editor)->is_rearranging) {
        return true;
    }
    return !service_of(editor)->running->wants_code &&
           (problem->code == RK_CODE_SCENE_UNKNOWN_TYPE || problem->code == RK_CODE_OVERRIDE_UNMATCHED ||
            problem->code == RK_CODE_DATA_UNKNOWN_TYPE);
}

static void list_assets(const rk_editor *editor, rk_catalog *catalog, rk_error *problem) {
    rk_arena arena = {0};
    problem->code = 0;
    rk_catalog_scan(catalog, rk_editor_file(editor, &arena, "assets"), problem);
    rk_arena_free(&arena);
}

static void add_kinds(const rk_edit_game *self, rk_catalog *catalog) {
    const rk_builder *parts = self->running->game->parts;
    rk_catalog_add_kinds(catalog, parts->importers.items, parts->importers.count);
}

static rk_catalog scan_at_once(rk_edit_game *self) {
    rk_catalog found;
    rk_error problem;
    list_assets(self->editor, &found, &problem);
    if (problem.code != 0) {
        rk_report_add(rk_editor_report(self->editor), &problem);
    }
    add_kinds(self, &found);
    self->is_scan_outdated = self->is_scanning;
    return found;
}

static void announce_catalog(rk_edit_game *self, rk_catalog *old) {
    RK_PUBLISH(self->editor->events, rk_catalog_changed, &(rk_catalog_changed){0});
    rk_catalog_free(old);
    // Scripts have a constant for each asset, and a running game does not forget one that is gone.
    if (!self->is_left_out) {
        rk_editor_build(self->editor);
    }
}

void rk_editor_scan_assets(rk_editor *editor) {
    rk_edit_game *self = service_of(editor);
    rk_catalog old = self->catalog;
    self->catalog = scan_at_once(self);
    announce_catalog(self, &old);
}

void rk_editor_rearrange_assets(rk_editor *editor, const rk_strings *written, void (*follow)(void *user), void *user) {
    rk_edit_game *self = service_of(editor);
    rk_game *game = self->running->game;
    rk_catalog old = self->catalog;
    self->is_rearranging = true;
    rk_assets_rescan(game->assets, &(rk_report){0});
    rk_catalog_copy(&self->catalog, rk_assets_catalog(game->assets));
    add_kinds(self, &self->catalog);
    self->is_scan_outdated = self->is_scanning;
    for (size_t i = 0; i < written->count; i++) {
        rk_assets_reload(game->assets, rk_hash_name(written->items[i]));
    }
    while (rk_game_pump_assets(game)) {
        rk_sleep_ns(RELOAD_NAP_NS);
    }
    follow(user);
    self->is_rearranging = false;
    if (self->coming != NULL) {
        self->coming->is_outdated = true;
    }
    announce_catalog(self, &old);
}

static uint64_t hash_catalog(const rk_catalog *catalog) {
    uint64_t hash = 0;
    for (size_t i = 0; i < catalog->assets.count; i++) {
        const rk_asset *asset = &catalog->assets.items[i];
        hash = rk_hash_combine(hash ^ asset->id, asset->kind != NULL ? rk_hash_name(asset->kind) : 0);
        hash = rk_hash_combine(hash, rk_guid_key(asset->meta.guid));
    }
    return hash;
}

static void scan_in_background(void *user, const rk_work *work) {
    (void)work;
    rk_edit_game *self = user;
    list_assets(self->editor, &self->listed, &self->scan_problem);
}

static void finish_scan(void *user, bool cancelled) {
    rk_edit_game *self = user;
    rk_catalog found = self->listed;
    const bool is_wanted = !cancelled && !self->is_scan_outdated;
    self->listed = (rk_catalog){0};
    self->is_scanning = false;
    self->is_scan_outdated = false;
    add_kinds(self, &found);
    if (is_wanted && hash_catalog(&found) != hash_catalog(&self->catalog)) {
        rk_catalog old = self->catalog;
        self->catalog = found;
        announce_catalog(self, &old);
    } else {
        rk_catalog_free(&found);
    }
    if (is_wanted && self->scan_problem.code != 0) {
        rk_report_add(rk_editor_report(self->editor), &self->scan_problem);
    }
}

static void receive_problem(void *user, const rk_error *problem) {
    edition *from = user;
    if (!from->is_running) {
        rk_report held = rk_problems_collect(&from->held);
        rk_report_add(&held, problem);
        return;
    }
    const uint64_t key = rk_hash_combine(rk_hash_name(problem->file), rk_hash_name(problem->message));
    if (!rk_map_get(&from->owner->said, key, NULL) && !rk_editor_excuses(from->owner->editor, problem)) {
        rk_map_put(&from->owner->said, key, 0);
        rk_console_add_problem(from->owner->editor, "editor", problem);
    }
}

static void queue_log(void *user, rk_log_level level, const char *category, const char *text) {
    // It would say of each saved prefab that ticks have yet to get it.
    if (level < RK_LOG_WARNING && strcmp(category, "assets") == 0) {
        return;
    }
    edit_game_logged event = {level};
    snprintf(event.text, sizeof event.text, "%s", text);
    RK_QUEUE(rk_editor_events(user), edit_game_logged, &event);
}

static void show_log(void *user, const edit_game_logged *event, rk_delivery *delivery) {
    (void)delivery;
    rk_editor_log(user, &(rk_console_entry){event->level, "game", event->text});
}

static bool fill_edit_scene(rk_scene *scene, rk_report *report) {
    (void)report;
    const edition *from = scene->game->report->user;
    RK_PUBLISH(from->owner->editor->events, rk_edit_scene_loading, &(rk_edit_scene_loading){rk_scene_world(scene)});
    return true;
}

static rk_scene *create_scene(rk_game *game) {
    rk_scene *scene = rk_scene_create(game, &(rk_scene_request){.name = RK_EDIT_SCENE}, NULL);
    scene->forgives = true;
    return scene;
}

void rk_editor_load_edit_scene(rk_editor *editor) {
    rk_game *game = rk_editor_game(editor);
    rk_scene *scene = create_scene(game);
    rk_scene_fill(scene, NULL);
    rk_scene_changes_switch_to(game, scene, false);
}

/// Some faults in systems show only once there is a world.
static bool take_types(edition *made) {
    rk_scene *trial = create_scene(made->game);
    const bool is_sound = trial->is_initialised;
    rk_scene_release_problems(trial, false);
    if (is_sound) {
        const rk_registry *registry = &rk_scene_world(trial)->registry;
        const rk_game_types *types = &made->game->parts->game_types;
        const rk_type **list = RK_NEW(const rk_type *, types->count + 1);
        size_t count = 0;
        for (size_t i = 0; i < types->count; i++) {
            list[count] = rk_registry_find_id(registry, types->types[i]->id) != NULL ? types->types[i] : NULL;
            count += list[count] != NULL;
        }
        const rk_module module = {.format = RK_MODULE_FORMAT, .types = list};
        rk_registry_build(&made->registry, (const rk_module *const[]){&module, NULL}, NULL);
        free(list);
    }
    rk_scene_destroy(trial);
    return is_sound;
}

static void assemble(edition *made, rk_builder *builder) {
    if (builder == NULL) {
        return;
    }
    rk_builder_add_scene(builder, &(rk_scene_desc){.name = RK_EDIT_SCENE, .load = fill_edit_scene});
    const rk_game_desc desc = {.mode = RK_MODE_EDIT,
                               .settings =
                                   RK_STRINGS("audio.output=silent", "assets.watch=true", "history.memory_mb=0"),
                               .ignores_user = true};
    made->game = rk_builder_assemble(builder, &desc, &(rk_session_desc){0});
    if (made->game != NULL && !take_types(made)) {
        rk_game_destroy(made->game);
        made->game = NULL;
    }
    if (made->game != NULL) {
        rk_logger_set_sink(made->game->logger, queue_log, made->owner->editor);
        RK_SERVICE(made->game->services, rk_screen, NULL)->loads_images = true;
        rk_tasks_let_go(made->game->tasks);
    }
}

static void prepare(void *user, const rk_work *work) {
    (void)work;
    edition *made = user;
    const char *project = rk_editor_folder(made->owner->editor);
    if (made->wants_code) {
        made->build = rk_source_workshop.build(project, false, &made->report);
    }
    assemble(made, made->wants_code ? made->build.builder : rk_open_project(project, &made->report));
}

static edition *create_edition(rk_edit_game *self, bool wants_code) {
    edition *made = RK_NEW(edition, 1);
    *made = (edition){self, wants_code, .report = {receive_problem, made}};
    return made;
}

static void destroy_edition(edition *old) {
    old->is_running = false;
    rk_registry_free(&old->registry);
    rk_game_destroy(old->game);
    rk_source_workshop.unload(old->build.code);
    rk_array_free(&old->build.inputs);
    rk_problems_free(&old->held);
    free(old);
}

static void refuse_scene(void *user, const rk_scene_loading *event, rk_delivery *delivery) {
    (void)user;
    (void)event;
    rk_delivery_cancel(delivery);
}

static void pass_on_reload(void *user, const rk_asset_reloaded *event, rk_delivery *delivery) {
    (void)delivery;
    RK_PUBLISH(rk_editor_events(user), rk_edit_asset_reloaded, &(rk_edit_asset_reloaded){event->path});
}

static void run(rk_edit_game *self, edition *next) {
    self->running = next;
    next->is_running = true;
    rk_tasks_take_over(next->game->tasks);
    RK_SUBSCRIBE(next->game->events, rk_scene_loading, refuse_scene, .owner = self);
    RK_SUBSCRIBE(next->game->events, rk_asset_reloaded, pass_on_reload, .user = self->editor, .priority = -1);
    rk_game_start(next->game, NULL);
    add_kinds(self, &self->catalog);
}

static void replace(rk_edit_game *self, edition *next) {
    edition *previous = self->running;
    RK_PUBLISH(self->editor->events, rk_edit_game_replacing, &(rk_edit_game_replacing){previous->game});
    previous->is_running = false;
    run(self, next);
    // Its importers may be others, and so may a data file's type.
    self->wants_scan = true;
    RK_PUBLISH(self->editor->events, rk_edit_game_replaced, &(rk_edit_game_replaced){next->game, previous->game});
    destroy_edition(previous);
}

static void update_state(rk_edit_game *self) {
    const rk_code_state state = !self->editor->desc.is_trusted              ? RK_CODE_IS_UNTRUSTED
                                : self->wants_build || self->coming != NULL ? RK_CODE_IS_BUILDING
                                : self->has_failed                          ? RK_CODE_IS_BROKEN
                                                                            : RK_CODE_IS_BUILT;
    if (state != self->state) {
        self->state = state;
        rk_editor_show_progress(self->editor, JOB, state == RK_CODE_IS_BUILDING ? "Building scripts" : NULL, -1);
        RK_PUBLISH(self->editor->events, rk_code_state_changed, &(rk_code_state_changed){state});
    }
}

static void take_problems(rk_edit_game *self, edition *from) {
    rk_problems_free(&self->problems);
    self->problems = from->held;
    from->held = (rk_problems){0};
    for (size_t i = 0; i < self->problems.kept.count; i++) {
        const rk_error *problem = &self->problems.kept.items[i];
        // Options that the project's code declares are unknown without it.
        if (from->wants_code || (problem->severity == RK_SEVERITY_ERROR && !self->editor->desc.is_trusted)) {
            rk_console_add_problem(self->editor, JOB, problem);
        }
    }
}

static void finish_build(void *user, bool cancelled) {
    edition *next = user;
    rk_edit_game *self = next->owner;
    self->coming = NULL;
    if (cancelled || next->is_outdated) {
        destroy_edition(next);
        return;
    }
    rk_lookout_add(self->lookout, &next->build.inputs);
    self->has_failed = next->game == NULL || next->report.error_count > 0;
    take_problems(self, next);
    // A plugin that is left out is an error too, but the rest is better than no code at all.
    if (next->game != NULL && (!self->has_failed || !self->running->wants_code)) {
        replace(self, next);
    } else {
        destroy_edition(next);
    }
    update_state(self);
}

void rk_editor_build(rk_editor *editor) {
    service_of(editor)->wants_build = true;
    service_of(editor)->is_left_out = false;
    update_state(service_of(editor));
    rk_editor_wake(editor);
}

void rk_editor_trust(rk_editor *editor) {
    editor->desc.is_trusted = true;
    rk_editor_build(editor);
}

static void notice_file(void *user, const rk_project_file_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rk_edit_game *self = user;
    const char *path = event->path;
    if (path != NULL && (path[0] == '.' || strstr(path, "/.") != NULL)) {
        return;
    }
    self->quick_polls = POLLS_AFTER_A_SAVE;
    if (path != NULL && !rk_starts_with(path, ASSETS)) {
        return;
    }
    rk_arena arena = {0};
    self->wants_scan = self->wants_scan || path == NULL || rk_ends_with_ignoring_case(path, ".meta") ||
                       (rk_path_kind_of(rk_editor_file(self->editor, &arena, path)) == RK_PATH_FILE) !=
                           (rk_catalog_find(&self->catalog, rk_hash_name(path + strlen(ASSETS))) != NULL);
    rk_arena_free(&arena);
}

static uint32_t poll_project(void *instance) {
    rk_edit_game *self = instance;
    rk_editor *editor = self->editor;
    const rk_saved saved = rk_lookout_poll(self->lookout, &self->catalog, rk_editor_report(editor));
    // Even an image may be what the last one failed for.
    if (saved.kind == RK_SAVED_CODE || (saved.kind != RK_SAVED_NOTHING && self->has_failed && !self->is_left_out)) {
        rk_editor_build(editor);
    }
    if (self->wants_scan && !self->is_scanning) {
        self->wants_scan = false;
        self->is_scanning = true;
        rk_tasks_start(editor->tasks, &(rk_work_desc){scan_in_background, finish_scan, self, self});
    }
    rk_game_pump_assets(self->running->game);
    if (self->wants_build && self->coming == NULL) {
        self->wants_build = false;
        self->coming = create_edition(self, editor->desc.is_trusted);
        rk_tasks_start(editor->tasks, &(rk_work_desc){prepare, finish_build, self->coming, self});
    }
    self->quick_polls -= self->quick_polls > 0;
    return self->coming != NULL || self->is_scanning || self->quick_polls > 0 ? BUSY_POLL_MS : RK_POLL_IDLE;
}

static void destroy_service(void *instance) {
    rk_edit_game *self = instance;
    destroy_edition(self->running);
    rk_lookout_destroy(self->lookout);
    rk_catalog_free(&self->catalog);
    rk_problems_free(&self->problems);
    rk_map_free(&self->said);
    free(self);
}

/// For a project whose game.json is broken, which must still open.
static rk_builder *open_assets_alone(edition *first) {
    rk_builder *builder =
        rk_builder_create_blank(&(rk_builder_desc){rk_editor_folder(first->owner->editor), &first->report});
    if (builder != NULL) {
        rk_builder_add_standard(builder);
    }
    return builder;
}

bool rk_editor_add_edit_game(rk_editor *editor, rk_error *err) {
    rk_edit_game *self = RK_NEW(rk_edit_game, 1);
    self->editor = editor;
    self->lookout = rk_lookout_create(rk_editor_folder(editor));
    self->running = create_edition(self, false);
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_edit_game", self, poll_project, destroy_service});
    prepare(self->running, NULL);
    if (self->running->game == NULL) {
        assemble(self->running, open_assets_alone(self->running));
    }
    take_problems(self, self->running);
    if (self->running->game == NULL) {
        const rk_error *cause = &self->problems.kept.items[self->problems.kept.count - 1];
        return rk_fail(err, cause->code, (rk_place){cause->file, cause->line, cause->column}, "%s", cause->message);
    }
    rk_catalog_copy(&self->catalog, rk_assets_catalog(self->running->game->assets));
    run(self, self->running);
    RK_SUBSCRIBE(editor->events, rk_project_file_changed, notice_file, .user = self, .owner = self);
    RK_SUBSCRIBE(editor->events, edit_game_logged, show_log, .user = editor, .owner = self);
    if (rk_game_code_has_crashed(editor)) {
        self->has_failed = true;
        self->is_left_out = true;
        update_state(self);
    } else if (editor->desc.is_trusted) {
        rk_editor_build(editor);
    }
    return true;
}

#include "editor/assets/health.h"

#include "assets/database.h"
#include "editor/assets/examination.h"
#include "editor/assets/file_steps.h"
#include "editor/assets/operations.h"
#include "editor/core/editor.h"
#include "editor/core/watch.h"
#include "editor/project/edit_game.h"
#include "runtime/game.h"
#include "runtime/tasks.h"
#include <retick/editor/commands.h>

enum { BUSY_POLL_MS = 50 };

static void free_findings(rk_findings *findings) {
    rk_array_free(&findings->all);
    rk_arena_free(&findings->arena);
}

static void announce(const rk_health *self) {
    RK_PUBLISH(self->editor->events, rk_health_changed, &(rk_health_changed){0});
}

static void take_findings(rk_health *self, rk_findings *found) {
    free_findings(&self->findings);
    self->findings = *found;
    size_t kept = 0;
    rk_error problem = {0};
    for (size_t i = 0; i < found->all.count; i++) {
        problem.code = found->all.items[i].code;
        self->findings.all.items[kept] = found->all.items[i];
        kept += !rk_editor_excuses(self->editor, &problem);
    }
    self->findings.all.count = kept;
}

static void finish(void *user, bool cancelled) {
    rk_examination *job = user;
    rk_health *self = job->health;
    self->examination = NULL;
    if (cancelled) {
        self->is_outdated = true;
        free_findings(&job->findings);
    } else {
        take_findings(self, &job->findings);
        announce(self);
    }
    free(job);
}

static uint32_t poll_health(void *instance) {
    rk_health *self = instance;
    // A build is about to replace the importers.
    if (self->is_watched && self->is_outdated && self->examination == NULL &&
        rk_editor_code_state(self->editor) != RK_CODE_IS_BUILDING) {
        const rk_game *game = rk_editor_game(self->editor);
        rk_examination *job = RK_NEW(rk_examination, 1);
        *job = (rk_examination){self, .manager = {.importers = game->parts->importers.items,
                                                  .importer_count = game->parts->importers.count,
                                                  .worker_count = 1,
                                                  .game = game}};
        self->is_outdated = false;
        self->examination = job;
        job->work = rk_tasks_start(self->editor->tasks, &(rk_work_desc){rk_examine, finish, job, self});
    }
    return self->examination != NULL ? BUSY_POLL_MS : RK_POLL_IDLE;
}

static void cancel(const rk_health *self) {
    if (self->examination != NULL) {
        rk_tasks_cancel(self->editor->tasks, self->examination->work);
    }
}

static void outdate(void *user) {
    rk_health *self = user;
    const bool was_settled = rk_health_is_settled(self);
    self->is_outdated = true;
    cancel(self);
    if (was_settled) {
        announce(self);
    }
}

static void let_go_of_game(void *user) {
    rk_health *self = user;
    outdate(self);
    if (self->examination != NULL) {
        rk_tasks_wait(self->editor->tasks, self->examination->work);
    }
}

void rk_health_watch(rk_health *health, bool is_watched) {
    health->is_watched = is_watched;
    if (!is_watched) {
        cancel(health);
    }
    rk_editor_wake(health->editor);
}

const char *rk_finding_fix_title(const rk_finding *finding) {
    static const char *const titles[] = {"Use That", "Open", "Repair Metas", "Merge", "Delete"};
    return finding->ailment == RK_AILMENT_MISSING && finding->other == NULL ? "Replace\u2026"
                                                                            : titles[finding->ailment];
}

void rk_finding_show(rk_editor *editor, const rk_finding *finding) {
    rk_arena arena = {0};
    const rk_place place = finding->user != NULL
                               ? rk_asset_place_of_use(editor, finding->user, finding->path, &arena)
                               : (rk_place){rk_project_path(finding->path, &arena), finding->line, finding->column};
    RK_PUBLISH(editor->events, rk_file_wanted, &(rk_file_wanted){place});
    rk_arena_free(&arena);
}

bool rk_finding_fix(rk_editor *editor, const rk_finding *finding, rk_error *err) {
    switch (finding->ailment) {
    case RK_AILMENT_MISSING:
        return rk_asset_replace_uses(editor, finding->path, finding->other, err);
    case RK_AILMENT_DUPLICATE:
        return rk_asset_merge(editor, finding->path, finding->other, err);
    case RK_AILMENT_UNUSED:
        return rk_assets_delete(editor, (rk_path_list){&finding->path, 1}, false, err);
    case RK_AILMENT_META:
        rk_database_close(
            rk_database_open(&(rk_database_desc){rk_editor_folder(editor), .writes = true}, rk_editor_report(editor)));
        rk_editor_scan_assets(editor);
        return true;
    default:
        rk_finding_show(editor, finding);
        return true;
    }
}

static void destroy_health(void *instance) {
    rk_health *self = instance;
    free_findings(&self->findings);
    free(self);
}

void rk_editor_add_asset_health(rk_editor *editor) {
    rk_health *self = RK_NEW(rk_health, 1);
    *self = (rk_health){editor, .is_outdated = true};
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_health", self, poll_health, destroy_health});
    RK_EDITOR_WATCH(editor, rk_project_file_changed, outdate, self);
    RK_EDITOR_WATCH(editor, rk_catalog_changed, outdate, self);
    RK_EDITOR_WATCH(editor, rk_edit_game_replacing, let_go_of_game, self);
}

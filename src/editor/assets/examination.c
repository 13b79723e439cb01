#include "editor/assets/examination.h"

#include "assets/database.h"
#include "assets/reach.h"
#include "assets/settings.h"
#include "assets/targets.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/os/path.h"
#include "editor/assets/file_steps.h"
#include "host/stage.h"
#include <retick/requests.h>

typedef struct survey {
    rk_findings *findings;
    const rk_work *work;
    rk_catalog catalog;
    rk_asset_graph graph;
    rk_map reached;
    rk_map proposed; ///< For missing ones, so it is too soon to say that they can go.
    rk_map said;     ///< The files that a finding is about already.
    rk_ailment reported_as;
    const rk_asset *checked; ///< May be NULL.
} survey;

static void add(const survey *self, rk_finding finding) {
    rk_arena *arena = &self->findings->arena;
    finding.path = rk_arena_string(arena, finding.path);
    finding.other = finding.other != NULL ? rk_arena_string(arena, finding.other) : NULL;
    finding.user = finding.user != NULL ? rk_arena_string(arena, finding.user) : NULL;
    rk_array_push(&self->findings->all, finding);
}

static const char *only_namesake(const rk_catalog *catalog, const char *path) {
    const char *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < catalog->assets.count; i++) {
        if (rk_equal_ignoring_case(rk_path_name(catalog->assets.items[i].path), rk_path_name(path))) {
            found = catalog->assets.items[i].path;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

static void add_missing(survey *self, const char *path, rk_path_list users) {
    rk_arena *arena = &self->findings->arena;
    const char *other = only_namesake(&self->catalog, path);
    const char *detail =
        rk_arena_format(arena, "Named by %s%s%s%s", rk_project_path(users.items[0], arena),
                        users.count > 1 ? rk_arena_format(arena, " and %zu more", users.count - 1) : "",
                        other != NULL ? ". It may now be " : "", other != NULL ? other : "");
    add(self, (rk_finding){RK_AILMENT_MISSING, path, detail, other, users.items[0]});
    if (other != NULL) {
        rk_map_put(&self->proposed, rk_hash_name(other), 0);
    }
}

static void find_missing(survey *self, const rk_manager_desc *manager) {
    rk_arena arena = {0};
    rk_strings sources = {0};
    rk_list_sources(&self->catalog, manager->importers, manager->importer_count, &arena, &sources);
    for (size_t i = 0; i < sources.count && !rk_work_is_cancelled(self->work); i++) {
        const rk_path_list named = rk_asset_graph_dependencies(&self->graph, sources.items[i]);
        for (size_t at = 0; at < named.count; at++) {
            const char *path = named.items[at];
            // A file property may name a folder.
            if (rk_catalog_find(&self->catalog, rk_hash_name(path)) != NULL ||
                rk_path_kind_of(rk_catalog_file(&self->catalog, path, &arena)) != RK_PATH_MISSING) {
                continue;
            }
            const rk_path_list users = rk_asset_graph_dependants(&self->graph, path);
            // It would only be called broken for the same reason.
            rk_map_put(&self->said, rk_hash_name(sources.items[i]), 0);
            if (strcmp(users.items[0], sources.items[i]) == 0) {
                add_missing(self, path, users);
            }
        }
    }
    rk_array_free(&sources);
    rk_arena_free(&arena);
}

static void receive(void *user, const rk_error *problem) {
    survey *self = user;
    rk_arena *arena = &self->findings->arena;
    const char *path = rk_catalog_path_of_file(&self->catalog, arena, problem->file);
    path = path != NULL || self->checked == NULL ? path : self->checked->path;
    const bool matters = problem->severity == RK_SEVERITY_ERROR || self->reported_as == RK_AILMENT_META;
    if (path != NULL && matters && !rk_map_get(&self->said, rk_hash_name(path), NULL)) {
        rk_map_put(&self->said, rk_hash_name(path), 0);
        add(self, (rk_finding){self->reported_as, path, rk_arena_string(arena, problem->message), .code = problem->code,
                               .line = problem->line, .column = problem->column});
    }
}

static void check_syntax(const char *file, rk_report *report) {
    rk_json_document json;
    rk_error err;
    if (rk_json_load(&json, file, &err)) {
        rk_json_free(&json);
    } else {
        rk_report_add(report, &err);
    }
}

/// With a manager of its own, so that the edit game does not go on to watch every file that has failed.
static void find_broken(survey *self, rk_manager_desc manager) {
    manager.catalog = &self->catalog;
    rk_assets *assets = rk_assets_open(&manager);
    self->reported_as = RK_AILMENT_BROKEN;
    for (size_t i = 0; i < self->catalog.assets.count && !rk_work_is_cancelled(self->work); i++) {
        rk_report report = {receive, self};
        self->checked = &self->catalog.assets.items[i];
        if (rk_asset_has_extension(self->checked, ".scene")) {
            check_syntax(self->checked->file, &report);
        } else {
            rk_stage_check_asset(assets, self->checked, &report);
        }
    }
    self->checked = NULL;
    rk_assets_close(assets, NULL);
}

/// The same bytes in another folder may mean other files, so a file that names any is never a duplicate.
static bool may_be_duplicate(const survey *self, const rk_asset *asset) {
    return asset->kind != NULL && !rk_map_get(&self->proposed, asset->id, NULL) && !rk_may_mention(asset->path) &&
           rk_asset_graph_dependencies(&self->graph, asset->path).count == 0;
}

static bool is_better_kept(const survey *self, const rk_asset *asset, const rk_asset *other) {
    const size_t users = rk_asset_graph_dependants(&self->graph, asset->path).count;
    const size_t other_users = rk_asset_graph_dependants(&self->graph, other->path).count;
    return users != other_users ? users > other_users : strlen(asset->path) < strlen(other->path);
}

/// 0 for a file that cannot be a duplicate. Other import settings make another asset.
static uint64_t likeness_of(const survey *self, rk_content_hashes *hashes, const rk_asset *asset) {
    const uint64_t content = may_be_duplicate(self, asset) ? rk_content_hash(hashes, asset) : 0;
    json_t *settings = content != 0 && asset->has_meta ? rk_import_settings(asset->file) : NULL;
    char *text = json_object_size(settings) > 0 ? json_dumps(settings, JSON_SORT_KEYS) : NULL;
    const uint64_t likeness = content != 0 ? rk_hash_strings(content, RK_STRINGS(asset->kind, text)) : 0;
    free(text);
    json_decref(settings);
    return likeness;
}

static void find_duplicates(survey *self) {
    const rk_asset *assets = self->catalog.assets.items;
    uint64_t *likenesses = RK_NEW(uint64_t, self->catalog.assets.count + 1);
    rk_content_hashes hashes = {0};
    rk_map keepers = {0};
    for (size_t i = 0; i < self->catalog.assets.count && !rk_work_is_cancelled(self->work); i++) {
        uint64_t kept = i;
        likenesses[i] = likeness_of(self, &hashes, &assets[i]);
        if (!rk_map_get(&keepers, likenesses[i], &kept) || is_better_kept(self, &assets[i], &assets[kept])) {
            rk_map_put(&keepers, likenesses[i], i);
        }
    }
    for (size_t i = 0; i < self->catalog.assets.count; i++) {
        uint64_t kept = i;
        if (likenesses[i] != 0 && rk_map_get(&keepers, likenesses[i], &kept) && kept != i) {
            const char *detail = rk_arena_format(&self->findings->arena, "The same as %s", assets[kept].path);
            add(self, (rk_finding){RK_AILMENT_DUPLICATE, assets[i].path, detail, assets[kept].path});
        }
    }
    rk_map_free(&keepers);
    rk_map_free(&hashes);
    free(likenesses);
}

static void find_unused(survey *self, const rk_manager_desc *manager) {
    rk_usage_reach(&self->graph, &self->catalog, &self->reached);
    for (size_t i = 0; i < self->catalog.assets.count; i++) {
        const rk_asset *asset = &self->catalog.assets.items[i];
        const bool is_for_the_game =
            asset->kind != NULL || rk_asset_importer(asset, manager->importers, manager->importer_count) != NULL;
        if (is_for_the_game && !rk_map_get(&self->proposed, asset->id, NULL) &&
            !rk_map_get(&self->reached, asset->id, NULL)) {
            const bool is_named = rk_asset_graph_dependants(&self->graph, asset->path).count > 0;
            add(self, (rk_finding){RK_AILMENT_UNUSED, asset->path,
                                   is_named ? "Only unused assets name it" : "No scene, script or asset names it"});
        }
    }
}

void rk_examine(void *examination, const rk_work *work) {
    rk_examination *job = examination;
    const rk_editor *editor = job->health->editor;
    survey self = {&job->findings, work};
    // The editor says why the folder cannot be listed.
    rk_catalog_scan(&self.catalog, rk_asset_file(editor, "", &job->findings.arena), NULL);
    rk_catalog_add_kinds(&self.catalog, job->manager.importers, job->manager.importer_count);
    rk_usage_build(&self.graph, &(rk_usage_desc){&self.catalog, job->manager.importers, job->manager.importer_count});
    find_missing(&self, &job->manager);
    find_broken(&self, job->manager);
    self.reported_as = RK_AILMENT_META;
    rk_check_metas(&self.catalog, rk_editor_folder(editor), &(rk_report){receive, &self});
    find_duplicates(&self);
    find_unused(&self, &job->manager);
    rk_map_free(&self.said);
    rk_map_free(&self.proposed);
    rk_map_free(&self.reached);
    rk_asset_graph_free(&self.graph);
    rk_catalog_free(&self.catalog);
}

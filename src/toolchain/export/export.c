#include "toolchain/export/job.h"

#include "base/os/lock.h"
#include "base/os/open_file.h"
#include "base/os/path.h"
#include "toolchain/checking.h"
#include "toolchain/workshop.h"

static bool is_cancelled(const rk_export_desc *desc) {
    return desc->cancelled != NULL && *desc->cancelled;
}

bool rk_export_advance(rk_export_job *job, float done, const char *step) {
    const int percent = (int)(done * 100);
    if (job->desc->progress != NULL && !is_cancelled(job->desc) && (step != job->step || percent != job->percent)) {
        job->step = step;
        job->percent = percent;
        job->desc->progress(percent, step);
    }
    return !is_cancelled(job->desc);
}

const char *rk_export_staged(rk_export_job *job, const char *name) {
    return rk_arena_format(&job->arena, "%s/" RK_GAME_DATA_FOLDER "/%s", job->staging, name);
}

bool rk_export_write(rk_export_job *job, const char *path, const rk_text *bytes) {
    rk_error err;
    return (rk_make_folder(rk_path_folder(&job->arena, path), &err) &&
            rk_write_file(path, rk_text_string(bytes), bytes->count, &err)) ||
           rk_report_add(job->report, &err);
}

bool rk_export_copy(rk_export_job *job, const char *from, const char *to) {
    rk_text bytes = {0};
    rk_error err;
    const bool is_copied =
        rk_read_file(from, &bytes, &err) ? rk_export_write(job, to, &bytes) : rk_report_add(job->report, &err);
    rk_array_free(&bytes);
    return is_copied;
}

/// Returns NULL after any error.
static rk_game *open_game(rk_export_job *job, rk_builder *builder, const rk_report *report) {
    if (builder == NULL || !rk_builder_add_code(builder, &job->code) || report->error_count > 0) {
        rk_builder_destroy(builder);
        return NULL;
    }
    return rk_assemble_for_checking(builder);
}

static bool open_sources(rk_export_job *job) {
    rk_builder *builder = rk_open_project(job->desc->project, job->report);
    if (builder != NULL &&
        !rk_project_code_load_noting(&job->code, &builder->project, true, &job->built_from, job->report)) {
        rk_builder_destroy(builder);
        return false;
    }
    job->game = open_game(job, builder, job->report);
    job->project = job->game != NULL ? &job->game->parts->project : NULL;
    return job->game != NULL && job->report->error_count == 0;
}

/// Returns one number for the content hashes of all the scenes.
static uint64_t check_game(rk_game *game, const rk_map *only) {
    uint64_t hash = 0;
    rk_check_game(game, &(rk_check_desc){.only = only, .content_hash = &hash});
    return hash;
}

/// The sources have already given the warnings.
static void pass_on_error(void *user, const rk_error *problem) {
    if (problem->severity == RK_SEVERITY_ERROR) {
        rk_report_add(user, problem);
    }
}

/// Loads all of the pack, as players will. It finds what lies outside assets/, and what only a script knows the way to.
static bool verify_pack(rk_export_job *job, uint64_t content_hash) {
    rk_report errors = {.receive = pass_on_error, .user = job->report};
    const char *project = rk_export_staged(job, RK_PACK_NAME "/" RK_PACKED_PROJECT);
    rk_game *game = open_game(job, rk_open_project(project, &errors), &errors);
    const bool is_same = game != NULL && check_game(game, NULL) == content_hash;
    rk_game_destroy(game);
    return errors.error_count == 0 &&
           (is_same || rk_report_error(job->report, RK_CODE_EXPORT_DIFFERS, (rk_place){job->project->file},
                                       "a scene starts otherwise in the export than in the project; list the assets "
                                       "that scripts look for by themselves under export.include"));
}

static bool build_and_stage(rk_export_job *job) {
    if (!rk_export_advance(job, 0.25f, "Checking the assets") || !rk_export_choose_assets(job)) {
        return false;
    }
    const uint64_t content_hash = check_game(job->game, &job->taken);
    if (job->report->error_count > 0 || !rk_export_advance(job, 0.35f, "Optimising the scripts")) {
        return false;
    }
    job->shipment.name = job->project->name;
    job->shipment.is_server = job->desc->is_server;
    job->shipment.source_hash = job->code.source_hash;
    const rk_built_scripts *builds =
        rk_project_code_build_release(&job->code, job->project, job->windows_engine, job->report);
    return builds != NULL && rk_export_advance(job, 0.6f, "Gathering the libraries") &&
           (job->desc->is_for_windows ? rk_export_stage_for_windows : rk_export_stage_programs)(job, builds) &&
           rk_export_stage_pack(job, 0.7f, 0.85f) && rk_export_advance(job, 0.85f, "Gathering the licences") &&
           rk_export_stage_licences(job) && (!job->desc->is_server || rk_export_stage_fleet(job)) &&
           rk_export_advance(job, 0.9f, "Trying the export") && verify_pack(job, content_hash) &&
           job->report->error_count == 0;
}

static uint64_t size_of_folder(rk_arena *arena, const char *folder) {
    rk_strings names = {0};
    uint64_t size = 0;
    rk_list_files(arena, folder, &names, NULL);
    for (size_t i = 0; i < names.count; i++) {
        rk_open_file file;
        if (rk_open_file_begin(&file, rk_path_join(arena, folder, names.items[i]))) {
            size += file.size;
            rk_open_file_end(&file);
        }
    }
    rk_array_free(&names);
    return size;
}

static bool export_open_project(rk_export_job *job, rk_arena *arena, rk_export_summary *summary) {
    const char *cache = rk_project_cache_folder(&job->arena, job->project);
    // Two at once would share the staging folder.
    rk_lock *lock = cache != NULL ? rk_lock_acquire(rk_path_join(&job->arena, cache, ".export-lock")) : NULL;
    bool is_done = rk_export_prepare(job) && build_and_stage(job) && rk_export_advance(job, 1, "Finishing");
    if (is_done) {
        *summary = (rk_export_summary){
            .program = rk_path_join(arena, job->desc->folder, rk_export_is_zipped(job) ? "." : job->program_name),
            .size = size_of_folder(&job->arena, job->staging)};
        for (size_t i = 0; i < job->project->catalog.assets.count; i++) {
            summary->asset_count += rk_map_get(&job->taken, job->project->catalog.assets.items[i].id, NULL);
        }
        summary->left_out_count = job->project->catalog.assets.count - summary->asset_count;
        is_done = rk_export_commit(job);
    }
    rk_export_tidy(job);
    rk_lock_release(lock);
    return is_done;
}

typedef struct quietener {
    const rk_export_desc *desc;
    rk_report *outer;
} quietener;

/// Ctrl+C also ends the compiler, which is no problem of the project's.
static void pass_unless_cancelled(void *user, const rk_error *problem) {
    const quietener *self = user;
    if (!is_cancelled(self->desc)) {
        rk_report_add(self->outer, problem);
    }
}

bool rk_export(const rk_export_desc *desc, rk_arena *arena, rk_export_summary *summary, rk_report *report) {
    rk_report until_cancelled = {.receive = pass_unless_cancelled, .user = &(quietener){desc, report}};
    rk_sieve once;
    rk_sieve_init(&once, &until_cancelled);
    rk_export_job job = {.desc = desc, .report = &once.report};
    const bool is_done = (!desc->is_for_windows || rk_export_find_windows_engine(&job)) &&
                         rk_export_advance(&job, 0, "Building the scripts") && open_sources(&job) &&
                         export_open_project(&job, arena, summary);
    if (!is_done && is_cancelled(desc)) {
        rk_report_error(report, RK_CODE_EXPORT_CANCELLED, (rk_place){desc->folder},
                        "the export was cancelled; this folder is as it was");
    }
    rk_game_destroy(job.game);
    rk_project_code_unload(&job.code);
    rk_map_free(&job.taken);
    rk_array_free(&job.top_files);
    rk_array_free(&job.borrowed);
    rk_array_free(&job.built_from);
    rk_array_free(&job.made_folders);
    rk_arena_free(&job.arena);
    rk_sieve_free(&once);
    return is_done;
}

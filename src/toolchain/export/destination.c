// An export is staged inside its folder and then renamed into place. A receipt in RK_GAME_DATA_FOLDER says that this
// folder is an export's, and which of the files beside it are. Nothing else there is ever touched.
#include "toolchain/export/job.h"

#include "base/bytes.h"
#include "base/hash.h"
#include "base/os/path.h"

#define STAGING_FOLDER ".retick-staging"
#define RECEIPT ".receipt"
enum { LONGEST_PROGRAM_NAME = 200 };

typedef struct received_file {
    const char *name;
    uint64_t hash;
} received_file;

typedef struct receipt {
    received_file *files;
    uint32_t count;
} receipt;

static const char *placed(rk_export_job *job, const char *name) {
    return rk_path_join(&job->arena, job->home, name);
}

static uint64_t hash_file(const char *path) {
    rk_text bytes = {0};
    const uint64_t hash = rk_read_file(path, &bytes, NULL) ? rk_hash_bytes(rk_text_string(&bytes), bytes.count) : 0;
    rk_array_free(&bytes);
    return hash;
}

static bool is_plain_name(const char *name) {
    return name[0] != '\0' && name[0] != '.' && strchr(name, '/') == NULL;
}

/// False if the destination has none that is whole.
static bool read_receipt(rk_export_job *job, receipt *last) {
    rk_text bytes = {0};
    rk_read_file(placed(job, RK_GAME_DATA_FOLDER "/" RECEIPT), &bytes, NULL);
    rk_reader reader = {(const uint8_t *)bytes.items, bytes.count};
    last->count = rk_take_count(&reader, sizeof(uint64_t));
    last->files = RK_ARENA_NEW(&job->arena, received_file, last->count);
    for (uint32_t i = 0; i < last->count; i++) {
        last->files[i].name = rk_take_string(&reader, &job->arena);
        last->files[i].hash = rk_take_uint(&reader, sizeof(uint64_t));
        rk_reader_expect(&reader, is_plain_name(last->files[i].name));
    }
    last->count = reader.is_spoilt ? 0 : last->count;
    rk_array_free(&bytes);
    return !reader.is_spoilt;
}

static bool write_receipt(rk_export_job *job) {
    rk_text bytes = {0};
    rk_put_uint(&bytes, job->top_files.count, sizeof(uint32_t));
    for (size_t i = 0; i < job->top_files.count; i++) {
        const char *name = job->top_files.items[i];
        rk_put_string(&bytes, name);
        rk_put_uint(&bytes, hash_file(rk_path_join(&job->arena, job->staging, name)), sizeof(uint64_t));
    }
    const bool is_written = rk_export_write(job, rk_export_staged(job, RECEIPT), &bytes);
    rk_array_free(&bytes);
    return is_written;
}

static const received_file *find_received(const receipt *last, const char *name) {
    for (uint32_t i = 0; i < last->count; i++) {
        if (strcmp(last->files[i].name, name) == 0) {
            return &last->files[i];
        }
    }
    return NULL;
}

static bool is_as_exported(rk_export_job *job, const received_file *file) {
    return file != NULL && hash_file(placed(job, file->name)) == file->hash;
}

static bool name_program(rk_export_job *job) {
    char *name = rk_arena_string(&job->arena, job->project->name);
    for (char *letter = name; *letter != '\0'; letter++) {
        if (strchr(job->desc->is_for_windows ? "/\\:*?\"<>|" : "/", *letter) != NULL || (unsigned char)*letter < ' ' ||
            (letter == name && *letter == '.')) {
            *letter = '_';
        }
    }
    job->program_name =
        job->desc->is_for_windows
            ? rk_arena_format(&job->arena, "%s%s.exe", rk_name_is_reserved(&job->arena, name) ? "_" : "", name)
            : name;
    const bool is_taken = rk_is_among(name, RK_STRINGS("", RK_GAME_DATA_FOLDER, RK_DOCKERFILE, RK_FLEET_FILE));
    return (!is_taken && strlen(name) <= LONGEST_PROGRAM_NAME) ||
           rk_report_error(job->report, RK_CODE_EXPORT_BAD_NAME, (rk_place){job->project->file},
                           "the game's name cannot be its program's, since %s; give it another \"name\"",
                           is_taken ? "an export has another use for it" : "it is over 200 bytes long");
}

/// As `rk_path_absolute`, also where only the start of the path exists.
static const char *resolve(rk_arena *arena, const char *path) {
    const char *folder = rk_path_folder(arena, path);
    if (rk_path_kind_of(path) != RK_PATH_MISSING || strcmp(folder, path) == 0) {
        return rk_path_absolute(arena, path);
    }
    return rk_path_collapse(arena, rk_path_join(arena, resolve(arena, folder), rk_path_name(path)));
}

static bool check_outside(rk_export_job *job, const char *project_part) {
    rk_arena *arena = &job->arena;
    const char *part = resolve(arena, rk_path_join(arena, job->project->folder, project_part));
    const char *folder = resolve(arena, rk_path_join(arena, job->home, "."));
    return !rk_starts_with(rk_arena_format(arena, "%s/", folder), rk_arena_format(arena, "%s/", part)) ||
           rk_report_error(job->report, RK_CODE_EXPORT_BAD_FOLDER, (rk_place){job->desc->folder},
                           "this lies in the project's %s, so the export would become part of the project; name "
                           "another folder",
                           project_part);
}

static bool check_folder(rk_export_job *job) {
    const rk_code_entries *folders = &job->project->exported_folders;
    bool is_outside = check_outside(job, "assets") && check_outside(job, "scripts") && check_outside(job, "plugins") &&
                      check_outside(job, "licences");
    for (size_t i = 0; is_outside && i < folders->count; i++) {
        is_outside = check_outside(job, folders->items[i].text);
    }
    return is_outside;
}

static bool check_way(rk_export_job *job, const char *name, bool is_ours) {
    return is_ours || rk_path_kind_of(placed(job, name)) == RK_PATH_MISSING ||
           rk_report_error(job->report, RK_CODE_EXPORT_IN_THE_WAY, (rk_place){placed(job, name)},
                           "the export needs this name, and no earlier export made what has it now; move that away, or "
                           "name another folder");
}

static bool check_ways(rk_export_job *job, receipt *last) {
    if (rk_export_is_zipped(job)) {
        return check_way(job, rk_path_name(job->desc->folder), rk_export_made_zip(job->desc->folder));
    }
    const bool has_receipt = read_receipt(job, last);
    const bool has_program = find_received(last, job->program_name) != NULL &&
                             rk_path_kind_of(placed(job, job->program_name)) == RK_PATH_FILE;
    return check_way(job, RK_GAME_DATA_FOLDER, has_receipt) && check_way(job, job->program_name, has_program);
}

static void note_missing_folders(rk_export_job *job, const char *folder) {
    const char *above = rk_path_folder(&job->arena, folder);
    if (rk_path_kind_of(folder) == RK_PATH_MISSING && strcmp(above, folder) != 0) {
        rk_array_push(&job->made_folders, folder);
        note_missing_folders(job, above);
    }
}

bool rk_export_prepare(rk_export_job *job) {
    job->home = rk_export_is_zipped(job) ? rk_path_folder(&job->arena, job->desc->folder) : job->desc->folder;
    if (!name_program(job) || !check_folder(job) || !check_ways(job, &(receipt){0})) {
        return false;
    }
    const char *home = resolve(&job->arena, placed(job, "."));
    note_missing_folders(job, home);
    job->staging = rk_path_join(&job->arena, home, STAGING_FOLDER);
    rk_error err;
    return (rk_make_folder(job->home, &err) && rk_remove_tree(job->staging, &err) &&
            rk_make_folder(job->staging, &err) &&
            rk_make_folder(rk_export_staged(job, RK_GAME_LIBRARY_FOLDER), &err)) ||
           rk_report_add(job->report, &err);
}

static bool replace_data(rk_export_job *job, rk_error *err) {
    const char *new = rk_path_join(&job->arena, job->staging, RK_GAME_DATA_FOLDER);
    const char *current = placed(job, RK_GAME_DATA_FOLDER);
    const char *old = rk_path_join(&job->arena, job->staging, ".old");
    if (rk_path_kind_of(current) == RK_PATH_MISSING) {
        return rk_rename(new, current, err);
    }
    if (rk_swap_paths(new, current)) {
        return true;
    }
    if (!rk_rename(current, old, NULL)) {
        return rk_fail(err, RK_CODE_EXPORT_IN_THE_WAY, (rk_place){current},
                       "the last export cannot be moved out of the way; check its permissions, or name another folder");
    }
    const bool is_replaced = rk_rename(new, current, err);
    if (!is_replaced) {
        rk_rename(old, current, NULL);
    }
    return is_replaced;
}

/// The maker's changes to a Dockerfile or a Fleet outlast later exports.
static bool place_top_file(rk_export_job *job, const receipt *last, const char *name, rk_error *err) {
    const char *staged = rk_path_join(&job->arena, job->staging, name);
    const char *path = placed(job, name);
    if (name == job->program_name || rk_path_kind_of(path) == RK_PATH_MISSING ||
        is_as_exported(job, find_received(last, name)) || hash_file(path) == hash_file(staged)) {
        return rk_rename(staged, path, err);
    }
    rk_report_warning(job->report, RK_CODE_EXPORT_EDIT_KEPT, (rk_place){path},
                      "this is not as an export wrote it, so it is kept; delete it to get a new one");
    return true;
}

static bool is_staged(const rk_export_job *job, const char *name) {
    bool is_among = false;
    for (size_t i = 0; i < job->top_files.count; i++) {
        is_among |= strcmp(job->top_files.items[i], name) == 0;
    }
    return is_among;
}

static bool commit_zip(rk_export_job *job) {
    const char *staged = rk_path_join(&job->arena, job->staging, ".zip");
    rk_error err;
    return rk_export_write_zip(job, staged) && check_ways(job, &(receipt){0}) &&
           (rk_rename(staged, job->desc->folder, &err) || rk_report_add(job->report, &err));
}

bool rk_export_commit(rk_export_job *job) {
    receipt last = {0};
    rk_error err;
    if (rk_export_is_zipped(job)) {
        return commit_zip(job);
    }
    if (!check_ways(job, &last) || !write_receipt(job)) {
        return false;
    }
    bool is_placed = replace_data(job, &err);
    for (size_t i = 0; is_placed && i < job->top_files.count; i++) {
        is_placed = place_top_file(job, &last, job->top_files.items[i], &err);
    }
    for (uint32_t i = 0; is_placed && i < last.count; i++) {
        if (!is_staged(job, last.files[i].name) && is_as_exported(job, &last.files[i])) {
            rk_remove_tree(placed(job, last.files[i].name), NULL);
        }
    }
    return is_placed || rk_report_add(job->report, &err);
}

void rk_export_tidy(rk_export_job *job) {
    if (job->staging != NULL) {
        rk_remove_tree(job->staging, NULL);
    }
    for (size_t i = 0; i < job->made_folders.count; i++) {
        rk_remove_empty_folder(job->made_folders.items[i]);
    }
}

#include "base/hash.h"
#include "base/os/path.h"
#include "toolchain/build.h"
#include <inttypes.h>

// An entry is a library, SERIAL-KEY.so, and a record, KEY.record, which is written last. Serials grow with each build,
// so the names sort by age and no library is ever overwritten while a game has it open.

enum { KEPT_LIBRARIES = 8, SERIAL_DIGITS = 10 };

/// Starts a record. An encoded outcome follows.
typedef struct record_head {
    uint64_t serial;
    uint64_t outcome_hash;
    uint64_t contents_hash; ///< Of the library and of every input, for a script may include what the key leaves out.
} record_head;

bool rk_hash_file(rk_script_build *build, const char *path, uint64_t *hash, rk_error *err) {
    rk_text bytes = {0};
    const bool is_read = rk_read_file(rk_path_join(&build->arena, build->project, path), &bytes, err);
    *hash = rk_hash_combine(*hash, rk_hash_bytes(rk_text_string(&bytes), bytes.count));
    rk_array_free(&bytes);
    return is_read;
}

static bool hash_contents(rk_script_build *build, const char *library, uint64_t *hash) {
    *hash = 0;
    bool is_read = rk_hash_file(build, library, hash, NULL);
    for (size_t i = 0; is_read && i < build->outcome.inputs.count; i++) {
        const char *input = build->outcome.inputs.items[i];
        is_read = rk_hash_file(build, input, hash, NULL);
        // Once the project has moved, the same #include may lead to another file outside it.
        if (input[0] == '/') {
            *hash = rk_hash_combine(*hash, rk_hash_name(build->project));
        }
    }
    return is_read;
}

static const char *record_path(rk_script_build *build, const char *folder, uint64_t key) {
    return rk_arena_format(&build->arena, "%s/%016" PRIx64 ".record", folder, key);
}

static const char *library_path(rk_script_build *build, const char *folder, uint64_t key, uint64_t serial) {
    return rk_arena_format(&build->arena, "%s/%0*" PRIu64 "-%016" PRIx64 ".so", folder, SERIAL_DIGITS, serial, key);
}

static const char *open_record(rk_script_build *build, const char *folder, uint64_t key, const rk_text *record) {
    record_head head;
    if (record->count < sizeof head) {
        return NULL;
    }
    memcpy(&head, record->items, sizeof head);
    const char *encoded = record->items + sizeof head;
    const size_t size = record->count - sizeof head;
    const char *library = library_path(build, folder, key, head.serial);
    uint64_t contents_hash = 0;
    if (rk_hash_bytes(encoded, size) == head.outcome_hash &&
        rk_outcome_decode(&build->outcome, &build->arena, encoded, size) &&
        hash_contents(build, library, &contents_hash) && contents_hash == head.contents_hash) {
        return library;
    }
    rk_outcome_free(&build->outcome);
    return NULL;
}

const char *rk_cache_find(rk_script_build *build, const char *folder, uint64_t key) {
    rk_text record = {0};
    const bool is_read = rk_read_file(record_path(build, folder, key), &record, NULL);
    const char *library = is_read ? open_record(build, folder, key, &record) : NULL;
    rk_array_free(&record);
    return library;
}

/// 0 if `name` is not a library's.
static uint64_t serial_of(rk_arena *arena, const char *name) {
    uint64_t serial = 0;
    const bool is_library = strspn(name, "0123456789") == SERIAL_DIGITS && name[SERIAL_DIGITS] == '-' &&
                            !strchr(name, '/') && rk_ends_with_ignoring_case(name, ".so");
    return is_library && rk_parse_uint(rk_arena_format(arena, "%.*s", SERIAL_DIGITS, name), &serial) ? serial : 0;
}

static uint64_t newest_serial(rk_script_build *build, const rk_strings *names) {
    uint64_t newest = 0;
    for (size_t i = 0; i < names->count; i++) {
        const uint64_t serial = serial_of(&build->arena, names->items[i]);
        newest = serial > newest ? serial : newest;
    }
    return newest;
}

const char *rk_cache_store(rk_script_build *build, const char *folder, uint64_t key, const char *library,
                           bool is_reusable) {
    rk_strings names = {0};
    rk_list_files(&build->arena, folder, &names, NULL);
    record_head head = {.serial = newest_serial(build, &names) + 1};
    rk_array_free(&names);
    const char *stored = library_path(build, folder, key, head.serial);
    rk_error err = {0};
    if (!rk_rename(library, stored, &err)) {
        rk_report_add(&build->report, &err);
        return NULL;
    }
    if (is_reusable && hash_contents(build, stored, &head.contents_hash)) {
        rk_text record = {0};
        rk_text_append_bytes(&record, &head, sizeof head);
        rk_outcome_encode(&build->outcome, &record);
        head.outcome_hash = rk_hash_bytes(record.items + sizeof head, record.count - sizeof head);
        memcpy(record.items, &head, sizeof head);
        // Without its record the library still runs, and the next start builds again.
        rk_remove_tree(record_path(build, folder, key), NULL);
        rk_write_file(record_path(build, folder, key), record.items, record.count, NULL);
        rk_array_free(&record);
    }
    return stored;
}

static bool is_recent(rk_script_build *build, const char *name, uint64_t newest) {
    const uint64_t serial = serial_of(&build->arena, name);
    return serial > 0 && serial + KEPT_LIBRARIES > newest;
}

static bool is_kept(rk_script_build *build, const rk_strings *names, const char *name, uint64_t newest) {
    if (!rk_ends_with_ignoring_case(name, ".record")) {
        return is_recent(build, name, newest);
    }
    for (size_t i = 0; i < names->count; i++) {
        const char *library = names->items[i];
        if (is_recent(build, library, newest) && strncmp(library + SERIAL_DIGITS + 1, name, strcspn(name, ".")) == 0) {
            return true;
        }
    }
    return false;
}

void rk_cache_prune(rk_script_build *build, const char *folder) {
    rk_strings names = {0};
    rk_remove_tree(rk_path_join(&build->arena, folder, RK_WORK_FOLDER), NULL);
    rk_list_files(&build->arena, folder, &names, NULL);
    const uint64_t newest = newest_serial(build, &names);
    for (size_t i = 0; i < names.count; i++) {
        // Only names of the cache's own shape, in case a link has made this folder somebody else's.
        const char *name = names.items[i];
        const bool is_entry =
            serial_of(&build->arena, name) > 0 || (!strchr(name, '/') && rk_ends_with_ignoring_case(name, ".record"));
        if (is_entry && !is_kept(build, &names, name, newest)) {
            rk_remove_tree(rk_path_join(&build->arena, folder, name), NULL);
        }
    }
    rk_array_free(&names);
}

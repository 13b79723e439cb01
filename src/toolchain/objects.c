#include "base/hash.h"
#include "base/os/path.h"
#include "toolchain/build.h"
#include <inttypes.h>

// The object files of a project's last build, so that saving one script compiles only that. An entry is a head, what
// the compiler said, and the object.

#define OBJECT_FOLDER ".objects"

typedef struct entry_head {
    uint64_t hash; ///< Of all that follows the head.
    uint64_t output_size;
} entry_head;

static bool is_source(const rk_script_build *build, const char *name) {
    size_t at = 0;
    while (at < build->sources.count && strcmp(build->sources.items[at], name) != 0) {
        at++;
    }
    return at < build->sources.count && rk_ends_with_ignoring_case(name, ".c");
}

static uint64_t hash_headers(rk_script_build *build, const rk_strings *names, uint64_t hash) {
    for (size_t i = 0; i < names->count; i++) {
        if (!is_source(build, names->items[i])) {
            hash = rk_hash_combine(hash, rk_hash_name(names->items[i]));
            rk_hash_file(build, names->items[i], &hash, NULL);
        }
    }
    return hash;
}

uint64_t rk_objects_shared_key(rk_script_build *build, const rk_compiler *compiler) {
    uint64_t key = rk_hash_combine(build->engine_hash, rk_hash_name(rk_text_string(&build->project_header)));
    for (size_t i = 0; i < compiler->command.count; i++) {
        key = rk_hash_combine(key, rk_hash_name(compiler->command.items[i]));
    }
    for (size_t i = 0; i < build->include_folders.count; i++) {
        key = rk_hash_combine(key, rk_hash_name(build->include_folders.items[i]));
    }
    // Any source may include any header where the generator does not see it.
    return hash_headers(build, &build->outcome.inputs, hash_headers(build, &build->files, key));
}

/// The generated file, and after it each copy of a script or a header that it leads to.
static void gather_text(rk_script_build *build, const char *unit_file, rk_text *text) {
    const char *work = rk_path_folder(&build->arena, unit_file);
    const char *start = rk_arena_format(&build->arena, "#include \"%s_copy_", build->module);
    rk_text copy = {0};
    rk_map seen = {0};
    rk_read_file(unit_file, text, NULL);
    for (size_t at = 0; at < text->count; at++) {
        if (text->items[at] != '#' || !rk_starts_with(text->items + at, start)) {
            continue;
        }
        const char *quoted = strchr(text->items + at, '"') + 1;
        const char *path = rk_arena_format(&build->arena, "%s/%.*s", work, (int)strcspn(quoted, "\"\n"), quoted);
        if (!rk_map_get(&seen, rk_hash_name(path), NULL) && rk_read_file(path, &copy, NULL)) {
            rk_map_put(&seen, rk_hash_name(path), 0);
            rk_text_append_bytes(text, copy.items, copy.count);
        }
    }
    rk_map_free(&seen);
    rk_array_free(&copy);
}

/// The module's header has every type's defaults, of which a source can use only those that it sees declared.
static uint64_t hash_defaults(rk_script_build *build, const char *header, const char *text, uint64_t hash) {
    static const char start[] = "#define RK_DEFAULTS_";
    for (const char *line = strstr(header, start); line; line = strstr(line + 1, start)) {
        const char *name = line + strlen(start);
        if (strstr(text, rk_arena_format(&build->arena, "%.*s", (int)strcspn(name, " "), name))) {
            hash = rk_hash_combine(hash, rk_hash_bytes(line, strcspn(line, "\n")));
        }
    }
    return hash;
}

uint64_t rk_object_key(rk_script_build *build, const char *unit_file, uint64_t shared_key) {
    const char *work = rk_path_folder(&build->arena, unit_file);
    rk_text text = {0};
    rk_text header = {0};
    gather_text(build, unit_file, &text);
    rk_read_file(rk_arena_format(&build->arena, "%s/%s.h", work, build->module), &header, NULL);
    const uint64_t key = hash_defaults(build, rk_text_string(&header), rk_text_string(&text),
                                       rk_hash_combine(shared_key, rk_hash_bytes(rk_text_string(&text), text.count)));
    rk_array_free(&text);
    rk_array_free(&header);
    return key;
}

static const char *entry_name(rk_script_build *build, uint64_t key) {
    return rk_arena_format(&build->arena, "%016" PRIx64 ".object", key);
}

static const char *in_folder(rk_script_build *build, const char *name) {
    return rk_arena_format(&build->arena, "%s/" OBJECT_FOLDER "/%s", build->cache, name);
}

bool rk_object_find(rk_script_build *build, uint64_t key, const char *object, rk_text *output) {
    rk_text entry = {0};
    entry_head head = {0};
    bool is_found = rk_read_file(in_folder(build, entry_name(build, key)), &entry, NULL) && entry.count > sizeof head;
    if (is_found) {
        memcpy(&head, entry.items, sizeof head);
        const char *body = entry.items + sizeof head;
        const size_t size = entry.count - sizeof head;
        is_found = head.output_size < size &&
                   head.hash == rk_hash_combine(rk_hash_bytes(body, size), head.output_size) &&
                   rk_write_file(object, body + head.output_size, size - head.output_size, NULL);
        rk_text_append_bytes(output, body, is_found ? head.output_size : 0);
    }
    rk_array_free(&entry);
    return is_found;
}

void rk_object_store(rk_script_build *build, uint64_t key, const char *object, const rk_text *output) {
    rk_text bytes = {0};
    rk_text entry = {0};
    entry_head head = {.output_size = output->count};
    if (rk_read_file(object, &bytes, NULL) && rk_make_folder(in_folder(build, ""), NULL)) {
        rk_text_append_bytes(&entry, &head, sizeof head);
        rk_text_append_bytes(&entry, rk_text_string(output), output->count);
        rk_text_append_bytes(&entry, rk_text_string(&bytes), bytes.count);
        head.hash =
            rk_hash_combine(rk_hash_bytes(entry.items + sizeof head, entry.count - sizeof head), head.output_size);
        memcpy(entry.items, &head, sizeof head);
        rk_write_file(in_folder(build, entry_name(build, key)), entry.items, entry.count, NULL);
    }
    rk_array_free(&bytes);
    rk_array_free(&entry);
}

void rk_objects_keep_only(rk_script_build *build, const uint64_t *keys, size_t count) {
    rk_strings names = {0};
    rk_list_files(&build->arena, in_folder(build, ""), &names, NULL);
    for (size_t i = 0; i < names.count; i++) {
        bool is_kept = strchr(names.items[i], '/') || !rk_ends_with_ignoring_case(names.items[i], ".object");
        for (size_t j = 0; j < count && !is_kept; j++) {
            is_kept = strcmp(names.items[i], entry_name(build, keys[j])) == 0;
        }
        if (!is_kept) {
            rk_remove_tree(in_folder(build, names.items[i]), NULL);
        }
    }
    rk_array_free(&names);
}

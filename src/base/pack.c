#include "base/pack.h"

#include "base/bytes.h"
#include "base/codes.h"
#include "base/hash.h"
#include "base/os/open_file.h"
#include "base/os/path.h"
#ifdef RETICK_HAS_ZSTD
#include <zstd.h>
#endif

typedef struct pack {
    const char *path;
    const char *wanted; ///< The rest of the path that has led to it.
    rk_open_file file;
    bool is_open, is_sound;
    uint64_t entries, names; ///< Where each starts.
    uint32_t count;
    rk_arena arena;
} pack;

typedef struct entry {
    uint64_t offset, stored_size, size, hash;
    char name[RK_PACK_LONGEST_NAME + 1];
} entry;

/// Returns the length of the pack's own path, or 0.
static size_t find_pack(const char *path) {
    static const char step[] = "/" RK_GAME_DATA_FOLDER "/" RK_PACK_NAME "/";
    const char *found = strstr(path, step);
    return found != NULL ? (size_t)(found - path) + strlen(step) - 1 : 0;
}

bool rk_path_is_packed(const char *path) {
    return find_pack(path) > 0;
}

const char *rk_path_of_game_data(rk_arena *arena, const char *name) {
    const char *program = rk_path_of_program(arena);
    return rk_arena_format(arena, "%s/" RK_GAME_DATA_FOLDER "/%s",
                           program != NULL ? rk_path_folder(arena, program) : ".", name);
}

bool rk_fail_as_damaged_pack(const char *path, rk_error *err) {
    return rk_fail(err, RK_CODE_PACK_DAMAGED, (rk_place){path},
                   "the game's files are damaged, or of another version; install the game again");
}

static bool read_ends(pack *self) {
    uint8_t bytes[RK_PACK_HEAD_SIZE + RK_PACK_TAIL_SIZE];
    const uint64_t size = self->file.size;
    if (size < sizeof bytes || !rk_open_file_read(&self->file, 0, bytes, RK_PACK_HEAD_SIZE) ||
        !rk_open_file_read(&self->file, size - RK_PACK_TAIL_SIZE, bytes + RK_PACK_HEAD_SIZE, RK_PACK_TAIL_SIZE)) {
        return false;
    }
    rk_reader reader = {bytes, sizeof bytes};
    const size_t magic_size = strlen(RK_PACK_MAGIC);
    const bool has_head = memcmp(rk_take_bytes(&reader, magic_size), RK_PACK_MAGIC, magic_size) == 0 &&
                          rk_take_uint(&reader, sizeof(uint32_t)) == RK_PACK_FORMAT;
    self->entries = rk_take_uint(&reader, sizeof(uint64_t));
    self->count = (uint32_t)rk_take_uint(&reader, sizeof(uint32_t));
    self->names = self->entries + (uint64_t)self->count * RK_PACK_ENTRY_SIZE;
    return has_head && memcmp(reader.at, RK_PACK_MAGIC, magic_size) == 0 && self->count <= RK_PACK_MOST_FILES &&
           self->entries <= size && self->names <= size;
}

static void open_pack(pack *self, const char *path) {
    const size_t length = find_pack(path);
    *self = (pack){0};
    self->path = rk_arena_format(&self->arena, "%.*s", (int)length, path);
    self->wanted = rk_path_collapse(&self->arena, path + length + strspn(path + length, "/"));
    self->is_open = rk_open_file_begin(&self->file, self->path);
    self->is_sound = self->is_open && read_ends(self);
}

/// Returns whether all that was read of it was sound.
static bool close_pack(pack *self, rk_error *err) {
    if (!self->is_open) {
        rk_fail(err, RK_CODE_PACK_DAMAGED, (rk_place){self->path},
                "the game's files are missing; keep the folder " RK_GAME_DATA_FOLDER " beside its program");
    } else if (!self->is_sound) {
        rk_fail_as_damaged_pack(self->path, err);
    }
    if (self->is_open) {
        rk_open_file_end(&self->file);
    }
    rk_arena_free(&self->arena);
    return self->is_sound;
}

static bool read_entry(pack *self, uint32_t index, entry *found) {
    uint8_t bytes[RK_PACK_ENTRY_SIZE] = {0};
    if (!self->is_sound || index >= self->count) {
        return false;
    }
    self->is_sound =
        rk_open_file_read(&self->file, self->entries + (uint64_t)index * sizeof bytes, bytes, sizeof bytes);
    rk_reader reader = {bytes, sizeof bytes};
    found->offset = rk_take_uint(&reader, sizeof(uint64_t));
    found->stored_size = rk_take_uint(&reader, sizeof(uint32_t));
    found->size = rk_take_uint(&reader, sizeof(uint32_t));
    found->hash = rk_take_uint(&reader, sizeof(uint64_t));
    const uint64_t name_offset = rk_take_uint(&reader, sizeof(uint32_t));
    const size_t name_length = (size_t)rk_take_uint(&reader, sizeof(uint32_t));
    self->is_sound = self->is_sound && name_length <= RK_PACK_LONGEST_NAME && found->size <= RK_MAX_FILE_SIZE &&
                     found->stored_size <= found->size && found->stored_size <= self->file.size &&
                     rk_open_file_read(&self->file, self->names + name_offset, found->name, name_length);
    found->name[self->is_sound ? name_length : 0] = '\0';
    return self->is_sound;
}

/// The index of the first name that does not sort before `name`.
static uint32_t search(pack *self, const char *name) {
    uint32_t first = 0;
    entry middle;
    for (uint32_t end = self->count; first < end && read_entry(self, first + (end - first) / 2, &middle);) {
        if (strcmp(middle.name, name) < 0) {
            first += (end - first) / 2 + 1;
        } else {
            end = first + (end - first) / 2;
        }
    }
    return first;
}

static bool find_file(pack *self, entry *found) {
    return read_entry(self, search(self, self->wanted), found) && strcmp(found->name, self->wanted) == 0;
}

static bool unpack(const pack *self, const entry *file, rk_text *bytes) {
    rk_text stored = {0};
    rk_text *into = file->stored_size < file->size ? &stored : bytes;
    rk_array_reserve(into, (size_t)file->stored_size + 1);
    bool is_whole = rk_open_file_read(&self->file, file->offset, into->items, (size_t)file->stored_size) &&
                    rk_hash_combine(rk_hash_bytes(into->items, (size_t)file->stored_size), file->size) == file->hash;
    if (is_whole && into == &stored) {
#ifdef RETICK_HAS_ZSTD
        rk_array_reserve(bytes, (size_t)file->size + 1);
        is_whole = ZSTD_decompress(bytes->items, file->size, stored.items, file->stored_size) == file->size;
#else
        is_whole = false;
#endif
    }
    bytes->count = is_whole ? (size_t)file->size : 0;
    rk_text_append(bytes, "");
    rk_array_free(&stored);
    return is_whole;
}

bool rk_pack_read(const char *path, rk_text *bytes, rk_error *err) {
    pack self;
    entry file;
    open_pack(&self, path);
    const bool is_there = find_file(&self, &file);
    self.is_sound = self.is_sound && (!is_there || unpack(&self, &file, bytes));
    if (close_pack(&self, err) &&
        (is_there || rk_fail(err, RK_CODE_FILE_MISSING, (rk_place){path},
                             "this file was not exported; keep it in assets/, and list it under export.include"))) {
        return true;
    }
    rk_array_free(bytes);
    return false;
}

bool rk_pack_is_empty_file(const char *path) {
    pack self;
    entry file;
    open_pack(&self, path);
    const bool is_empty = find_file(&self, &file) && file.size == 0;
    close_pack(&self, NULL);
    return is_empty;
}

static const char *start_of_contents(pack *self) {
    return strcmp(self->wanted, ".") == 0 ? "" : rk_arena_format(&self->arena, "%s/", self->wanted);
}

rk_path_kind rk_pack_kind_of(const char *path) {
    pack self;
    entry found;
    open_pack(&self, path);
    const char *start = start_of_contents(&self);
    rk_path_kind kind = RK_PATH_MISSING;
    if (find_file(&self, &found)) {
        kind = RK_PATH_FILE;
    } else if (read_entry(&self, search(&self, start), &found) && rk_starts_with(found.name, start)) {
        kind = RK_PATH_FOLDER;
    }
    close_pack(&self, NULL);
    return kind;
}

bool rk_pack_list(rk_arena *arena, const char *folder, rk_strings *paths, rk_error *err) {
    pack self;
    entry found;
    open_pack(&self, folder);
    const char *start = start_of_contents(&self);
    const size_t count_before = paths->count;
    for (uint32_t i = search(&self, start); read_entry(&self, i, &found) && rk_starts_with(found.name, start); i++) {
        const char *name = found.name + strlen(start);
        if (name[0] != '.' && strstr(name, "/.") == NULL) {
            rk_array_push(paths, rk_arena_string(arena, name));
        }
    }
    paths->count = self.is_sound ? paths->count : count_before;
    return close_pack(&self, err);
}

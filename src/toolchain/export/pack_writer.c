#include "toolchain/export/pack_writer.h"

#include "base/bytes.h"
#include "base/hash.h"
#include "base/pack.h"
#include "toolchain/export/codes.h"
#include <zstd.h>

enum {
    LEVEL = 9,
    /// A file that shrinks by less than one part in so many, as PNG and Ogg do, is quicker to read as it is.
    LEAST_GAIN = 32,
};

typedef struct entry {
    const char *name;
    uint64_t offset, stored_size, size, hash;
} entry;

struct rk_pack_writer {
    rk_stream *stream;
    uint64_t size;
    RK_ARRAY(entry) entries;
    rk_arena arena;
};

static bool append(rk_pack_writer *writer, const rk_text *bytes, rk_error *err) {
    writer->size += bytes->count;
    return rk_stream_write(writer->stream, rk_text_string(bytes), bytes->count, err);
}

rk_pack_writer *rk_pack_writer_create(const char *path, rk_error *err) {
    rk_stream *stream = rk_stream_create(path, err);
    if (stream == NULL) {
        return NULL;
    }
    rk_pack_writer *writer = RK_NEW(rk_pack_writer, 1);
    writer->stream = stream;
    rk_text head = {0};
    rk_text_append(&head, RK_PACK_MAGIC);
    rk_put_uint(&head, RK_PACK_FORMAT, sizeof(uint32_t));
    if (!append(writer, &head, err)) {
        rk_pack_writer_finish(writer, NULL);
        writer = NULL;
    }
    rk_array_free(&head);
    return writer;
}

static bool compress(const rk_text *bytes, rk_text *packed) {
    const size_t room = bytes->count - bytes->count / LEAST_GAIN;
    rk_array_reserve(packed, room + 1);
    const size_t size = ZSTD_compress(packed->items, room, rk_text_string(bytes), bytes->count, LEVEL);
    packed->count = ZSTD_isError(size) ? 0 : size;
    return packed->count > 0 && packed->count < bytes->count;
}

bool rk_pack_writer_add(rk_pack_writer *writer, const char *name, const rk_text *bytes, rk_error *err) {
    if (writer->entries.count == RK_PACK_MOST_FILES || strlen(name) > RK_PACK_LONGEST_NAME) {
        return rk_fail(err, RK_CODE_EXPORT_LIMIT, (rk_place){name},
                       "an export holds at most %d files, with paths of at most %d bytes; use fewer, or shorter ones",
                       RK_PACK_MOST_FILES, RK_PACK_LONGEST_NAME);
    }
    rk_text packed = {0};
    const rk_text *stored = compress(bytes, &packed) ? &packed : bytes;
    const entry added = {rk_arena_string(&writer->arena, name), writer->size, stored->count, bytes->count,
                         rk_hash_combine(rk_hash_bytes(rk_text_string(stored), stored->count), bytes->count)};
    rk_array_push(&writer->entries, added);
    const bool is_written = append(writer, stored, err);
    rk_array_free(&packed);
    return is_written;
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const entry *)a)->name, ((const entry *)b)->name);
}

static void write_index(rk_pack_writer *writer, rk_text *index) {
    rk_text names = {0};
    if (writer->entries.count > 0) {
        qsort(writer->entries.items, writer->entries.count, sizeof(entry), compare_entries);
    }
    for (size_t i = 0; i < writer->entries.count; i++) {
        const entry *file = &writer->entries.items[i];
        rk_put_uint(index, file->offset, sizeof(uint64_t));
        rk_put_uint(index, file->stored_size, sizeof(uint32_t));
        rk_put_uint(index, file->size, sizeof(uint32_t));
        rk_put_uint(index, file->hash, sizeof(uint64_t));
        rk_put_uint(index, names.count, sizeof(uint32_t));
        rk_put_uint(index, strlen(file->name), sizeof(uint32_t));
        rk_text_append(&names, file->name);
    }
    rk_text_append(index, rk_text_string(&names));
    rk_put_uint(index, writer->size, sizeof(uint64_t));
    rk_put_uint(index, writer->entries.count, sizeof(uint32_t));
    rk_text_append(index, RK_PACK_MAGIC);
    rk_array_free(&names);
}

bool rk_pack_writer_finish(rk_pack_writer *writer, rk_error *err) {
    rk_text index = {0};
    write_index(writer, &index);
    const bool is_written = append(writer, &index, err);
    const bool is_closed = rk_stream_close(writer->stream, is_written ? err : NULL);
    rk_array_free(&index);
    rk_array_free(&writer->entries);
    rk_arena_free(&writer->arena);
    free(writer);
    return is_written && is_closed;
}

#include "tamper.h"

#include "base/check.h"
#include "sim/snapshot.h"
#include "sim/tape/blocks.h"
#include "sim/tape/budget.h"
#include "sim/tape/recorder.h"

enum { FILE_HEADER_SIZE = 12, BLOCK_HEADER_SIZE = 12, CHECKSUM_SIZE = 8, ORDER_SIZE = 4 };

typedef struct block {
    char *payload;
    uint32_t size;
    char *snapshot; ///< NULL if it has none.
} block;

typedef RK_ARRAY(block) blocks;

static blocks list_blocks(const rk_text *file) {
    blocks list = {0};
    for (size_t at = FILE_HEADER_SIZE; at < file->count;) {
        block found = {.payload = file->items + at + BLOCK_HEADER_SIZE};
        memcpy(&found.size, file->items + at + sizeof(uint32_t), sizeof found.size);
        for (uint32_t i = 0; found.snapshot == NULL && i + strlen(RK_SNAPSHOT_MAGIC) < found.size; i++) {
            found.snapshot = rk_starts_with(found.payload + i, RK_SNAPSHOT_MAGIC) ? found.payload + i : NULL;
        }
        rk_array_push(&list, found);
        at += BLOCK_HEADER_SIZE + found.size + CHECKSUM_SIZE;
    }
    return list;
}

static void put_checksum(char *first, char *end) {
    const uint64_t checksum = rk_hash_bytes(first, (size_t)(end - first));
    memcpy(end, &checksum, sizeof checksum);
}

void tamper(rk_text *file, const uint8_t *orders, size_t size) {
    blocks list = list_blocks(file);
    for (; size >= ORDER_SIZE && list.count > 0; size -= ORDER_SIZE, orders += ORDER_SIZE) {
        const block *chosen = &list.items[orders[0] / 4 % list.count];
        // Snapshots are most of the bytes, and have a fuzzer of their own.
        const bool keeps_out = chosen->snapshot != NULL && orders[0] % 4 != 0;
        const size_t span = keeps_out ? (size_t)(chosen->snapshot - chosen->payload) : chosen->size;
        if (span > 0) {
            chosen->payload[(size_t)(orders[1] | orders[2] << 8) % span] = (char)orders[3];
        }
    }
    for (size_t i = 0; i < list.count; i++) {
        char *end = list.items[i].payload + list.items[i].size;
        if (list.items[i].snapshot != NULL) {
            put_checksum(list.items[i].snapshot, end - CHECKSUM_SIZE);
        }
        put_checksum(list.items[i].payload, end);
    }
    rk_array_free(&list);
}

static bool read_file(rk_tape *tape, rk_tape_kind kind, const rk_text *file) {
    return rk_tape_read(tape, kind, (rk_reader){(const uint8_t *)file->items, file->count}, "tampered", NULL);
}

static void write_and_read_again(const rk_tape *tape, rk_tape_kind kind) {
    rk_recorder recorder;
    rk_text file = {0};
    bool ok = rk_recorder_begin(&recorder, tape, kind, rk_tape_start(tape), &file, NULL) &&
              rk_recorder_follow(&recorder, tape, rk_tape_end(tape), &file, NULL);
    rk_recorder_end(&file);
    rk_tape again;
    ok = ok && read_file(&again, kind, &file);
    RK_ASSERT(ok && again.segments.count == tape->segments.count);
    RK_ASSERT(rk_tape_end(&again).position - rk_tape_start(&again).position ==
              rk_tape_end(tape).position - rk_tape_start(tape).position);
    rk_tape_free(&again);
    rk_array_free(&file);
}

bool tamper_and_read(const rk_text *file, rk_tape_kind kind, const uint8_t *orders, size_t size) {
    rk_text copy = {0};
    rk_text_append_bytes(&copy, file->items, file->count);
    tamper(&copy, orders, size);
    rk_tape tape;
    const bool opens = read_file(&tape, kind, &copy);
    if (opens) {
        write_and_read_again(&tape, kind);
        const rk_tape_place end = rk_tape_end(&tape);
        rk_tape_fit(&tape, &(rk_tape_budget){1, end.position, end.position, end});
        write_and_read_again(&tape, RK_TAPE_RECORDING);
        rk_tape_free(&tape);
    }
    rk_array_free(&copy);
    return opens;
}

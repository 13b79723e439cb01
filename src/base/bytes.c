#include "base/bytes.h"

void rk_put_uint(rk_text *out, uint64_t value, size_t size) {
    rk_text_append_bytes(out, &value, size);
}

void rk_put_varint(rk_text *out, uint64_t value) {
    for (; value >= 0x80; value >>= 7) {
        rk_put_uint(out, value | 0x80, 1);
    }
    rk_put_uint(out, value, 1);
}

void rk_put_string(rk_text *out, const char *text) {
    rk_put_uint(out, strlen(text), 4);
    rk_text_append(out, text);
}

bool rk_reader_expect(rk_reader *reader, bool condition) {
    reader->is_spoilt |= !condition;
    return !reader->is_spoilt;
}

const uint8_t *rk_take_bytes(rk_reader *reader, size_t size) {
    if (!rk_reader_expect(reader, size <= reader->left)) {
        return NULL;
    }
    const uint8_t *bytes = reader->at;
    reader->at += size;
    reader->left -= size;
    return bytes;
}

uint64_t rk_take_uint(rk_reader *reader, size_t size) {
    uint64_t value = 0;
    const uint8_t *bytes = rk_take_bytes(reader, size);
    if (bytes != NULL) {
        memcpy(&value, bytes, size);
    }
    return value;
}

uint64_t rk_take_varint(rk_reader *reader, uint64_t most) {
    uint64_t value = 0;
    uint64_t byte = 0x80;
    for (uint32_t shift = 0; byte >= 0x80 && rk_reader_expect(reader, shift < 63); shift += 7) {
        byte = rk_take_uint(reader, 1);
        value |= (byte & 0x7f) << shift;
    }
    return rk_reader_expect(reader, value <= most) ? value : 0;
}

uint32_t rk_take_count(rk_reader *reader, size_t item_size) {
    const uint64_t count = rk_take_uint(reader, 4);
    return rk_reader_expect(reader, count * item_size <= reader->left) ? (uint32_t)count : 0;
}

const char *rk_take_string(rk_reader *reader, rk_arena *arena) {
    const size_t length = rk_take_count(reader, 1);
    const uint8_t *bytes = rk_take_bytes(reader, length);
    char *text = RK_ARENA_NEW(arena, char, length + 1);
    if (bytes != NULL) {
        memcpy(text, bytes, length);
    }
    return text;
}

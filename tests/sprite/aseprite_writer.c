#include "sprite/aseprite_writer.h"

#include "base/bytes.h"
#include <zlib.h>

enum { FRAME_COUNT_AT = 6, BITS_AT = 12, CHUNK_COUNT_AT = 12 };

static void put(ase_file *file, int64_t value, size_t size) {
    rk_put_uint(&file->bytes, (uint64_t)value, size);
}

static void pad(ase_file *file, size_t count) {
    for (size_t i = 0; i < count; i++) {
        put(file, 0, 1);
    }
}

static void put_name(ase_file *file, const char *name) {
    put(file, (int64_t)strlen(name), 2);
    rk_text_append(&file->bytes, name);
}

static void put_deflated(ase_file *file, const void *bytes, size_t size) {
    uint8_t packed[4096];
    uLongf packed_size = sizeof packed;
    assert_int_equal(compress(packed, &packed_size, bytes, size), Z_OK);
    rk_text_append_bytes(&file->bytes, packed, packed_size);
}

static void begin_chunk(ase_file *file, uint16_t type) {
    uint8_t *count = (uint8_t *)file->bytes.items + file->frame_start + CHUNK_COUNT_AT;
    count[0]++;
    count[1] = (uint8_t)(count[1] + (count[0] == 0));
    file->chunk_start = file->bytes.count;
    put(file, 0, 4);
    put(file, type, 2);
}

static void set_size(ase_file *file, size_t start) {
    const uint32_t size = (uint32_t)(file->bytes.count - start);
    memcpy(file->bytes.items + start, &size, sizeof size);
}

static void end_chunk(ase_file *file) {
    set_size(file, file->chunk_start);
    set_size(file, file->frame_start);
    set_size(file, 0);
}

ase_file ase_begin(uint16_t width, uint16_t height, uint16_t bits, uint32_t flags, uint16_t milliseconds) {
    ase_file file = {0};
    put(&file, 0, 4);
    put(&file, 0xA5E0, 4);
    put(&file, width, 2);
    put(&file, height, 2);
    put(&file, bits, 2);
    put(&file, flags, 4);
    pad(&file, 10);
    put(&file, 1, 1);
    pad(&file, 99);
    ase_next_frame(&file, milliseconds);
    return file;
}

void ase_next_frame(ase_file *file, uint16_t milliseconds) {
    file->bytes.items[FRAME_COUNT_AT]++;
    file->frame_start = file->bytes.count;
    put(file, 16, 4);
    put(file, 0xF1FA, 4);
    put(file, milliseconds, 8);
}

void ase_add_layer(ase_file *file, ase_layer layer) {
    begin_chunk(file, 0x2004);
    put(file, layer.flags, 2);
    put(file, layer.type, 2);
    put(file, layer.depth, 6);
    put(file, layer.blend_mode, 2);
    put(file, 255 - layer.fade, 4);
    put_name(file, layer.name);
    pad(file, layer.type == 2 ? 4 : 0);
    end_chunk(file);
}

void ase_add_palette(ase_file *file, const rk_color *colors, uint32_t count) {
    begin_chunk(file, 0x2019);
    put(file, count, 8);
    put(file, count - 1, 4);
    pad(file, 8);
    for (uint32_t i = 0; i < count; i++) {
        pad(file, 2);
        rk_text_append_bytes(&file->bytes, &colors[i], sizeof(rk_color));
    }
    end_chunk(file);
}

static void begin_cel(ase_file *file, ase_cel cel, uint16_t type) {
    begin_chunk(file, 0x2005);
    put(file, cel.layer, 2);
    put(file, cel.x, 2);
    put(file, cel.y, 2);
    put(file, 255, 1);
    put(file, type, 2);
    put(file, cel.z_index, 2);
    pad(file, 5);
}

void ase_add_cel(ase_file *file, ase_cel cel) {
    begin_cel(file, cel, 2);
    put(file, cel.width, 2);
    put(file, cel.height, 2);
    put_deflated(file, cel.pixels, (size_t)cel.width * cel.height * (size_t)(file->bytes.items[BITS_AT] / 8));
    end_chunk(file);
    if (cel.text != NULL) {
        begin_chunk(file, 0x2020);
        put(file, 1, 4);
        put_name(file, cel.text);
        end_chunk(file);
    }
}

void ase_add_link(ase_file *file, uint16_t layer, uint16_t frame) {
    begin_cel(file, (ase_cel){layer}, 1);
    put(file, frame, 2);
    end_chunk(file);
}

void ase_add_tilemap(ase_file *file, ase_cel cel) {
    begin_cel(file, cel, 3);
    put(file, cel.width, 2);
    put(file, cel.height, 2);
    put(file, 32, 2);
    put(file, 0x1fffffff, 4);
    put(file, 0x80000000, 4);
    put(file, 0x40000000, 4);
    put(file, 0x20000000, 4);
    pad(file, 10);
    put_deflated(file, cel.pixels, (size_t)cel.width * cel.height * 4);
    end_chunk(file);
}

void ase_add_tileset(ase_file *file, uint16_t side, uint32_t count, const rk_color *pixels) {
    begin_chunk(file, 0x2023);
    put(file, 0, 4);
    put(file, 6, 4);
    put(file, count, 4);
    put(file, side, 2);
    put(file, side, 2);
    pad(file, 16);
    put_name(file, "tiles");
    put(file, 0, 4);
    put_deflated(file, pixels, (size_t)side * side * count * sizeof *pixels);
    end_chunk(file);
}

void ase_add_tags(ase_file *file, const ase_tag *tags, uint16_t count) {
    begin_chunk(file, 0x2018);
    put(file, count, 2);
    pad(file, 8);
    for (const ase_tag *tag = tags; tag < tags + count; tag++) {
        put(file, tag->from, 2);
        put(file, tag->to, 2);
        put(file, tag->direction, 1);
        put(file, tag->passes, 2);
        pad(file, 10);
        put_name(file, tag->name);
    }
    end_chunk(file);
}

void ase_add_slice(ase_file *file, const char *name, const int32_t (*keys)[7], uint32_t count) {
    begin_chunk(file, 0x2022);
    put(file, count, 4);
    put(file, 2, 8);
    put_name(file, name);
    rk_text_append_bytes(&file->bytes, keys, count * sizeof *keys);
    end_chunk(file);
}

const char *ase_save(ase_file *file, test_space *space, const char *name) {
    const char *path = test_write(space, name, "");
    assert_true(rk_write_file(path, file->bytes.items, file->bytes.count, NULL));
    rk_array_free(&file->bytes);
    return path;
}

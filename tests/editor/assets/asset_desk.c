#include "asset_desk.h"

#include "assets/image.h"
#include "base/hash.h"
#include <retick/color.h>

void write_picture(desk *d, const char *path, const char *const *rows, uint32_t scale) {
    uint32_t row_count = 0;
    while (rows[row_count] != NULL) {
        row_count++;
    }
    rk_image image = rk_image_create((uint32_t)strlen(rows[0]) * scale, row_count * scale);
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width; x++) {
            const char letter = rows[y / scale][x / scale];
            ((rk_color *)image.pixels)[y * image.width + x] =
                (rk_color){letter == 'r' ? 255 : 0, letter == 'g' ? 255 : 0, letter == 'b' ? 255 : 0,
                           strchr("rgb", letter) != NULL ? 255 : 0};
        }
    }
    assert_true(rk_image_save_png(&image, test_write(d->space, path, ""), NULL));
    rk_image_free(&image);
}

void write_sound(desk *d, const char *path) {
    enum { RATE = 8000 };
    const uint32_t format[] = {16, 1 | 1 << 16, RATE, 2 * RATE, 2 | 16 << 16};
    rk_text bytes = {0};
    rk_text_append(&bytes, "RIFF");
    rk_text_append_bytes(&bytes, &(uint32_t){36 + 2 * RATE}, sizeof(uint32_t));
    rk_text_append(&bytes, "WAVEfmt ");
    rk_text_append_bytes(&bytes, format, sizeof format);
    rk_text_append(&bytes, "data");
    rk_text_append_bytes(&bytes, &(uint32_t){2 * RATE}, sizeof(uint32_t));
    for (int i = 0; i < RATE; i++) {
        const int level = i < RATE / 2 ? 0 : i / 10 % 2 == 0 ? 16000 : -16000;
        rk_text_append_bytes(&bytes, &(int16_t){(int16_t)level}, sizeof(int16_t));
    }
    assert_true(rk_write_file(test_write(d->space, path, ""), bytes.items, bytes.count, NULL));
    rk_array_free(&bytes);
}

void write_level(desk *d) {
    write_picture(d, "assets/art/hero.png", RK_STRINGS("rr", "rb"), 8);
    write_picture(d, "assets/art/tiles.png", RK_STRINGS("g"), 16);
    test_write_quoted(d->space, "assets/art/tiles.tsx",
                      "<tileset name='t' tilewidth='16' tileheight='16' tilecount='1' columns='1'>\r\n"
                      " <image source='tiles.png' width='16' height='16'/>\r\n</tileset>\r\n");
    test_write_quoted(d->space, "assets/maps/one.tmx",
                      "<map orientation='orthogonal' width='1' height='1' tilewidth='16' tileheight='16'>\n"
                      " <tileset firstgid='1' source='../art/tiles.tsx'/>\n"
                      " <layer width='1' height='1'><data encoding='csv'>1</data></layer>\n</map>\n");
    test_write_quoted(d->space, "assets/foe.prefab",
                      "{'root': {'components': {'rk_sprite': {'image': 'art/hero.png'}}}}\n");
    test_write_quoted(d->space, "assets/main.scene",
                      "{'entities': [\n"
                      "  {'name': 'ground', 'components': {'rk_tilemap': {'map': 'maps/one.tmx'}}},\n"
                      "  {'name': 'foe', 'prefab': 'foe.prefab'},\n"
                      "  {'name': 'you', 'components': {'rk_sprite': {'image':   'art/hero.png'}}}\n]}\n");
}

bool exists(desk *d, const char *path) {
    return rk_path_kind_of(test_path(d->space, path)) != RK_PATH_MISSING;
}

const char *project_listing(desk *d) {
    rk_strings files = {0};
    rk_text bytes = {0};
    const char *listing = "";
    assert_true(rk_list_files(&d->space->arena, d->space->folder, &files, NULL));
    for (size_t i = 0; i < files.count; i++) {
        assert_true(rk_read_file(test_path(d->space, files.items[i]), &bytes, NULL));
        listing = rk_arena_format(&d->space->arena, "%s%s %llx\n", listing, files.items[i],
                                  (unsigned long long)rk_hash_bytes(rk_text_string(&bytes), bytes.count));
    }
    rk_array_free(&bytes);
    rk_array_free(&files);
    return listing;
}

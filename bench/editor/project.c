#include "bench.h"

#include "base/hash.h"
#include "base/os/file.h"
#include "render/canvas.h"

static bool write_text(const char *path, const char *text) {
    return rk_write_file(path, text, strlen(text), NULL);
}

static bool write_tiles(void) {
    rk_image image = rk_image_create(32, 16);
    for (int i = 0; i < 32 * 16; i++) {
        ((rk_color *)image.pixels)[i] = i % 32 < 16 ? (rk_color){110, 160, 90, 255} : (rk_color){190, 190, 200, 255};
    }
    const bool ok = rk_image_save_png(&image, BENCH_FOLDER "/assets/tiles.png", NULL);
    rk_image_free(&image);
    return ok;
}

static bool write_map(void) {
    rk_text map = {0};
    rk_text_printf(&map,
                   "<map orientation='orthogonal' width='%d' height='%d' tilewidth='16' tileheight='16'>"
                   "<tileset firstgid='1' tilewidth='16' tileheight='16' tilecount='2' columns='2'>"
                   "<image source='tiles.png' width='32' height='16'/></tileset><layer><data encoding='csv'>",
                   BENCH_SIDE, BENCH_SIDE);
    for (uint32_t i = 0; i < BENCH_SIDE * BENCH_SIDE; i++) {
        rk_text_printf(&map, i > 0 ? ",%d" : "%d", 1 + ((rk_hash_combine(1, i) >> 32) % 25 == 0));
    }
    rk_text_append(&map, "</data></layer></map>");
    const bool ok = write_text(BENCH_FOLDER "/assets/world.tmx", map.items);
    rk_array_free(&map);
    return ok;
}

/// Of each ten entities, two are an instance, two a parent and its child that refers to it, and the rest plain sprites.
static bool write_scene(void) {
    rk_text scene = {0};
    rk_text_append(
        &scene, "{\"entities\": [\n  {\"name\": \"map\", \"components\": {\"rk_tilemap\": {\"map\": \"world.tmx\"}}}");
    for (int i = 0; i < BENCH_ENTITIES * 8 / 10; i++) {
        const int x = i % 64 * 40;
        const int y = i / 64 * 40;
        rk_text_printf(&scene, ",\n  {\"name\": \"thing %d\", ", i);
        if (i % 8 == 7) {
            rk_text_printf(&scene, "\"prefab\": \"lamp.prefab\", \"overrides\": {\"rk_transform.position\": [%d, %d]}}",
                           x, y);
            continue;
        }
        rk_text_printf(
            &scene,
            "\"components\": {\"rk_transform\": {\"position\": [%d, %d]}, \"rk_sprite\": {\"image\": \"tiles.png\"}}",
            x, y);
        if (i % 8 == 3) {
            rk_text_printf(&scene, ", \"children\": [{\"components\": {\"rk_owner\": {\"entity\": \"thing %d\"}}}]", i);
        }
        rk_text_append(&scene, "}");
    }
    rk_text_append(&scene, "\n]}\n");
    const bool ok = write_text(BENCH_FOLDER "/" BENCH_SCENE, scene.items);
    rk_array_free(&scene);
    return ok;
}

bool bench_write_project(void) {
    return rk_make_folder(BENCH_FOLDER "/assets", NULL) &&
           write_text(BENCH_FOLDER "/game.json", "{\"start_scene\": \"main.scene\"}") &&
           write_text(BENCH_FOLDER "/assets/lamp.prefab",
                      "{\"root\": {\"children\": [{\"name\": \"bulb\", \"components\": {\"rk_sprite\": {\"image\": "
                      "\"tiles.png\"}}}]}}") &&
           write_tiles() && write_map() && write_scene();
}

// What a huge hex map costs, beside one that only just fills the view.
#include "assets/image.h"
#include "base/hash.h"
#include "base/os/clock.h"
#include "base/os/file.h"
#include "base/text.h"
#include "median.h"
#include "modules/tilemap/art.h"
#include "modules/tilemap/changes.h"
#include "modules/tilemap/solid.h"
#include <malloc.h>
#include <retick/sim.h>
#include <rk_tilemap_module.h>
#include <stdio.h>

enum { FRAMES = 1001, CHANGES = 10000, FOLLOWS = 101 };

static double milliseconds_since(uint64_t start) {
    return (double)(rk_clock_ns() - start) * 1e-6;
}

static double heap_megabytes(void) {
    const struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) * 1e-6;
}

static bool write_map(int32_t side) {
    rk_text text = {0};
    rk_text_printf(
        &text,
        "<map orientation='hexagonal' hexsidelength='16' tilewidth='32' tileheight='32' width='%d' height='%d'>"
        "<tileset firstgid='1' name='land' tilewidth='32' tileheight='32'><image source='land.png'/><tile id='0'>"
        "<properties><property name='solid' type='bool' value='true'/></properties></tile></tileset>"
        "<layer name='ground'><data encoding='csv'>",
        side, side);
    for (int32_t i = 0; i < side * side; i++) {
        rk_text_printf(&text, "%d,", (int)(rk_hash_combine(1, (uint64_t)i) % 4) + 1);
    }
    rk_text_append(&text, "</data></layer></map>");
    static uint8_t pixels[64 * 64 * 4];
    const bool is_written =
        rk_write_file(BENCH_FOLDER "/hexes.tmx", text.items, text.count, NULL) &&
        rk_image_save_png(&(rk_image){.width = 64, .height = 64, .pixels = pixels}, BENCH_FOLDER "/land.png", NULL);
    rk_array_free(&text);
    return is_written;
}

static double time_frames(rk_map_art *art, const rk_tiles *tiles) {
    static double times[FRAMES];
    rk_render_frame frame = {0};
    for (size_t i = 0; i < FRAMES; i++) {
        const uint64_t start = rk_clock_ns();
        rk_render_frame_begin(&frame, (rk_viewport){{1000 + (double)i, 1000}, 1, 1920, 1080}, (rk_color){0}, 0);
        rk_map_art_draw_live(art, &frame, (rk_point){0}, tiles->maps->maps);
        rk_render_frame_end(&frame);
        times[i] = milliseconds_since(start);
    }
    rk_render_frame_free(&frame);
    return median(times, FRAMES);
}

/// What each rollback pays to find the cells that it has changed.
static double time_following(const rk_tiles *tiles) {
    rk_sim *sim = rk_sim_create(&(rk_sim_desc){.modules = (const rk_module *const[]){&rk_tilemap_module, NULL}}, NULL);
    for (int32_t i = 0; i < CHANGES; i++) {
        const rk_tile_change change = {rk_tiles_cell(tiles, "ground", i % 100, i / 100), rk_tile_of("land", 0)};
        rk_world_spawn(rk_sim_world(sim), &(rk_value){RK_TYPE(rk_tile_change), &change}, 1, NULL);
    }
    double times[FOLLOWS];
    for (size_t i = 0; i < FOLLOWS; i++) {
        const uint64_t start = rk_clock_ns();
        rk_tiles_follow(tiles, rk_sim_world(sim));
        times[i] = milliseconds_since(start);
    }
    rk_sim_destroy(sim);
    return median(times, FOLLOWS);
}

/// Returns a frame's time, or 0 on failure.
static double measure(int32_t side) {
    rk_report report = rk_report_to_stderr();
    const bool is_written = write_map(side);
    const double heap_before = heap_megabytes();
    const uint64_t start = rk_clock_ns();
    rk_map_model *model = is_written ? rk_map_model_load(BENCH_FOLDER "/hexes.tmx", &report) : NULL;
    rk_tiles tiles;
    if (model == NULL || !rk_tiles_build(&tiles, &(rk_placed_map){model}, 1, &report)) {
        rk_map_model_destroy(model);
        return 0;
    }
    rk_map_art *art = rk_map_art_create(model, &report);
    const double load = milliseconds_since(start);
    const double heap = heap_megabytes() - heap_before;
    const double frame = time_frames(art, &tiles);
    const double follow = time_following(&tiles);
    printf("%8d cells: load %6.1f ms, heap %5.2f MB, frame %5.1f us; with %d cells changed: frame %5.1f us, rollback "
           "+%5.1f us\n",
           side * side, load, heap, frame * 1e3, CHANGES, time_frames(art, &tiles) * 1e3, follow * 1e3);
    rk_map_art_destroy(art);
    rk_tiles_free(&tiles);
    rk_map_model_destroy(model);
    return frame;
}

int main(void) {
    printf("A hex map in a 1920 by 1080 view\n");
    const double small = measure(112);
    const double large = measure(1415);
    if (small == 0 || large == 0) {
        return 1;
    }
    printf("A frame of the large map takes %.2f times one of the small map\n", large / small);
    return 0;
}

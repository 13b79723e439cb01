// What a frame of a crowded scene takes of the game thread. docs/performance.md gives the method.
// Usage: retick-bench-scale [PICTURE.png]
#include "base/hash.h"
#include "base/os/clock.h"
#include "base/os/file.h"
#include "host/screen.h"
#include "median.h"
#include "render/canvas.h"
#include "roamers.h"
#include "runtime/game.h"
#include <retick/host.h>
#include <roamers_module.h>
#include <stdio.h>

enum { SPRITES = 10000, EMITTERS = 50, LIGHTS = 32, LARGE_SIDE = 1450, SMALL_SIDE = 80 };
enum { WARM_UP_FRAMES = 150, FRAMES_PER_TURN = 15, ROUNDS = 41 };

/// Each emitter has 1,000 alive.
static const char style[] =
    "{\"type\": \"rk_particle_style\", \"fields\": {\"rate\": 500, \"life\": [1.5, 2.5], \"speed\": [10, 70], "
    "\"gravity\": [0, 15], \"drag\": 0.5, \"noise\": 30, \"size\": [2, 5], \"spin\": [-3, 3], \"size_over_life\": [1, "
    "0.3], "
    "\"color_over_life\": [[255, 220, 120, 255], [255, 80, 20, 0]], \"blend\": \"RK_BLEND_ADD\"}}";

typedef struct trial {
    rk_game *game;
    uint64_t frame;
    double ms[ROUNDS];
} trial;

static bool write_text(const char *path, const char *text) {
    return rk_write_file(path, text, strlen(text), NULL);
}

static void add_layer(rk_text *map, uint32_t side, bool is_walls) {
    rk_text_printf(
        map, "<layer><properties><property name='solid' type='bool' value='%s'/></properties><data encoding='csv'>",
        is_walls ? "true" : "false");
    for (uint32_t i = 0; i < side * side; i++) {
        const uint64_t dice = rk_hash_combine(rk_hash_combine(1, i % side), i / side) >> 32;
        rk_text_printf(map, i > 0 ? ",%d" : "%d", is_walls ? (dice % 25 == 0) * 2 : 1);
    }
    rk_text_append(map, "</data></layer>");
}

/// A cell in 25 is a wall.
static bool write_map(const char *path, uint32_t side) {
    rk_text map = {0};
    rk_text_printf(&map,
                   "<map orientation='hexagonal' staggeraxis='y' staggerindex='odd' hexsidelength='16' tilewidth='32' "
                   "tileheight='32' "
                   "width='%u' height='%u'><tileset firstgid='1' name='cells' tilewidth='32' tileheight='32'><image "
                   "source='cells.png'/></tileset>",
                   side, side);
    add_layer(&map, side, false);
    add_layer(&map, side, true);
    rk_text_append(&map, "</map>");
    const bool is_written = write_text(path, rk_text_string(&map));
    rk_array_free(&map);
    return is_written;
}

/// A green hexagon and a grey one.
static bool write_cells(const char *path) {
    rk_image image = rk_image_create(64, 32);
    for (int i = 0; i < 64 * 32; i++) {
        const int from_tip = i / 64 < 16 ? i / 64 : 31 - i / 64;
        const rk_color color = i % 64 < 32 ? (rk_color){110, 160, 90, 255} : (rk_color){190, 190, 200, 255};
        ((rk_color *)image.pixels)[i] = abs(2 * (i % 32) - 31) <= 4 * from_tip + 2 ? color : (rk_color){0};
    }
    const bool is_written = rk_image_save_png(&image, path, NULL);
    rk_image_free(&image);
    return is_written;
}

static bool write_project(void) {
    return rk_make_folder(BENCH_FOLDER "/assets", NULL) &&
           write_text(BENCH_FOLDER "/game.json",
                      "{\"start_scene\": \"large.scene\", \"window\": {\"width\": 1920, \"height\": 1080}}") &&
           write_text(BENCH_FOLDER "/assets/embers.data", style) && write_cells(BENCH_FOLDER "/assets/cells.png") &&
           write_map(BENCH_FOLDER "/assets/large.tmx", LARGE_SIDE) &&
           write_map(BENCH_FOLDER "/assets/small.tmx", SMALL_SIDE) &&
           write_text(BENCH_FOLDER "/assets/large.scene",
                      "{\"entities\": [{\"components\": {\"rk_tilemap\": {\"map\": \"large.tmx\"}}}]}") &&
           write_text(BENCH_FOLDER "/assets/small.scene",
                      "{\"entities\": [{\"components\": {\"rk_tilemap\": {\"map\": \"small.tmx\"}}}]}");
}

static void spawn_roamer(rk_world *world, rk_rng *rng, rk_value look) {
    rk_transform transform = {.scale = {1, 1}};
    transform.position.x = VIEW_LEFT + rk_rng_float(rng) * VIEW_WIDTH;
    transform.position.y = VIEW_TOP + rk_rng_float(rng) * VIEW_HEIGHT;
    const rk_vec2 velocity = rk_vec2_scale(rk_vec2_from_angle(rk_rng_range(rng, 0, 2 * RK_PI)), 40);
    const rk_value values[] = {{RK_TYPE(rk_transform), &transform}, RK_VALUE(Roamer, .velocity = velocity), look};
    rk_world_spawn(world, values, RK_COUNT(values), NULL);
}

static void populate(rk_world *world) {
    rk_rng rng = rk_rng_for(1, (rk_entity){0});
    for (int i = 0; i < SPRITES; i++) {
        spawn_roamer(world, &rng,
                     RK_VALUE(rk_sprite, .image = {rk_hash_name("cells.png")}, .source = {32, 0, 32, 32},
                              .size = {8, 8}, .color = {120, 170, 255, 255}, .y_sort = i % 2 == 0));
    }
    for (int i = 0; i < EMITTERS; i++) {
        spawn_roamer(world, &rng, RK_VALUE(rk_emitter, .style = {rk_hash_name("embers.data")}));
    }
    for (int i = 0; i < LIGHTS; i++) {
        spawn_roamer(world, &rng, RK_VALUE(rk_light, .preset = RK_LIGHT_TORCH, .radius = 240));
    }
    const rk_vec2 middle = {VIEW_LEFT + VIEW_WIDTH / 2.0f, VIEW_TOP + VIEW_HEIGHT / 2.0f};
    const rk_value camera[] = {RK_VALUE(rk_transform, .position = middle), RK_VALUE(rk_camera),
                               RK_VALUE(rk_ambient, .preset = RK_AMBIENT_NIGHT)};
    rk_world_spawn_local(world, camera, RK_COUNT(camera), NULL);
}

static double time_frames(trial *timed, int count) {
    const uint64_t start = rk_clock_ns();
    for (int i = 0; i < count; i++) {
        rk_game_frame(timed->game, ++timed->frame * 1000000000 / 60);
    }
    return (double)(rk_clock_ns() - start) / 1e6 / count;
}

static bool start(trial *timed, const char *scene) {
    rk_builder *builder = rk_builder_create(&(rk_builder_desc){.project = BENCH_FOLDER});
    if (builder == NULL) {
        return false;
    }
    rk_builder_add_standard(builder);
    rk_builder_add_module(builder, &roamers_module);
    const rk_game_desc desc = {.scene = {"scene", RK_STRINGS(scene)},
                               .settings = RK_STRINGS("threads=1", "assets.watch=false"),
                               .ignores_user = true};
    timed->game = rk_builder_assemble(builder, &desc, &(rk_session_desc){0});
    if (timed->game == NULL) {
        return false;
    }
    rk_screen *screen = RK_SERVICE(rk_game_services(timed->game), rk_screen, NULL);
    screen->loads_images = true;
    screen->is_watched = true;
    if (!rk_game_start(timed->game, &desc.scene)) {
        return false;
    }
    populate(rk_sim_world(rk_game_sim(timed->game)));
    time_frames(timed, WARM_UP_FRAMES);
    return true;
}

static void compare(trial *large, trial *small, const char *picture) {
    for (int round = 0; round < ROUNDS; round++) {
        large->ms[round] = time_frames(large, FRAMES_PER_TURN);
        small->ms[round] = time_frames(small, FRAMES_PER_TURN);
    }
    const rk_render_frame *frame =
        rk_screen_draw(RK_SERVICE(rk_game_services(large->game), rk_screen, NULL), large->game, 1);
    const uint32_t particles = rk_particles_count(RK_SERVICE(large->game->frame.services, rk_particles, NULL));
    const double ms = median(large->ms, ROUNDS);
    printf("\nscale: %d sprites, %u particles, %d shadowed lights and a hex map of %d cells make %zu quads.\n", SPRITES,
           particles, LIGHTS, LARGE_SIDE * LARGE_SIDE, frame->sprites.count);
    printf(
        "  A frame at 60 Hz, with its ticks, takes %.2f ms of the game thread: %.2f times as long as with %d cells.\n",
        ms, ms / median(small->ms, ROUNDS), SMALL_SIDE * SMALL_SIDE);
    if (picture != NULL) {
        rk_render_frame_save_png(frame, picture, NULL);
    }
}

int main(int argument_count, char **arguments) {
    trial large = {0};
    trial small = {0};
    const bool has_started = write_project() && start(&large, "path=large.scene") && start(&small, "path=small.scene");
    if (has_started) {
        compare(&large, &small, argument_count > 1 ? arguments[1] : NULL);
    }
    const int status = rk_game_destroy(large.game);
    return rk_game_destroy(small.game) | status | !has_started;
}

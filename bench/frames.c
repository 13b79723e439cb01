// 10,000 sprites over the swarm's meadow, beside the same sprites through SDL's software renderer.
#include "backends/sdl/versions.h"
#include "base/hash.h"
#include "base/os/clock.h"
#include "host/backend.h"
#include "host/stage.h"
#include "render/canvas.h"
#include <retick/retick.h>
#include <retick/sim.h>
#include <stdio.h>

// The generated headers need the types that they describe.
#include "rk_camera_module.h"
#include "rk_core_module.h"
#include "rk_sprite_module.h"
#include "rk_tilemap_module.h"

enum { WIDTH = 1280, HEIGHT = 720, SPRITES = 10000, SIDE = 16, ROUNDS = 15, WINDOW_FRAMES = 120 };

typedef struct scene {
    const char *name;
    float zoom;
    bool flipped, tinted, turned;
} scene;

typedef struct bench {
    rk_catalog catalog;
    rk_report report;
    rk_display display;
    SDL_Surface *surface;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    const scene *scene;
    rk_world *world;
    rk_stage *stage;
    rk_render_frame frame;
} bench;

/// On the screen, in pixels. Two irrational steps spread the sprites evenly.
static rk_vec2 place_of(int sprite) {
    return (rk_vec2){SIDE + rk_mod((float)sprite * 0.7548777f, 1) * (WIDTH - 2 * SIDE),
                     SIDE + rk_mod((float)sprite * 0.5698403f, 1) * (HEIGHT - 2 * SIDE)};
}

static void populate(rk_world *world, const scene *look, bool with_map) {
    const rk_value camera[] = {RK_VALUE(rk_camera, .zoom = look->zoom),
                               RK_VALUE(rk_transform, .position = {WIDTH / look->zoom / 2, HEIGHT / look->zoom / 2})};
    rk_world_spawn_local(world, camera, RK_COUNT(camera), NULL);
    if (with_map) {
        rk_world_spawn(world, &RK_VALUE(rk_tilemap, .map = {rk_hash_name("meadow.tmx")}), 1, NULL);
    }
    for (int i = 0; i < SPRITES; i++) {
        const rk_value values[] = {RK_VALUE(rk_transform, .position = rk_vec2_scale(place_of(i), 1 / look->zoom),
                                            .rotation = look->turned ? (float)i : 0),
                                   RK_VALUE(rk_sprite, .image = {rk_hash_name("sprites.png")},
                                            .source = {0, 0, SIDE, SIDE}, .flip_x = look->flipped,
                                            .color = {look->tinted ? 200 : 255, 255, 255, 255})};
        rk_world_spawn(world, values, RK_COUNT(values), NULL);
    }
}

static void build(bench *self) {
    rk_stage_capture(self->stage, self->world, 1.0f / RK_DEFAULT_TICK_RATE);
    rk_stage_build_frame(self->stage, self->world, &(rk_stage_shot){WIDTH, HEIGHT, 0.5f}, &self->frame);
}

static void draw(bench *self) {
    rk_canvas_draw(&(rk_canvas){self->surface->pixels, WIDTH, HEIGHT, (size_t)self->surface->pitch / 4}, &self->frame);
}

static void draw_with_sdl(bench *self) {
    const scene *look = self->scene;
    const float side = SIDE * look->zoom;
    SDL_RenderClear(self->renderer);
    SDL_SetTextureColorMod(self->texture, look->tinted ? 200 : 255, 255, 255);
    for (int i = 0; i < SPRITES; i++) {
        const SDL_FRect target = {rk_floor(place_of(i).x) - side / 2, rk_floor(place_of(i).y) - side / 2, side, side};
        SDL_RenderTextureRotated(self->renderer, self->texture, &(SDL_FRect){0, 0, SIDE, SIDE}, &target,
                                 look->turned ? i * 180.0 / RK_PI : 0, NULL,
                                 look->flipped ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
    }
    SDL_FlushRenderer(self->renderer);
}

static double least_milliseconds(bench *self, void (*work)(bench *)) {
    uint64_t least = UINT64_MAX;
    for (int round = 0; round < ROUNDS; round++) {
        const uint64_t start = rk_clock_ns();
        work(self);
        const uint64_t taken = rk_clock_ns() - start;
        least = taken < least ? taken : least;
    }
    return (double)least / 1e6;
}

static double window_frames_per_second(bench *self) {
    const uint64_t start = rk_clock_ns();
    for (int i = 0; i < WINDOW_FRAMES; i++) {
        build(self);
        self->display.backend->present(self->display.window, &self->frame, NULL);
    }
    return WINDOW_FRAMES * 1e9 / (double)(rk_clock_ns() - start);
}

static void measure(bench *self, bool with_map) {
    const rk_module *const modules[] = {&rk_core_module, &rk_tilemap_module, &rk_sprite_module, &rk_camera_module,
                                        NULL};
    self->world = rk_world_create(&(rk_world_desc){modules}, NULL);
    populate(self->world, self->scene, with_map);
    rk_assets *assets = rk_stage_create_assets(&self->catalog);
    self->stage = rk_stage_create(self->world, &(rk_stage_desc){assets, &self->report});
    if (self->stage == NULL) {
        exit(EXIT_FAILURE);
    }
    const double building = least_milliseconds(self, build);
    const double drawing = least_milliseconds(self, draw);
    if (with_map) {
        printf(" %9.2f %9.2f", building, drawing);
    } else {
        const double peer = least_milliseconds(self, draw_with_sdl);
        printf("%-8s %9.2f %9.2f %7.2f", self->scene->name, drawing, peer, drawing / peer);
    }
    if (with_map && self->display.window != NULL) {
        printf(" %11.0f", window_frames_per_second(self));
    }
    rk_stage_destroy(self->stage);
    rk_assets_close(assets, &self->report);
    rk_world_destroy(self->world);
}

static bool start_peer(bench *self, rk_error *err) {
    rk_image sheet;
    if (!rk_image_load(&sheet, BENCH_ASSETS "/sprites.png", err)) {
        return false;
    }
    SDL_Surface *pixels = SDL_CreateSurfaceFrom((int)sheet.width, (int)sheet.height, SDL_PIXELFORMAT_RGBA32,
                                                sheet.pixels, (int)sheet.width * 4);
    // The format for which SDL has its fastest blits.
    SDL_Surface *converted = SDL_ConvertSurface(pixels, SDL_PIXELFORMAT_ARGB8888);
    self->surface = SDL_CreateSurface(WIDTH, HEIGHT, SDL_PIXELFORMAT_XRGB8888);
    self->renderer = SDL_CreateSoftwareRenderer(self->surface);
    self->texture = SDL_CreateTextureFromSurface(self->renderer, converted);
    SDL_SetTextureScaleMode(self->texture, SDL_SCALEMODE_NEAREST);
    SDL_DestroySurface(converted);
    SDL_DestroySurface(pixels);
    rk_image_free(&sheet);
    return true;
}

int main(void) {
    static const scene scenes[] = {{"plain", 1},
                                   {"flipped", 1, .flipped = true},
                                   {"tinted", 1, .tinted = true},
                                   {"turned", 1, .turned = true},
                                   {"zoom 2", 2}};
    bench self = {.report = rk_report_to_stderr()};
    rk_error err = {0};
    if (!rk_catalog_scan(&self.catalog, BENCH_ASSETS, &err) || !start_peer(&self, &err)) {
        rk_report_add(&self.report, &err);
        return EXIT_FAILURE;
    }
    const bool has_window =
        rk_display_open(&self.display, &(rk_window_desc){.width = WIDTH, .height = HEIGHT}, NULL, NULL);
    printf("\n%d sprites of %d pixels at %dx%d, in milliseconds a frame\n", SPRITES, SIDE, WIDTH, HEIGHT);
    printf("%-8s %27s %19s\n", "", "sprites alone", "over the map");
    printf("%-8s %9s %9s %7s %9s %9s%s\n", "", "draw", "SDL", "ratio", "build", "draw",
           has_window ? "  window fps" : "");
    for (self.scene = scenes; self.scene < scenes + RK_COUNT(scenes); self.scene++) {
        measure(&self, false);
        measure(&self, true);
        printf("\n");
    }
    rk_display_close(&self.display);
    SDL_DestroyRenderer(self.renderer);
    SDL_DestroySurface(self.surface);
    rk_render_frame_free(&self.frame);
    rk_catalog_free(&self.catalog);
    return EXIT_SUCCESS;
}

#include "modules/particles/looks.h"

#define STOPS(type, ...)                                                                                               \
    { (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}) / sizeof(type) }
#define USUAL .budget = 10000, .noise_size = 64, .bounciness = 0.5f, .clip = ""
#define UP (-RK_PI / 2)

static const rk_particle_style presets[] = {
    [RK_PARTICLES_SPARKS] = {USUAL, .burst = 16, .life = {0.2f, 0.5f}, .speed = {60, 220}, .spread = RK_PI,
                             .gravity = {0, 200}, .drag = 3, .size = {1, 2}, .streak = 0.03f, .blend = RK_BLEND_ADD,
                             .color_over_life =
                                 STOPS(rk_color, {255, 255, 220, 255}, {255, 190, 70, 255}, {255, 90, 20, 0})},
    [RK_PARTICLES_EXPLOSION] = {USUAL, .burst = 60, .extent = {4, 4}, .life = {0.3f, 0.8f}, .speed = {20, 190},
                                .spread = RK_PI, .gravity = {0, -60}, .drag = 5, .size = {8, 18},
                                .speck = RK_SPECK_DISC,
                                .color_over_life = STOPS(rk_color, {255, 250, 210, 255}, {255, 170, 40, 255},
                                                         {200, 60, 20, 220}, {60, 50, 50, 150}, {50, 50, 55, 0}),
                                .size_over_life = STOPS(float, 0.5f, 1, 1, 0.6f)},
    [RK_PARTICLES_DUST] = {USUAL, .burst = 10, .extent = {4, 1}, .life = {0.3f, 0.6f}, .speed = {15, 50},
                           .direction = UP, .spread = 1.5f, .drag = 4, .size = {3, 6}, .speck = RK_SPECK_DISC,
                           .color_over_life = STOPS(rk_color, {225, 215, 195, 220}, {225, 215, 195, 0}),
                           .size_over_life = STOPS(float, 0.6f, 1.2f)},
    [RK_PARTICLES_FIRE] = {USUAL, .rate = 90, .extent = {5, 2}, .life = {0.4f, 0.8f}, .speed = {10, 30},
                           .direction = UP, .spread = 0.4f, .gravity = {0, -90}, .noise = 70, .size = {9, 15},
                           .speck = RK_SPECK_GLOW, .blend = RK_BLEND_ADD,
                           .color_over_life = STOPS(rk_color, {255, 220, 120, 160}, {255, 120, 30, 220},
                                                    {200, 40, 10, 140}, {90, 10, 10, 0}),
                           .size_over_life = STOPS(float, 0.8f, 1, 0.3f)},
    [RK_PARTICLES_SMOKE] = {USUAL, .rate = 18, .extent = {3, 2}, .life = {1.5f, 2.5f}, .speed = {15, 28},
                            .direction = UP, .spread = 0.3f, .gravity = {4, -6}, .noise = 14, .size = {12, 20},
                            .speck = RK_SPECK_GLOW,
                            .color_over_life = STOPS(rk_color, {120, 120, 125, 0}, {130, 130, 135, 170},
                                                     {150, 150, 155, 110}, {170, 170, 175, 0}),
                            .size_over_life = STOPS(float, 0.5f, 2)},
    [RK_PARTICLES_TRAIL] = {USUAL, .rate_by_distance = 50, .extent = {1, 1}, .life = {0.3f, 0.45f}, .speed = {0, 8},
                            .spread = RK_PI, .size = {4, 5}, .speck = RK_SPECK_DISC,
                            .color_over_life = STOPS(rk_color, {255, 255, 255, 200}, {255, 255, 255, 0}),
                            .size_over_life = STOPS(float, 1, 0.2f)},
    [RK_PARTICLES_MAGIC] = {USUAL, .rate = 50, .shape = RK_SPAWN_RING, .extent = {18, 18}, .life = {0.7f, 1.3f},
                            .attached = true, .pull = 50, .swirl = 70, .drag = 1.5f, .size = {4, 8},
                            .speck = RK_SPECK_GLOW, .blend = RK_BLEND_ADD,
                            .color_over_life = STOPS(rk_color, {90, 120, 255, 0}, {150, 130, 255, 255},
                                                     {255, 190, 255, 255}, {255, 255, 255, 0})},
    [RK_PARTICLES_RAIN] = {USUAL, .rate = 700, .shape = RK_SPAWN_BOX, .extent = {400, 260}, .life = {0.3f, 0.5f},
                           .speed = {380, 460}, .direction = 1.75f, .size = {0.7f, 1}, .streak = 0.025f,
                           .on_tiles = RK_ON_TILES_DIE,
                           .color_over_life = STOPS(rk_color, {180, 200, 255, 0}, {180, 200, 255, 170},
                                                    {180, 200, 255, 170}, {180, 200, 255, 0})},
    [RK_PARTICLES_SNOW] = {USUAL, .rate = 160, .shape = RK_SPAWN_BOX, .extent = {400, 260}, .life = {3, 5},
                           .gravity = {0, 30}, .drag = 1, .noise = 25, .size = {1.5f, 3.5f}, .speck = RK_SPECK_DISC,
                           .on_tiles = RK_ON_TILES_DIE,
                           .color_over_life = STOPS(rk_color, {255, 255, 255, 0}, {255, 255, 255, 230},
                                                    {255, 255, 255, 230}, {255, 255, 255, 0})},
};

const rk_particle_style *rk_particle_preset_style(rk_particle_preset preset) {
    return &presets[(size_t)preset < RK_COUNT(presets) ? preset : RK_PARTICLES_SPARKS];
}

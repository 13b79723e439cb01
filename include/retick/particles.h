#pragma once
#include <retick/animation.h>
#include <retick/data.h>
#include <retick/effects.h>

// Particles are for the eye alone: frames move them, and ticks only say where they come from. docs/particles.md has
// more.

/// Each particle gets a number between the two. Documents write it as `[min, max]`.
typedef struct RK_TUPLE rk_range {
    float min, max;
} rk_range;

/// Where particles start, about the emitter. `extent` is the half-width and half-height.
typedef enum rk_spawn_shape { RK_SPAWN_DISC, RK_SPAWN_RING, RK_SPAWN_BOX } rk_spawn_shape;
/// What a particle looks like without an image or a sheet.
typedef enum rk_speck { RK_SPECK_SQUARE, RK_SPECK_DISC, RK_SPECK_GLOW } rk_speck;
typedef enum rk_on_tiles { RK_ON_TILES_PASS, RK_ON_TILES_BOUNCE, RK_ON_TILES_DIE } rk_on_tiles;

/// How particles are born, move and look. The lists "over life" are evenly spaced stops, from birth to death.
RK_DATA(rk_particle_style) {
    /// Particles a second.
    RK_FIELD(header = "Emission", min = 0) float rate;
    /// Particles for each 100 pixels that the emitter moves.
    RK_FIELD(min = 0) float rate_by_distance;
    /// How many come at once when the emitter is switched on.
    uint32_t burst;
    /// Repeats that burst. 0 does not.
    RK_FIELD(unit = "s", min = 0) float burst_every;
    /// The most that one emitter has alive.
    RK_FIELD(default = 10000) uint32_t budget;
    rk_spawn_shape shape;
    RK_FIELD(unit = "px", min = 0) rk_vec2 extent;
    RK_FIELD(default = {1, 1}, unit = "s", min = 0) rk_range life;

    RK_FIELD(header = "Motion", unit = "px/s") rk_range speed;
    /// From the emitter's rotation.
    RK_FIELD(unit = "rad") float direction;
    /// To each side of that. By default all round.
    RK_FIELD(default = 3.14159265, unit = "rad", min = 0) float spread;
    /// Each heads away from the emitter instead, give or take `spread`.
    bool outward;
    /// The share of the emitter's velocity that each starts with.
    float inherit;
    /// They move along with the emitter, rather than being left behind.
    bool attached;
    RK_FIELD(unit = "px/s²") rk_vec2 gravity;
    /// Towards the emitter.
    RK_FIELD(unit = "px/s²") float pull;
    /// Clockwise about it.
    RK_FIELD(unit = "px/s²") float swirl;
    /// 1 takes about two thirds of the speed in a second.
    RK_FIELD(unit = "1/s", min = 0) float drag;
    /// The strength of a wind that eddies.
    RK_FIELD(unit = "px/s²") float noise;
    RK_FIELD(default = 64, unit = "px", min = 1) float noise_size;
    /// What they do at solid tiles.
    rk_on_tiles on_tiles;
    RK_FIELD(default = 0.5, min = 0, max = 1) float bounciness;

    /// The width. An image or a sheet keeps its proportions.
    RK_FIELD(header = "Look", default = {4, 4}, unit = "px", min = 0) rk_range size;
    RK_FIELD(unit = "rad") rk_range angle;
    RK_FIELD(unit = "rad/s") rk_range spin;
    /// Turns each the way it moves, and lengthens it by what it covers in this time.
    RK_FIELD(unit = "s", min = 0) float streak;
    RK_LIST(rk_color) color_over_life;
    /// Multiplies `size`.
    RK_LIST(float) size_over_life;
    /// Multiplies `spin`.
    RK_LIST(float) spin_over_life;
    rk_speck speck;
    rk_image_ref image;
    rk_sheet_ref sheet;
    /// The sheet's clip, which plays once over each life.
    const char *clip;
    /// Each shows one of the clip's frames, picked at random, instead.
    bool random_frame;
    rk_blend blend;
};

typedef enum rk_particle_preset {
    RK_PARTICLES_SPARKS,
    RK_PARTICLES_EXPLOSION,
    RK_PARTICLES_DUST,
    RK_PARTICLES_FIRE,
    RK_PARTICLES_SMOKE,
    RK_PARTICLES_TRAIL,
    RK_PARTICLES_MAGIC,
    RK_PARTICLES_RAIN,
    RK_PARTICLES_SNOW,
} rk_particle_preset;

/// Gives off particles at the entity's `rk_transform`, simulated or local. Those in the air outlive it.
RK_COMPONENT(rk_emitter) {
    /// With none, the preset is used.
    rk_particle_style_ref style;
    RK_FIELD(default = RK_PARTICLES_FIRE) rk_particle_preset preset;
    /// Multiplies how many come. 0 switches it off.
    RK_FIELD(default = 1, min = 0) float amount;
    /// Multiplies all sizes, speeds and forces.
    RK_FIELD(default = 1, min = 0) float scale;
    RK_FIELD(default = {255, 255, 255, 255}) rk_color color;
    RK_FIELD(default = 1) int32_t layer;
    /// Sorts all its particles by the emitter's position.
    bool y_sort;
    /// No freeze or slow reaches them.
    bool in_real_time;
};

/// One puff of particles: `rk_emit(commands, RK_VALUE(rk_burst, .at = where))`. It fades out if it was mispredicted.
RK_EFFECT(rk_burst) {
    rk_vec2 at;
    float rotation;
    rk_particle_style_ref style;
    rk_particle_preset preset;
    /// 0 means the style's `burst`, or else what its `rate` gives in a second.
    uint32_t count;
    RK_FIELD(default = 1) float scale;
    RK_FIELD(default = {255, 255, 255, 255}) rk_color color;
    RK_FIELD(default = 1) int32_t layer;
    bool in_real_time;
};

/// The service that holds a scene's particles. Use it on the game thread.
typedef struct rk_particles rk_particles;

/// The same from a frame: `rk_particles_burst(particles, RK_VALUE(rk_burst, .at = where))`.
RK_API void rk_particles_burst(rk_particles *particles, rk_value burst);
/// How many are alive.
RK_API uint32_t rk_particles_count(const rk_particles *particles);

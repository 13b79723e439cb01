#pragma once
#include <retick/color.h>
#include <retick/marks.h>
#include <retick/math.h>

// Lights show what they reach in its own colours, where the ambient light would dim it. docs/lighting.md has more.

typedef enum rk_ambient_preset {
    RK_AMBIENT_CUSTOM,
    RK_AMBIENT_DAWN,
    RK_AMBIENT_DUSK,
    RK_AMBIENT_NIGHT,
    RK_AMBIENT_CAVE
} rk_ambient_preset;

/// Switches lighting on for its scene. The first counts, local ones before simulated ones.
RK_COMPONENT(rk_ambient) {
    /// The light that is everywhere. It multiplies the preset's, and white without a preset is full daylight.
    RK_FIELD(default = {255, 255, 255, 255}) rk_color color;
    rk_ambient_preset preset;
    /// Layers outside these two are unlit: they keep their colours, as a sky or a health bar should.
    RK_FIELD(header = "Layers", default = -1000) int32_t first_lit_layer;
    RK_FIELD(default = 99) int32_t last_lit_layer;
    /// What lies in these lit layers gives off its own colours, as lava or eyes do. By default there are none.
    RK_FIELD(default = 1) int32_t first_emissive_layer;
    int32_t last_emissive_layer;
    RK_FIELD(header = "Shadows", default = true) bool tiles_cast_shadows;
};

typedef enum rk_light_kind {
    RK_LIGHT_POINT,
    RK_LIGHT_SPOT,        ///< Shines along the entity's rotation.
    RK_LIGHT_DIRECTIONAL, ///< Shines everywhere, along the entity's rotation.
} rk_light_kind;

/// How a light fades towards its radius.
typedef enum rk_falloff { RK_FALLOFF_SMOOTH, RK_FALLOFF_LINEAR, RK_FALLOFF_STEEP, RK_FALLOFF_FLAT } rk_falloff;

typedef enum rk_light_preset {
    RK_LIGHT_CUSTOM,
    RK_LIGHT_TORCH,
    RK_LIGHT_CANDLE,
    RK_LIGHT_LAMP,
    RK_LIGHT_FLASHLIGHT,
    RK_LIGHT_SUN,
    RK_LIGHT_MOON
} rk_light_preset;

/// A light at the entity's `rk_transform`, simulated or local.
RK_COMPONENT(rk_light) {
    /// Multiplies the preset's.
    RK_FIELD(default = {255, 255, 255, 255}) rk_color color;
    RK_FIELD(default = 1, min = 0, max = 4) float intensity;
    /// How far it reaches. For a directional light, how long its shadows are.
    RK_FIELD(default = 160, unit = "px", min = 0) float radius;
    /// From the entity's position, turning with it.
    RK_FIELD(unit = "px") rk_vec2 offset;
    RK_FIELD(default = true) bool casts_shadows;
    /// Any but the first takes the place of the fields below.
    rk_light_preset preset;

    rk_light_kind kind;
    rk_falloff falloff;
    /// A spot's angle to each side.
    RK_FIELD(default = 0.5, unit = "rad", min = 0, max = 3.14159265) float cone;
    /// Of the edges of its shadows and its cone.
    RK_FIELD(default = 0.4, min = 0, max = 1) float softness;
    /// How much of its brightness wavers.
    RK_FIELD(min = 0, max = 1) float flicker;
    /// A haze of its colour, which shows even on black, and in daylight.
    RK_FIELD(min = 0, max = 1) float glow;
};

/// Keeps light from what lies behind it. It is lit itself, and no light inside it is stopped.
RK_COMPONENT(rk_shadow_caster) {
    /// Before the transform's scale.
    RK_FIELD(default = {16, 16}, unit = "px", min = 0) rk_vec2 size;
    /// From the entity's position to its centre.
    RK_FIELD(unit = "px") rk_vec2 offset;
    /// An ellipse rather than a box.
    bool is_round;
};

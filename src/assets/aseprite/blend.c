// The modes are those of the W3C's "Compositing and Blending", with addition, subtraction and division.
#include "assets/aseprite/blend.h"

#include <math.h>
#include <stdlib.h>

enum {
    NORMAL,
    MULTIPLY,
    SCREEN,
    OVERLAY,
    DARKEN,
    LIGHTEN,
    DODGE,
    BURN,
    HARD_LIGHT,
    SOFT_LIGHT,
    DIFFERENCE,
    EXCLUSION,
    HUE,
    SATURATION,
    COLOR,
    LUMINOSITY,
    ADDITION,
    SUBTRACT,
    DIVIDE
};

typedef struct shade {
    double channels[3];
} shade;

/// 255 means one. `value` may be negative.
static int times(int value, int share) {
    const int biased = value * share + 128;
    return (biased + (biased >> 8)) >> 8;
}

/// At most 255.
static int over(int value, int divisor) {
    return value == 0 ? 0 : value >= divisor ? 255 : (value * 255 + divisor / 2) / divisor;
}

static int hard_light(int lit, int light) {
    return light < 128 ? times(lit, 2 * light) : lit + (2 * light - 255) - times(lit, 2 * light - 255);
}

static int soft_light(double under, double top) {
    const double lifted = under <= 0.25 ? ((16 * under - 12) * under + 4) * under : sqrt(under);
    const double mixed =
        top <= 0.5 ? under - (1 - 2 * top) * under * (1 - under) : under + (2 * top - 1) * (lifted - under);
    return (int)lround(mixed * 255);
}

static int mix_channel(int under, int top, uint16_t mode) {
    switch (mode) {
    case MULTIPLY:
        return times(under, top);
    case SCREEN:
        return under + top - times(under, top);
    case OVERLAY:
        return hard_light(top, under);
    case DARKEN:
        return under < top ? under : top;
    case LIGHTEN:
        return under > top ? under : top;
    case DODGE:
        return over(under, 255 - top);
    case BURN:
        return 255 - over(255 - under, top);
    case HARD_LIGHT:
        return hard_light(under, top);
    case SOFT_LIGHT:
        return soft_light(under / 255.0, top / 255.0);
    case DIFFERENCE:
        return abs(under - top);
    case EXCLUSION:
        return under + top - 2 * times(under, top);
    case ADDITION:
        return under + top < 255 ? under + top : 255;
    case SUBTRACT:
        return under > top ? under - top : 0;
    default:
        return over(under, top);
    }
}

static double least_of(shade color) {
    return fmin(color.channels[0], fmin(color.channels[1], color.channels[2]));
}

static double most_of(shade color) {
    return fmax(color.channels[0], fmax(color.channels[1], color.channels[2]));
}

static double luminosity_of(shade color) {
    return 0.3 * color.channels[0] + 0.59 * color.channels[1] + 0.11 * color.channels[2];
}

static shade with_saturation_of(shade color, shade model) {
    const double least = least_of(color);
    const double range = most_of(color) - least;
    for (size_t i = 0; i < RK_COUNT(color.channels); i++) {
        color.channels[i] = range > 0 ? (color.channels[i] - least) * (most_of(model) - least_of(model)) / range : 0;
    }
    return color;
}

static shade with_luminosity_of(shade color, shade model) {
    const double change = luminosity_of(model) - luminosity_of(color);
    for (size_t i = 0; i < RK_COUNT(color.channels); i++) {
        color.channels[i] += change;
    }
    const double grey = luminosity_of(color);
    const double least = least_of(color);
    const double most = most_of(color);
    for (double *channel = color.channels; channel < color.channels + RK_COUNT(color.channels); channel++) {
        *channel = least < 0 ? grey + (*channel - grey) * grey / (grey - least) : *channel;
        *channel = most > 1 ? grey + (*channel - grey) * (1 - grey) / (most - grey) : *channel;
    }
    return color;
}

static shade shade_of(rk_color color) {
    return (shade){{color.r / 255.0, color.g / 255.0, color.b / 255.0}};
}

static uint8_t byte_of(double channel) {
    return (uint8_t)(255 * fmin(fmax(channel, 0), 1));
}

/// The colour that `top` has where `under` is opaque.
static rk_color mix(rk_color under, rk_color top, uint16_t mode) {
    if (mode < HUE || mode > LUMINOSITY) {
        return (rk_color){(uint8_t)mix_channel(under.r, top.r, mode), (uint8_t)mix_channel(under.g, top.g, mode),
                          (uint8_t)mix_channel(under.b, top.b, mode), top.a};
    }
    const shade below = shade_of(under);
    const shade above = shade_of(top);
    const shade tint = mode == HUE          ? with_saturation_of(above, below)
                       : mode == SATURATION ? with_saturation_of(below, above)
                       : mode == COLOR      ? above
                                            : below;
    const shade mixed = with_luminosity_of(tint, mode == LUMINOSITY ? above : below);
    return (rk_color){byte_of(mixed.channels[0]), byte_of(mixed.channels[1]), byte_of(mixed.channels[2]), top.a};
}

static uint8_t pull(uint8_t under, uint8_t top, int top_alpha, int alpha) {
    return (uint8_t)(under + (top - under) * top_alpha / alpha);
}

/// `under` is not transparent.
static rk_color cover(rk_color under, rk_color top, int top_alpha) {
    const int alpha = top_alpha + under.a - times(under.a, top_alpha);
    return (rk_color){pull(under.r, top.r, top_alpha, alpha), pull(under.g, top.g, top_alpha, alpha),
                      pull(under.b, top.b, top_alpha, alpha), (uint8_t)alpha};
}

static rk_color towards(rk_color from, rk_color to, int share) {
    return (rk_color){(uint8_t)(from.r + times(to.r - from.r, share)), (uint8_t)(from.g + times(to.g - from.g, share)),
                      (uint8_t)(from.b + times(to.b - from.b, share)), from.a};
}

uint8_t rk_aseprite_multiply(uint8_t first, uint8_t second) {
    return (uint8_t)times(first, second);
}

rk_color rk_aseprite_blend(rk_color under, rk_color top, uint8_t opacity, uint16_t mode) {
    const uint8_t top_alpha = rk_aseprite_multiply(top.a, opacity);
    if (under.a == 0) {
        return (rk_color){top.r, top.g, top.b, top_alpha};
    }
    const rk_color plain = cover(under, top, top_alpha);
    if (mode == NORMAL) {
        return plain;
    }
    // A mode counts for less where either side is thin.
    const rk_color mixed = cover(under, mix(under, top, mode), top_alpha);
    return towards(towards(plain, mixed, under.a), mixed, times(under.a, top_alpha));
}

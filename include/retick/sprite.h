#pragma once
#include <retick/assets.h>
#include <retick/color.h>
#include <retick/marks.h>
#include <retick/math.h>

/// A part of an image, in pixels from its top-left corner. Documents write it as `[x, y, width, height]`.
typedef struct RK_TUPLE rk_region {
    uint16_t x, y, width, height;
} rk_region;

/// A picture, drawn at the entity's `rk_transform`.
RK_COMPONENT(rk_sprite) {
    /// With no image the sprite is a plain rectangle.
    rk_image_ref image;
    /// The part of the image to show. A width or height of 0 reaches to the image's edge.
    RK_FIELD(unit = "px") rk_region source;
    /// The size before the transform's scale. 0 means the source's, or 16 for a plain rectangle.
    RK_FIELD(unit = "px", min = 0) rk_vec2 size;
    /// The point that lies at the entity's position: [0, 0] is the top-left corner, [1, 1] the bottom-right.
    RK_FIELD(default = {0.5, 0.5}) rk_vec2 pivot;
    /// Multiplies the image.
    RK_FIELD(default = {255, 255, 255, 255}) rk_color color;
    /// Higher layers are drawn in front. Maps lie at the back of layer -1 unless they say otherwise.
    int32_t layer;
    /// Mirrors left and right about the pivot.
    bool flip_x;
    /// Mirrors top and bottom about the pivot.
    bool flip_y;
    /// Draws it in front of the sprites of its layer that are higher up, and of those that are not sorted.
    bool y_sort;
    bool hidden;
    rk_blend blend;
    /// Mixes neighbouring pixels when it is scaled or turned, for art that is not pixel art.
    bool smooth;
};

/// Has the entity's sprite keep its corners as they are when `size` stretches it, as a panel or a platform should.
RK_COMPONENT(rk_nine_slice) {
    /// The widths of the source's borders.
    RK_FIELD(unit = "px") uint16_t left;
    RK_FIELD(unit = "px") uint16_t top;
    RK_FIELD(unit = "px") uint16_t right;
    RK_FIELD(unit = "px") uint16_t bottom;
};

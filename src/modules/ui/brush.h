#pragma once
#include "modules/camera/painters.h"
#include "modules/text/atlas.h"

/// Paints boxes over the whole picture, in screen units, with their edges on its pixels.
typedef struct rk_brush {
    const rk_painting *painting;
    rk_atlas *atlas;
    rk_rect clip;
} rk_brush;

typedef struct rk_box_look {
    rk_color color;
    float radius;
    float rim;      ///< With 0 it is filled.
    float softness; ///< How far it fades out beyond its edge.
} rk_box_look;

/// For a `paint_overlay`.
rk_brush rk_brush_begin(const rk_painting *painting, rk_atlas *atlas);
/// Until the next call, nothing is painted outside `clip`.
void rk_brush_clip(rk_brush *brush, rk_rect clip);
void rk_brush_box(const rk_brush *brush, rk_rect rect, rk_box_look look);
/// A source's width or height of 0 reaches to the image's edge. With a `border`, in texels that are `scale` units
/// large, its corners keep their size.
void rk_brush_image(const rk_brush *brush, rk_rect rect, rk_image_ref image, rk_region source, rk_color tint,
                    float border, float scale);

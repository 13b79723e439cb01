#pragma once
#include "editor/sprites/sprites.h"
#include "editor/widgets/parts.h"

// The parts of the Sprite panel. Each follows the model by itself, and only shows while that has a `file`.

/// The picture, which takes the pointer and the keys.
GtkWidget *rk_sprite_canvas_new(rk_sprites *sprites);
/// The fields of the tool in hand.
GtkWidget *rk_sprite_fields_new(rk_sprites *sprites);
/// The clip's buttons, and its steps.
GtkWidget *rk_sprite_clips_new(rk_sprites *sprites);
/// The current frame, or the clip as it plays.
GtkWidget *rk_sprite_preview_new(rk_sprites *sprites);

/// Starts or stops the preview.
RK_EVENT(rk_sprite_playing_wanted, { char unused; });
/// `step` is RK_NO_FRAME once it has stopped.
RK_EVENT(rk_sprite_played, { uint32_t step; });

// painting_view.c

/// A part of the texture, stretched over `place`.
void rk_paint_texture(cairo_t *cairo, const rk_texture *texture, rk_rect part, rk_rect place);
/// The squares that stand for transparency.
void rk_paint_checks(cairo_t *cairo, rk_rect place);
/// Small and light, on a dark ground, with its top-left corner there.
void rk_paint_tag(cairo_t *cairo, GtkWidget *widget, rk_vec2 at, const char *text);
/// How many times a size fits a room: a whole number, unless that would be 0.
float rk_fitting_scale(rk_vec2 size, rk_vec2 room);

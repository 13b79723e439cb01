#pragma once
#include <retick/asset_manager.h>
#include <retick/assets.h>
#include <retick/color.h>

/// The newest .theme file that this engine reads.
#define RK_THEME_FORMAT 1

/// A .theme file's keys, which docs/ui.md explains.
typedef struct rk_theme {
    rk_font_ref font, heading_font;
    rk_image_ref panel_image, control_image;
    float text_size, heading_size, padding, gap, radius, border, image_border, image_scale;
    rk_color text, faint_text, heading, outline, accent, panel, edge, control, highlight, well, shadow, veil;
} rk_theme;

extern const rk_theme rk_default_theme;
/// Of the kind "theme". Its value is an `rk_theme`.
extern const rk_importer rk_theme_importer;

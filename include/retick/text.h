#pragma once
#include <retick/assets.h>
#include <retick/bounded.h>
#include <retick/draw.h>
#include <retick/frame.h>
#include <retick/marks.h>

// Shaped UTF-8 text, in the world or on the screen. docs/text.md has the rules.

/// Only so many bytes of one text are shown.
#define RK_MAX_TEXT_BYTES 65536

/// For text, the start is where it is read from: the right, in Arabic or Hebrew.
typedef enum rk_align { RK_ALIGN_START, RK_ALIGN_CENTER, RK_ALIGN_END } rk_align;

/// Text that is drawn at the entity's `rk_transform`.
RK_COMPONENT(rk_label) {
    RK_BOUNDED_STRING(255) text;
    /// With none, the default font.
    rk_font_ref font;
    RK_FIELD(unit = "px", default = 16, min = 0) float size;
    /// Lines wrap to fit it. 0 never wraps.
    RK_FIELD(unit = "px", min = 0) float width;
    rk_align align;
    /// The point that lies at the entity's position: [0, 0] is the top-left corner, [1, 1] the bottom-right.
    RK_FIELD(default = {0.5, 0.5}) rk_vec2 pivot;
    RK_FIELD(default = {255, 255, 255, 255}) rk_color color;
    /// A rim around the letters, unless it is transparent.
    rk_color outline;
    /// As a sprite's.
    int32_t layer;
    bool y_sort;
    bool bold;
    /// Shows the text as it is, without looking it up in the string table.
    bool literal;
    bool hidden;
};

/// How text is set. Zero means the default.
typedef struct rk_text_style {
    float size;  ///< Of the font's em. 0 means 16.
    float width; ///< Lines wrap to fit it. 0 never wraps.
    rk_align align;
    rk_vec2 pivot; ///< The point of the text that lies at its position: [1, 1] is the bottom-right corner.
    rk_font_ref font;
    rk_color outline; ///< A rim around the letters, unless it is transparent.
    bool bold;
    bool literal;              ///< Not looked up in the string table: for what a player typed.
    const char *const *values; ///< What takes the place of {0} to {9}, as `RK_STRINGS("3", name)`.
} rk_text_style;

/// Draws for this frame. Neither `text` nor `style`, which may be NULL, is kept. The pen's width plays no part.
RK_API void rk_draw_text(rk_draw *draw, const char *text, rk_vec2 position, rk_pen pen, const rk_text_style *style);
/// The size that the text would take. A run without a picture has no fonts, and only estimates.
RK_API rk_vec2 rk_draw_measure_text(rk_draw *draw, const char *text, const rk_text_style *style);

/// Has all text looked up in another string table, from now on. The zero reference means none.
RK_API void rk_game_set_strings(rk_game *game, rk_strings_ref strings);

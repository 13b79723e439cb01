#pragma once
#include "modules/text/chosen_asset.h"
#include "modules/text/glyphs.h"

#define RK_STRINGS_OPTION "text.strings"
#define RK_DEFAULT_TEXT_SIZE 16.0f

typedef struct rk_cached_layout {
    uint64_t key;
    bool is_in_use; ///< Since the last sweep.
    rk_text_layout *layout;
} rk_cached_layout;

/// The service that has a game's fonts, string table, shaped texts and glyphs. Use it on the game thread.
typedef struct rk_typesetter {
    rk_game *game;
    const bool *has_picture; ///< While it is false, no font is opened.
    rk_fonts fonts;
    rk_chosen_asset strings;
    rk_text filled_in;
    rk_shaper shaper;
    RK_ARRAY(rk_cached_layout) layouts;
    rk_map index_by_key;
    size_t glyphs_since_sweep;
    rk_atlas atlas;
} rk_typesetter;

/// `has_picture` must outlive it.
rk_typesetter *rk_typesetter_create(rk_game *game, const bool *has_picture);
void rk_typesetter_destroy(rk_typesetter *typesetter);

/// The text as it is shown: translated, and with the style's values. It lasts until the next call.
const char *rk_typesetter_wording(rk_typesetter *typesetter, const char *text, const rk_text_style *style);
/// Lays `text` out just as it is, or finds that done. The result, in ems, lasts until the next call.
const rk_text_layout *rk_typesetter_lay_out(rk_typesetter *typesetter, const char *text, const rk_text_style *style);
/// The same, in the style's units.
rk_vec2 rk_typesetter_measure(rk_typesetter *typesetter, const char *text, const rk_text_style *style);
/// Draws `text` just as it is. The atlas must have begun the frame.
void rk_typesetter_paint(rk_typesetter *typesetter, const char *text, const rk_text_style *style, rk_transform at,
                         rk_color color, rk_depth depth);

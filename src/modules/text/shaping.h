#pragma once
#include "base/memory.h"
#include "modules/text/fonts.h"
#include <retick/text.h>

// Turns UTF-8 into lines of placed glyphs. All lengths are in ems.

typedef struct rk_placed_glyph {
    const rk_face *face; ///< NULL if there is no font.
    uint32_t index;      ///< In the face. With none, 0 for a space.
    uint32_t offset;     ///< The byte of the text at which its cluster starts.
    rk_vec2 origin;      ///< On the baseline.
    float advance;
    bool is_right_to_left;
} rk_placed_glyph;

typedef struct rk_text_layout {
    rk_vec2 size;
    bool is_right_to_left; ///< Of its first paragraph.
    uint32_t count;
    rk_placed_glyph glyphs[]; ///< Line by line, from left to right.
} rk_text_layout;

typedef struct rk_shaping {
    const char *text;
    const rk_face *face;     ///< With none, every character is taken to be of one width.
    const rk_face *fallback; ///< For the characters that `face` lacks. May be NULL.
    float width;             ///< 0 never wraps.
    rk_align align;
} rk_shaping;

/// Memory that is used again. A zeroed one is ready.
typedef struct rk_shaper {
    struct hb_buffer_t *buffer;
    rk_arena scratch;
    RK_ARRAY(rk_placed_glyph) glyphs;
} rk_shaper;

/// How much of the spare width goes to the left of a line.
RK_INLINE float rk_align_share(rk_align align, bool is_right_to_left) {
    return align == RK_ALIGN_CENTER ? 0.5f : (float)((align == RK_ALIGN_END) != is_right_to_left);
}

/// Bytes that are not UTF-8 show as replacement characters. Release the result with `free`.
rk_text_layout *rk_shape_text(rk_shaper *shaper, const rk_shaping *shaping);
void rk_shaper_free(rk_shaper *shaper);

/// For one line: where a caret before the byte `offset` stands.
float rk_text_layout_caret(const rk_text_layout *layout, uint32_t offset);
/// For one line of `length` bytes: the offset whose caret is nearest to `x`.
uint32_t rk_text_layout_offset_at(const rk_text_layout *layout, uint32_t length, float x);

#include "modules/text/shaping.h"

#include "modules/text/characters.h"
#include <fribidi.h>
#include <hb.h>

#define ESTIMATED_ADVANCE 0.6f
#define ESTIMATED_ASCENT 1.0f
#define ESTIMATED_LINE_HEIGHT 1.25f

typedef struct character {
    uint32_t offset;
    const rk_face *face;
    hb_script_t script;
    float advance; ///< Of the whole cluster, on its first character.
    bool starts_cluster;
} character;

typedef struct span {
    uint32_t start, end;
} span;

typedef struct line {
    span glyphs;
    float width;
    bool is_right_to_left;
} line;

/// One text on its way. The arrays have an item for each character, and `lines` one more.
typedef struct setting {
    rk_shaper *shaper;
    const rk_shaping *shaping;
    uint32_t count;
    uint32_t *codes;
    character *characters;
    FriBidiLevel *levels;
    span *runs;
    line *lines;
    uint32_t line_count;
} setting;

static void decode(setting *text, size_t length) {
    const char *bytes = text->shaping->text;
    for (size_t at = 0; at < length;) {
        const uint32_t offset = (uint32_t)at;
        uint32_t code = rk_next_character(bytes, &at);
        if (code == '\r' && bytes[at] == '\n') {
            continue;
        }
        code = code == '\r' || code == 0x2028 || code == 0x2029 ? '\n' : code;
        text->codes[text->count] = code < ' ' && code != '\n' ? ' ' : code;
        text->characters[text->count++] = (character){offset};
    }
}

static bool has_glyph(const rk_face *face, uint32_t code) {
    hb_codepoint_t glyph = 0;
    return face != NULL && hb_font_get_nominal_glyph(face->shaper, code, &glyph);
}

/// Punctuation takes the script of what comes before it, and an accent its letter's font too.
static void choose_fonts(const setting *text, span paragraph) {
    const rk_shaping *shaping = text->shaping;
    hb_script_t script = HB_SCRIPT_COMMON;
    for (uint32_t i = paragraph.start; i < paragraph.end && shaping->face != NULL; i++) {
        character *own = &text->characters[i];
        const hb_script_t found = hb_unicode_script(hb_unicode_funcs_get_default(), text->codes[i]);
        const bool falls_back =
            !has_glyph(shaping->face, text->codes[i]) && has_glyph(shaping->fallback, text->codes[i]);
        own->face = falls_back ? shaping->fallback : shaping->face;
        if (found == HB_SCRIPT_INHERITED && i > paragraph.start && (!falls_back || own[-1].face == own->face)) {
            own->face = own[-1].face;
        }
        script = found == HB_SCRIPT_COMMON || found == HB_SCRIPT_INHERITED ? script : found;
        own->script = script;
    }
}

/// Returns whether the paragraph as a whole reads from the right.
static bool find_directions(const setting *text, span paragraph) {
    const FriBidiStrIndex count = (FriBidiStrIndex)(paragraph.end - paragraph.start);
    const uint32_t *codes = text->codes + paragraph.start;
    FriBidiCharType *types = RK_ARENA_NEW(&text->shaper->scratch, FriBidiCharType, (size_t)count + 1);
    FriBidiBracketType *brackets = RK_ARENA_NEW(&text->shaper->scratch, FriBidiBracketType, (size_t)count + 1);
    FriBidiParType direction = FRIBIDI_PAR_ON;
    fribidi_get_bidi_types(codes, count, types);
    fribidi_get_bracket_types(codes, count, types, brackets);
    return fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, text->levels + paragraph.start) !=
               0 &&
           direction == FRIBIDI_PAR_RTL;
}

/// Fills `runs` with the parts that can each be shaped at one go, in the order of reading, and returns their count.
static uint32_t find_runs(const setting *text, span part) {
    uint32_t count = 0;
    for (uint32_t i = part.start; i < part.end; i++) {
        const character *own = &text->characters[i];
        if (i == part.start || text->levels[i] != text->levels[i - 1] || own->face != own[-1].face ||
            own->script != own[-1].script) {
            text->runs[count++].start = i;
        }
        text->runs[count - 1].end = i + 1;
    }
    return count;
}

/// Rule L2 of Unicode's bidirectional algorithm: from the deepest level up, reverse each stretch at least that deep.
static void order_from_the_left(const setting *text, uint32_t count) {
    span *runs = text->runs;
    int32_t deepest = 0;
    for (uint32_t i = 0; i < count; i++) {
        deepest = rk_max_int(deepest, text->levels[runs[i].start]);
    }
    for (int32_t level = deepest; level > 0; level--) {
        for (uint32_t start = 0, end = 0; start < count; start = ++end) {
            while (end < count && text->levels[runs[end].start] >= level) {
                end++;
            }
            for (uint32_t i = 0; i < (end - start) / 2; i++) {
                const span swapped = runs[start + i];
                runs[start + i] = runs[end - 1 - i];
                runs[end - 1 - i] = swapped;
            }
        }
    }
}

/// Adds a run's glyphs, each with the number of its character as `offset`, and moves `pen` past them.
static void shape_run(const setting *text, span context, span run, rk_vec2 *pen) {
    rk_shaper *shaper = text->shaper;
    const rk_face *face = text->characters[run.start].face;
    const bool is_right_to_left = (text->levels[run.start] & 1) != 0;
    if (face == NULL) {
        for (uint32_t i = run.start; i < run.end; i++) {
            rk_array_push(&shaper->glyphs, (rk_placed_glyph){NULL, text->codes[i] != ' ', i, *pen, ESTIMATED_ADVANCE});
            pen->x += ESTIMATED_ADVANCE;
        }
        return;
    }
    shaper->buffer = shaper->buffer != NULL ? shaper->buffer : hb_buffer_create();
    hb_buffer_clear_contents(shaper->buffer);
    hb_buffer_add_codepoints(shaper->buffer, text->codes + context.start, (int)(context.end - context.start),
                             run.start - context.start, (int)(run.end - run.start));
    hb_buffer_set_direction(shaper->buffer, is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(shaper->buffer, text->characters[run.start].script);
    hb_shape(face->shaper, shaper->buffer, NULL, 0);
    unsigned count = 0;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(shaper->buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(shaper->buffer, NULL);
    for (unsigned i = 0; i < count; i++) {
        const rk_vec2 origin = {pen->x + (float)positions[i].x_offset * face->em_per_unit,
                                pen->y - (float)positions[i].y_offset * face->em_per_unit};
        const float advance = (float)positions[i].x_advance * face->em_per_unit;
        rk_array_push(&shaper->glyphs, (rk_placed_glyph){face, glyphs[i].codepoint, context.start + glyphs[i].cluster,
                                                         origin, advance, is_right_to_left});
        pen->x += advance;
    }
}

static float line_height_of(const rk_shaping *shaping) {
    return shaping->face != NULL ? shaping->face->line_height : ESTIMATED_LINE_HEIGHT;
}

/// Returns the part's width.
static float shape_part(const setting *text, span part) {
    const float ascent = text->shaping->face != NULL ? text->shaping->face->ascent : ESTIMATED_ASCENT;
    rk_vec2 pen = {0, ascent + (float)text->line_count * line_height_of(text->shaping)};
    const uint32_t count = find_runs(text, part);
    order_from_the_left(text, count);
    for (uint32_t i = 0; i < count; i++) {
        shape_run(text, part, text->runs[i], &pen);
    }
    return pen.x;
}

static void measure_clusters(const setting *text, span paragraph) {
    rk_shaper *shaper = text->shaper;
    const size_t first = shaper->glyphs.count;
    shape_part(text, paragraph);
    for (size_t i = first; i < shaper->glyphs.count; i++) {
        character *own = &text->characters[shaper->glyphs.items[i].offset];
        own->advance += shaper->glyphs.items[i].advance;
        own->starts_cluster = true;
    }
    shaper->glyphs.count = first;
}

/// Where the next line starts. A word that is wider than a line is split between its clusters.
static uint32_t find_break(const setting *text, span rest) {
    uint32_t last_chance = 0;
    float width = 0;
    for (uint32_t i = rest.start; i < rest.end; i++) {
        const bool may_split = i > rest.start && text->characters[i].starts_cluster;
        last_chance = may_split && rk_may_break_between(text->codes[i - 1], text->codes[i]) ? i : last_chance;
        width += text->characters[i].advance;
        if (may_split && width > text->shaping->width && !rk_is_space(text->codes[i])) {
            return last_chance != 0 ? last_chance : i;
        }
    }
    return rest.end;
}

static void set_paragraph(setting *text, span paragraph) {
    choose_fonts(text, paragraph);
    const bool is_right_to_left = find_directions(text, paragraph);
    const bool wraps = text->shaping->width > 0;
    if (wraps) {
        measure_clusters(text, paragraph);
    }
    span rest = paragraph;
    do {
        span part = {rest.start, wraps ? find_break(text, rest) : rest.end};
        rest.start = part.end;
        while (wraps && part.end > part.start && rk_is_space(text->codes[part.end - 1])) {
            part.end--;
        }
        const uint32_t first = (uint32_t)text->shaper->glyphs.count;
        const float width = shape_part(text, part);
        text->lines[text->line_count++] =
            (line){{first, (uint32_t)text->shaper->glyphs.count}, width, is_right_to_left};
    } while (rest.start < rest.end);
}

static rk_text_layout *align_lines(const setting *text) {
    const size_t count = text->shaper->glyphs.count;
    rk_text_layout *layout = rk_alloc(1, sizeof *layout + count * sizeof(rk_placed_glyph));
    layout->count = (uint32_t)count;
    layout->is_right_to_left = text->lines[0].is_right_to_left;
    layout->size.y = (float)text->line_count * line_height_of(text->shaping);
    for (uint32_t i = 0; i < text->line_count; i++) {
        layout->size.x = rk_max(layout->size.x, text->lines[i].width);
    }
    for (const line *own = text->lines; own < text->lines + text->line_count; own++) {
        const float shift = (layout->size.x - own->width) * rk_align_share(text->shaping->align, own->is_right_to_left);
        for (uint32_t i = own->glyphs.start; i < own->glyphs.end; i++) {
            layout->glyphs[i] = text->shaper->glyphs.items[i];
            layout->glyphs[i].origin.x += shift;
            layout->glyphs[i].offset = text->characters[layout->glyphs[i].offset].offset;
        }
    }
    return layout;
}

rk_text_layout *rk_shape_text(rk_shaper *shaper, const rk_shaping *shaping) {
    const size_t length = rk_string_fitting_(shaping->text, RK_MAX_TEXT_BYTES);
    rk_arena *scratch = &shaper->scratch;
    rk_arena_reset(scratch);
    shaper->glyphs.count = 0;
    setting text = {shaper,
                    shaping,
                    .codes = RK_ARENA_NEW(scratch, uint32_t, length + 1),
                    .characters = RK_ARENA_NEW(scratch, character, length + 1),
                    .levels = RK_ARENA_NEW(scratch, FriBidiLevel, length + 1),
                    .runs = RK_ARENA_NEW(scratch, span, length + 1),
                    .lines = RK_ARENA_NEW(scratch, line, length + 1)};
    decode(&text, length);
    for (uint32_t start = 0, end = 0; start <= text.count; start = ++end) {
        while (end < text.count && text.codes[end] != '\n') {
            end++;
        }
        set_paragraph(&text, (span){start, end});
    }
    return align_lines(&text);
}

void rk_shaper_free(rk_shaper *shaper) {
    hb_buffer_destroy(shaper->buffer);
    rk_arena_free(&shaper->scratch);
    rk_array_free(&shaper->glyphs);
}

float rk_text_layout_caret(const rk_text_layout *layout, uint32_t offset) {
    // It follows the cluster before it, on whichever side that is.
    const rk_placed_glyph *before = NULL;
    for (const rk_placed_glyph *glyph = layout->glyphs; glyph < layout->glyphs + layout->count; glyph++) {
        if (glyph->offset < offset && glyph->advance > 0 && (before == NULL || glyph->offset > before->offset)) {
            before = glyph;
        }
    }
    if (before == NULL) {
        return layout->is_right_to_left ? layout->size.x : 0;
    }
    return before->origin.x + (before->is_right_to_left ? 0 : before->advance);
}

uint32_t rk_text_layout_offset_at(const rk_text_layout *layout, uint32_t length, float x) {
    uint32_t best = length;
    float least = rk_abs(rk_text_layout_caret(layout, length) - x);
    for (const rk_placed_glyph *glyph = layout->glyphs; glyph < layout->glyphs + layout->count; glyph++) {
        const float distance = rk_abs(glyph->origin.x + (glyph->is_right_to_left ? glyph->advance : 0) - x);
        if (distance < least) {
            least = distance;
            best = glyph->offset;
        }
    }
    return best;
}

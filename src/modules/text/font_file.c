#include "modules/text/font_file.h"

#include "base/map.h"
#include "base/os/file.h"
#include "base/os/open_file.h"
#include "base/os/path.h"
#include "base/pack.h"
#include "modules/text/codes.h"
#include <ft2build.h>
#include <stdio.h>
#include FT_FREETYPE_H

enum { HEADER_BYTES = 12, RECORD_BYTES = 16, COLLECTION_HEADER_BYTES = 16 };
#define REMEDY "; restore the file, or export it again"

/// Big-endian, with zeros for whatever lies at or past `end`.
static uint32_t word_at(const rk_text *bytes, size_t at, size_t end) {
    uint32_t word = 0;
    for (size_t i = at; i < at + 4; i++) {
        word = word << 8 | (i < end ? (uint8_t)bytes->items[i] : 0u);
    }
    return word;
}

static bool has_tag(const rk_text *bytes, size_t at, const char *tag) {
    return at + 4 <= bytes->count && memcmp(bytes->items + at, tag, 4) == 0;
}

/// Other tables are often patched with no new checksum, and play no part in how text looks.
static const char *const summed_tables[] = {"glyf", "loca", "CFF ", "CFF2", "cmap", "hmtx",
                                            "hhea", "maxp", "GSUB", "GPOS", NULL};

static bool check_table(const rk_text *bytes, size_t record, rk_map *summed, rk_place place, rk_error *err) {
    char tag[5] = {0};
    for (size_t i = 0; i < 4; i++) {
        const char letter = bytes->items[record + i];
        tag[i] = letter >= ' ' && letter <= '~' ? letter : '?';
    }
    const uint32_t checksum = word_at(bytes, record + 4, bytes->count);
    const size_t start = word_at(bytes, record + 8, bytes->count);
    const size_t end = start + word_at(bytes, record + 12, bytes->count);
    if (end > bytes->count) {
        return rk_fail(err, RK_CODE_FONT_DAMAGED, place,
                       "the font is cut short: its table '%s' ends at byte %zu, but the file has %zu" REMEDY, tag, end,
                       bytes->count);
    }
    // Once for each name, or a file could have the same bytes summed thousands of times.
    const uint32_t name = word_at(bytes, record, bytes->count);
    if (checksum == 0 || !rk_is_among(tag, summed_tables) || rk_map_get(summed, name, NULL)) {
        return true;
    }
    rk_map_put(summed, name, 0);
    uint32_t sum = 0;
    for (size_t at = start; at < end; at += 4) {
        sum += word_at(bytes, at, end);
    }
    return sum == checksum ||
           rk_fail(err, RK_CODE_FONT_DAMAGED, place,
                   "the font is damaged: its table '%s', from byte %zu, does not match its checksum" REMEDY, tag,
                   start);
}

/// FreeType passes over tables that are cut off, and would then draw nothing without a word.
static bool check_tables(const rk_text *bytes, rk_place place, rk_error *err) {
    if (has_tag(bytes, 0, "wOFF") || has_tag(bytes, 0, "wOF2")) {
        return rk_fail(err, RK_CODE_FONT_UNSUPPORTED, place, "this is a web font; convert it to TrueType or OpenType");
    }
    const size_t start = has_tag(bytes, 0, "ttcf") ? word_at(bytes, COLLECTION_HEADER_BYTES - 4, bytes->count) : 0;
    const size_t end = start + HEADER_BYTES + (size_t)(word_at(bytes, start + 4, bytes->count) >> 16) * RECORD_BYTES;
    const bool is_font =
        has_tag(bytes, start, "\0\1\0\0") || has_tag(bytes, start, "OTTO") || has_tag(bytes, start, "true");
    if (!is_font && start + 4 <= bytes->count) {
        return rk_fail(err, RK_CODE_FONT_UNSUPPORTED, place,
                       "the file does not start as a TrueType or OpenType font does" REMEDY);
    }
    if (end > bytes->count) {
        return rk_fail(err, RK_CODE_FONT_DAMAGED, place,
                       "the font is cut short: its %zu bytes end inside the list of tables" REMEDY, bytes->count);
    }
    rk_map summed = {0};
    bool is_whole = true;
    for (size_t record = start + HEADER_BYTES; is_whole && record < end; record += RECORD_BYTES) {
        is_whole = check_table(bytes, record, &summed, place, err);
    }
    rk_map_free(&summed);
    return is_whole;
}

static bool check_face(const rk_text *bytes, rk_place place, rk_error *err) {
    FT_Library library = NULL;
    FT_Face face = NULL;
    FT_Error status = FT_Init_FreeType(&library);
    if (status == 0) {
        status = FT_New_Memory_Face(library, (const FT_Byte *)bytes->items, (FT_Long)bytes->count, 0, &face);
    }
    const bool has_outlines = status == 0 && FT_IS_SCALABLE(face) && face->units_per_EM > 0;
    FT_Done_FreeType(library);
    if (status != 0) {
        return rk_fail(err, RK_CODE_FONT_DAMAGED, place,
                       "the font is damaged: a table that it needs is missing or wrong (FreeType's error %d)" REMEDY,
                       status);
    }
    return has_outlines || rk_fail(err, RK_CODE_FONT_UNSUPPORTED, place, "the font has no outlines; use one that has");
}

/// Whatever cannot be measured is left for reading to report.
static bool check_size(const char *path, rk_error *err) {
    rk_open_file file;
    if (!rk_open_file_begin(&file, path)) {
        return true;
    }
    const unsigned long long size = file.size;
    rk_open_file_end(&file);
    return size <= RK_MAX_FONT_BYTES ||
           rk_fail(
               err, RK_CODE_FONT_TOO_LARGE, (rk_place){path},
               "the font has %llu bytes, and the limit is %d MiB; leave out the characters that the game does not use",
               size, RK_MAX_FONT_BYTES >> 20);
}

bool rk_font_file_read(const char *path, rk_text *bytes, rk_error *err) {
    return check_size(path, err) && rk_read_file(path, bytes, err) && check_tables(bytes, (rk_place){path}, err) &&
           check_face(bytes, (rk_place){path}, err);
}

const char *rk_default_font_path(rk_arena *arena, bool bold) {
    const char *installed = bold ? RETICK_DEFAULT_BOLD_FONT : RETICK_DEFAULT_FONT;
    const char *packed =
        rk_path_join(arena, rk_path_of_game_data(arena, RK_PACK_NAME "/" RK_PACKED_FONTS), rk_path_name(installed));
    return rk_path_kind_of(packed) == RK_PATH_FILE ? packed : installed;
}

static void *import_font(rk_import *import, void *user) {
    (void)user;
    rk_text *bytes = rk_import_alloc(import, 1, sizeof *bytes);
    rk_error err;
    if (!rk_font_file_read(import->file, bytes, &err)) {
        rk_array_free(bytes);
        rk_report_add(import->report, &err);
        return NULL;
    }
    return bytes;
}

static void destroy_font(void *value, void *user) {
    (void)user;
    rk_array_free((rk_text *)value);
}

const rk_importer rk_font_importer = {
    .name = "font",
    .extensions = (const char *const[]){".ttf", ".otf", ".ttc", NULL},
    .import = import_font,
    .destroy = destroy_font,
};

#include "assets/kinds.h"

#include "assets/catalog.h"
#include "base/text.h"

static const struct {
    const char *ending, *kind;
} kinds_by_ending[] = {
    {".png", "image"},      {".jpg", "image"},       {".jpeg", "image"},    {".tmx", "map"},   {".tmj", "map"},
    {".ldtk", "map"},       {".scene", "scene"},     {".prefab", "prefab"}, {".wav", "sound"}, {".ogg", "sound"},
    {".oga", "sound"},      {".opus", "sound"},      {".flac", "sound"},    {".mp3", "sound"}, {".sheet", "sheet"},
    {".aseprite", "sheet"}, {".ase", "sheet"},       {".frag", "shader"},   {".ttf", "font"},  {".otf", "font"},
    {".ttc", "font"},       {".strings", "strings"}, {".theme", "theme"},
};

/// Tiled also saves maps as .json. Among its files only maps have "layers" beside "tilesets" and an "orientation".
static bool is_tiled_map(const char *text) {
    return strstr(text, "\"orientation\"") && strstr(text, "\"layers\"") && strstr(text, "\"tilesets\"");
}

static const char *skip_space(const char *at) {
    return at + strspn(at, " \t\r\n");
}

/// Returns the closing quote of the string that opens at `at`, or the text's last character.
static const char *end_of_string(const char *at) {
    while (at[1] && *++at != '"') {
        at += *at == '\\' && at[1];
    }
    return at;
}

/// Returns where the top object's member "type" has its value, or "". A field further in may be called "type" too.
static const char *find_type(const char *text) {
    static const char key[] = "\"type\"";
    int64_t depth = 0;
    for (const char *at = text; *at; at++) {
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        if (*at != '"') {
            continue;
        }
        const bool is_key = depth == 1 && rk_starts_with(at, key);
        at = end_of_string(at);
        if (is_key && *skip_space(at + 1) == ':') {
            return skip_space(skip_space(at + 1) + 1);
        }
    }
    return "";
}

/// The name goes into generated code, so anything but a C name counts as none.
static const char *kind_of_data(rk_arena *arena, const char *text) {
    const char *value = find_type(text);
    if (value[0] != '"' || rk_ascii_is_digit(value[1])) {
        return NULL;
    }
    const size_t length = strspn(value + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_");
    const bool is_name = length > 0 && value[length + 1] == '"';
    return is_name ? rk_arena_format(arena, RK_DATA_KIND_PREFIX "%.*s", (int)length, value + 1) : NULL;
}

static const char *kind_by_ending(const char *name) {
    for (size_t i = 0; i < RK_COUNT(kinds_by_ending); i++) {
        if (rk_ends_with_ignoring_case(name, kinds_by_ending[i].ending)) {
            return kinds_by_ending[i].kind;
        }
    }
    return NULL;
}

bool rk_has_built_in_ending(const char *name) {
    return kind_by_ending(name) || rk_ends_with_ignoring_case(name, ".data");
}

const char *rk_kind_of_file(rk_arena *arena, const char *file) {
    if (kind_by_ending(file)) {
        return kind_by_ending(file);
    }
    const bool is_data = rk_ends_with_ignoring_case(file, ".data");
    const char *kind = NULL;
    rk_text text = {0};
    if ((is_data || rk_ends_with_ignoring_case(file, ".json")) && rk_read_text_file(file, &text, NULL)) {
        const char *string = rk_text_string(&text);
        kind = is_data ? kind_of_data(arena, string) : is_tiled_map(string) ? "map" : NULL;
    }
    rk_array_free(&text);
    return kind;
}

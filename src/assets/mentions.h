#pragma once
#include "base/memory.h"
#include "base/text.h"

// Finds where a file's text may name an asset. It goes by the look of the text rather than by types, and parses nothing
// whole, so it works on a damaged file and while the scripts do not build.

typedef enum rk_mention_form {
    RK_MENTION_NAME,     ///< A guid, or a path from the assets folder.
    RK_MENTION_RELATIVE, ///< A path from the file's own folder, as Tiled and LDtk write them.
    RK_MENTION_CLASS,    ///< An object's class, which may be a prefab.
    RK_MENTION_CONSTANT, ///< A script's ASSET_ name.
    RK_MENTION_LITERAL,  ///< A script's string. One with a "KEY=" at its start gives a second, for the rest of it.
} rk_mention_form;

typedef struct rk_mention {
    rk_mention_form form;
    char xml_quote;    ///< The quote that it stands in. 0 outside XML.
    size_t start, end; ///< Its bytes, without quotes.
    const char *text;  ///< With its escapes resolved.
    bool is_output;    ///< Where Tiled exports to, which the game does not need.
} rk_mention;

typedef RK_ARRAY(rk_mention) rk_mentions;

/// Whether the engine knows files with that ending to name others.
bool rk_may_mention(const char *path);
/// Appends them in the order of the text. A file of any other ending is taken for something like JSON, and one with a
/// NUL in it names nothing.
void rk_find_mentions(const char *path, const rk_text *text, rk_arena *arena, rk_mentions *found);
/// Appends `text` as it has to be written in the place of `mention`.
void rk_append_mention(rk_text *out, const rk_mention *mention, const char *text);

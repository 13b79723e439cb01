#pragma once
#include "base/json.h"

/// Reads a JSON file that is mostly one long list, an item at a time. A tree takes over ten times the memory of its
/// text, which a million entities could not afford.
typedef struct rk_json_stream {
    rk_json_document outline; ///< The file with that list empty.
    rk_json_document item;    ///< The current item.
    bool failed;

    rk_text source;
    const char *next, *end; ///< What is left of the list's contents.
    rk_place place;         ///< Of `next`.
} rk_json_stream;

/// The list is the member `list_key` of the file's top object. If there is no such list, there are no items and the
/// outline is the whole file. `text` stands in for the file unless it is NULL. `stream` needs no closing on failure.
bool rk_json_stream_open(rk_json_stream *stream, const char *path, const char *text, const char *list_key,
                         rk_error *err);
/// Moves `item` on. Returns false after the last, and at a syntax error, which sets `failed` and fills `err`.
bool rk_json_stream_next(rk_json_stream *stream, rk_error *err);
void rk_json_stream_close(rk_json_stream *stream);

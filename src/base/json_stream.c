// The text is only cut here, by counting brackets. jansson still checks every piece.
#include "base/json_stream.h"

#include "base/check.h"
#include "base/json_internal.h"
#include "base/os/file.h"
#include "base/unicode.h"

static const char *skip_space(const char *text) {
    return text + strspn(text, RK_JSON_SPACE);
}

static const char *skip_value(const char *text) {
    if (*text != '{' && *text != '[') {
        return *text == '"' ? rk_json_skip_string(text) : text + strcspn(text, RK_JSON_SPACE ",]}");
    }
    size_t depth = 0;
    do {
        if (*text == '"') {
            text = rk_json_skip_string(text);
        } else {
            depth += *text == '{' || *text == '[';
            depth -= *text == '}' || *text == ']';
            text++;
        }
    } while (depth > 0 && *text);
    return text;
}

static bool spells(const char *quoted, const char *end, const char *wanted) {
    json_t *string = json_loadb(quoted, (size_t)(end - quoted), JSON_DECODE_ANY, NULL);
    const bool same = json_is_string(string) && strcmp(json_string_value(string), wanted) == 0;
    json_decref(string);
    return same;
}

/// Returns the list's opening bracket, or NULL.
static const char *find_list(const char *text, const char *list_key) {
    const char *at = skip_space(text);
    for (char separator = '{'; *at == separator; separator = ',') {
        const char *key = skip_space(at + 1);
        const char *colon = skip_space(skip_value(key));
        if (*colon != ':') {
            return NULL;
        }
        const char *value = skip_space(colon + 1);
        if (*value == '[' && spells(key, colon, list_key)) {
            return value;
        }
        at = skip_space(skip_value(value));
    }
    return NULL;
}

/// A piece's error makes sense only in the whole text, so that is parsed for the message.
static bool explain_failure(rk_json_stream *stream, rk_error *err) {
    rk_json_document whole;
    const bool valid = rk_json_parse(&whole, stream->outline.path, stream->source.items, stream->source.count, err);
    RK_ASSERT(!valid);
    stream->failed = true;
    return false;
}

static void cut_outline(rk_json_stream *stream, const char *list_key) {
    const char *text = stream->source.items;
    const char *text_end = text + stream->source.count;
    const char *list = find_list(text, list_key);
    stream->next = list ? skip_space(list + 1) : text_end;
    stream->end = list ? skip_value(list) - 1 : text_end;
    if (stream->end <= stream->next || *stream->end != ']') {
        stream->next = stream->end = text_end;
    }
    rk_json_document *outline = &stream->outline;
    stream->place = rk_place_after((rk_place){outline->path, 1, 1}, text, (size_t)(stream->next - text));
    const rk_place resume = rk_place_after(stream->place, stream->next, (size_t)(stream->end - stream->next));
    rk_text_append_bytes(&outline->source, text, (size_t)(stream->next - text));
    outline->resume_offset = outline->source.count;
    outline->resume_line = resume.line;
    outline->resume_column = resume.column;
    rk_text_append_bytes(&outline->source, stream->end, (size_t)(text_end - stream->end));
}

bool rk_json_stream_open(rk_json_stream *stream, const char *path, const char *text, const char *list_key,
                         rk_error *err) {
    *stream = (rk_json_stream){0};
    if (text != NULL) {
        rk_text_append(&stream->source, text);
    } else if (!rk_read_text_file(path, &stream->source, err)) {
        return false;
    }
    stream->outline.path = rk_copy_string(path);
    cut_outline(stream, list_key);
    if (strlen(stream->source.items) < stream->source.count || !rk_json_build_tree(&stream->outline, NULL)) {
        explain_failure(stream, err);
        rk_json_stream_close(stream);
        return false;
    }
    return true;
}

/// The item only borrows its path and its source.
static void drop_item(rk_json_stream *stream) {
    rk_json_free_places(&stream->item);
    json_decref(stream->item.root);
    stream->item = (rk_json_document){0};
}

bool rk_json_stream_next(rk_json_stream *stream, rk_error *err) {
    drop_item(stream);
    const char *start = stream->next;
    if (stream->failed || start == stream->end) {
        return false;
    }
    const char *item_end = skip_value(start);
    const char *after = skip_space(item_end);
    stream->next = *after == ',' ? skip_space(after + 1) : after;
    stream->item = (rk_json_document){
        .path = stream->outline.path,
        .source = {.items = stream->source.items + (start - stream->source.items), .count = (size_t)(item_end - start)},
        .resume_line = stream->place.line,
        .resume_column = stream->place.column,
    };
    const bool well_separated = *after == ',' ? stream->next < stream->end : after == stream->end;
    if (!well_separated || !rk_json_build_tree(&stream->item, NULL)) {
        return explain_failure(stream, err);
    }
    stream->place = rk_place_after(stream->place, start, (size_t)(stream->next - start));
    return true;
}

void rk_json_stream_close(rk_json_stream *stream) {
    drop_item(stream);
    rk_json_free(&stream->outline);
    rk_array_free(&stream->source);
}

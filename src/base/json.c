#include "base/json_internal.h"

#include "base/memory.h"
#include "base/os/file.h"
#include "base/os/locale.h"

bool rk_json_build_tree(rk_json_document *document, json_error_t *problem) {
    const rk_locale found = rk_locale_enter();
    document->root =
        json_loadb(document->source.items, document->source.count, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, problem);
    rk_locale_leave(found);
    if (document->root) {
        rk_json_restore_negative_zeros(document);
    }
    return document->root != NULL;
}

static bool parse_source(rk_json_document *document, rk_error *err) {
    json_error_t problem = {0};
    // jansson takes a NUL after a number or a word for the end of it, and reads on.
    if (strlen(document->source.items) < document->source.count || !rk_json_build_tree(document, &problem)) {
        rk_json_explain(document, &problem, err);
        rk_json_free(document);
        return false;
    }
    return true;
}

bool rk_json_load(rk_json_document *document, const char *path, rk_error *err) {
    *document = (rk_json_document){.path = rk_copy_string(path)};
    if (!rk_read_text_file(path, &document->source, err)) {
        rk_json_free(document);
        return false;
    }
    return parse_source(document, err);
}

bool rk_json_parse(rk_json_document *document, const char *path, const char *text, size_t size, rk_error *err) {
    *document = (rk_json_document){.path = rk_copy_string(path)};
    rk_text_append_bytes(&document->source, text, size);
    return parse_source(document, err);
}

void rk_json_free(rk_json_document *document) {
    rk_json_free_places(document);
    json_decref(document->root);
    rk_array_free(&document->source);
    free(document->path);
    *document = (rk_json_document){0};
}

const char *rk_json_describe(const json_t *value) {
    if (!value) {
        return "nothing";
    }
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        return "an object";
    case JSON_ARRAY:
        return "a list";
    case JSON_STRING:
        return "a string";
    case JSON_INTEGER:
    case JSON_REAL:
        return "a number";
    case JSON_TRUE:
        return "true";
    case JSON_FALSE:
        return "false";
    default:
        return "null";
    }
}

bool rk_json_whole_number(const json_t *value, int64_t *number) {
    if (json_is_integer(value)) {
        *number = json_integer_value(value);
        return true;
    }
    // From 2^53 on, a double may not be the number that was written.
    const double real = json_real_value(value);
    if (!json_is_real(value) || real <= -0x1p53 || real >= 0x1p53 || (double)(int64_t)real != real) {
        return false;
    }
    *number = (int64_t)real;
    return true;
}

#include "assets/meta.h"

#include "assets/codes.h"
#include "base/json.h"
#include "base/os/file.h"
#include <float.h>
#include <inttypes.h>

#define HASH_DIGITS 16

static const char *string_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/// Finds the guid in text that is no longer JSON, such as a file with a merge's conflict marks.
static rk_guid salvage_guid(const char *text) {
    const char *key = strstr(text, "guid");
    for (const char *at = key; at && *at && *at != '\n'; at++) {
        const rk_guid guid = rk_guid_parse_start(at + 1);
        if (!rk_guid_is_zero(guid) && strchr("\"' :", *at)) {
            return guid;
        }
    }
    return (rk_guid){0};
}

rk_meta rk_meta_of_json(rk_arena *arena, const json_t *object) {
    const char *hash = string_at(object, "hash");
    return (rk_meta){rk_guid_parse(string_at(object, "guid")),
                     strlen(hash) == HASH_DIGITS ? strtoull(hash, NULL, 16) : 0,
                     rk_arena_string(arena, string_at(object, "path"))};
}

static bool read_members(rk_meta *meta, rk_arena *arena, rk_json_document *document, rk_error *err) {
    const json_t *root = document->root;
    *meta = rk_meta_of_json(arena, root);
    const json_t *format = json_object_get(root, "format");
    int64_t number = 1;
    if (format && (!rk_json_whole_number(format, &number) || number < 1)) {
        return rk_fail(err, RK_CODE_META_BROKEN, rk_json_member_place(document, root, "format"),
                       "'format' is not a format's number; " RK_META_REMEDY);
    }
    if (number > RK_META_FORMAT) {
        return rk_fail(err, RK_CODE_META_TOO_NEW, rk_json_member_place(document, root, "format"),
                       "this meta has format %" PRId64 ", but Retick " RK_VERSION
                       " knows only up to %d, and leaves it alone; use a newer Retick",
                       number, RK_META_FORMAT);
    }
    return !rk_guid_is_zero(meta->guid) ||
           rk_fail(err, RK_CODE_META_BROKEN, rk_json_member_place(document, root, "guid"),
                   "this meta has no guid of %d hexadecimal digits; " RK_META_REMEDY, RK_GUID_DIGITS);
}

bool rk_meta_read(rk_meta *meta, rk_arena *arena, const char *file, rk_error *err) {
    *meta = (rk_meta){.path = ""};
    rk_json_document document;
    rk_error cause;
    if (rk_json_load(&document, file, &cause)) {
        const bool is_good = read_members(meta, arena, &document, err);
        rk_json_free(&document);
        return is_good;
    }
    rk_text text = {0};
    const bool is_readable = rk_read_text_file(file, &text, NULL) || rk_read_file(file, &text, err);
    meta->guid = salvage_guid(is_readable ? rk_text_string(&text) : "");
    rk_array_free(&text);
    return is_readable && rk_fail(err, RK_CODE_META_BROKEN, (rk_place){file, cause.line, cause.column},
                                  "this meta is not valid JSON; " RK_META_REMEDY);
}

/// With the fewest digits that read back the same, so that 0.1 stays 0.1. Release the result with `free`.
static char *format_value(const json_t *value) {
    for (size_t digits = DBL_DIG;; digits++) {
        char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits));
        json_t *again = json_loads(text, JSON_DECODE_ANY, NULL);
        const bool is_exact = json_equal(again, value);
        json_decref(again);
        if (is_exact || digits == DBL_DECIMAL_DIG) {
            return text;
        }
        free(text);
    }
}

static void append_unknown_members(rk_text *text, json_t *root) {
    json_object_del(root, "format");
    json_object_del(root, "guid");
    json_object_del(root, "path");
    json_object_del(root, "hash");
    for (void *at = json_object_iter(root); at; at = json_object_iter_next(root, at)) {
        char *value = format_value(json_object_iter_value(at));
        rk_text_append(text, ",\n  ");
        rk_text_append_json_string(text, json_object_iter_key(at));
        rk_text_printf(text, ": %s", value);
        free(value);
    }
}

const char *rk_meta_path(const char *path) {
    json_t *string = json_string(path);
    const bool is_text = string != NULL;
    json_decref(string);
    return is_text ? path : "";
}

void rk_meta_append_members(rk_text *text, const rk_meta *meta, const char *gap) {
    rk_text_printf(text, "\"guid\": \"%s\",%s\"path\": ", rk_guid_format(meta->guid).text, gap);
    rk_text_append_json_string(text, rk_meta_path(meta->path));
    rk_text_printf(text, ",%s\"hash\": \"%016" PRIx64 "\"", gap, meta->hash);
}

bool rk_meta_write(const rk_meta *meta, const char *file, const char *old_file, rk_error *err) {
    rk_text text = {0};
    rk_text_printf(&text, "{\n  \"format\": %d,\n  ", RK_META_FORMAT);
    rk_meta_append_members(&text, meta, "\n  ");
    rk_json_document old;
    rk_error ignored;
    if (rk_json_load(&old, old_file, &ignored)) {
        append_unknown_members(&text, old.root);
        rk_json_free(&old);
    }
    rk_text_append(&text, "\n}\n");
    const bool is_written = rk_write_file(file, text.items, text.count, err);
    rk_array_free(&text);
    return is_written;
}

bool rk_meta_outranks(const rk_meta *meta, const char *path, const rk_meta *other, const char *other_path) {
    const bool is_at_home = strcmp(meta->path, path) == 0;
    if (is_at_home != (strcmp(other->path, other_path) == 0)) {
        return is_at_home;
    }
    // File times would differ between machines. A copy's name is usually the longer.
    return strlen(path) != strlen(other_path) ? strlen(path) < strlen(other_path) : strcmp(path, other_path) < 0;
}

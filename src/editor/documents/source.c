// Finds where each value of a tree stands in its text.
#include "editor/documents/source.h"

#include "base/json_internal.h"
#include "editor/documents/entity_keys.h"

typedef struct scanner {
    rk_source *source;
    uint32_t at, line_start;
    RK_ARRAY(rk_source_part) open_parts; ///< Of the groups that it is inside.
} scanner;

static void skip_space(scanner *scan) {
    const char *text = scan->source->text.items;
    for (; text[scan->at] != '\0' && strchr(RK_JSON_SPACE, text[scan->at]) != NULL; scan->at++) {
        scan->line_start = text[scan->at] == '\n' ? scan->at + 1 : scan->line_start;
    }
}

static void skip_scalar(scanner *scan) {
    const char *start = scan->source->text.items + scan->at;
    scan->at +=
        (uint32_t)(*start == '"' ? (size_t)(rk_json_skip_string(start) - start) : strcspn(start, ",]}" RK_JSON_SPACE));
}

static void scan_value(scanner *scan, json_t *value);

/// From the bracket or comma before it, up to the one after it.
static void scan_part(scanner *scan, const char *key, json_t *value) {
    rk_source_part part = {key, value, .lead = ++scan->at};
    skip_space(scan);
    part.start = scan->at;
    if (key != NULL) {
        skip_scalar(scan);
        skip_space(scan);
        scan->at++;
        skip_space(scan);
    }
    part.value_start = scan->at;
    scan_value(scan, value);
    part.end = scan->at;
    skip_space(scan);
    rk_array_push(&scan->open_parts, part);
}

static void scan_group(scanner *scan, json_t *value) {
    rk_source *source = scan->source;
    rk_source_group group = {value, scan->at, .line_start = scan->line_start};
    const size_t outer_count = scan->open_parts.count;
    for (size_t i = 0; i < json_array_size(value); i++) {
        scan_part(scan, NULL, json_array_get(value, i));
    }
    // An object keeps the order of its text. A member that the text lacks can only be the key, which comes last.
    for (void *at = json_object_iter(value); at != NULL && source->text.items[scan->at] != '}';
         at = json_object_iter_next(value, at)) {
        const char *rest = source->text.items + scan->at + 1;
        if (rest[strspn(rest, RK_JSON_SPACE)] == '"') {
            scan_part(scan, json_object_iter_key(at), json_object_iter_value(at));
        }
    }
    if (scan->open_parts.count == outer_count) {
        scan->at++;
        skip_space(scan);
    }
    group.end = ++scan->at;
    group.first_part = (uint32_t)source->parts.count;
    group.part_count = (uint32_t)(scan->open_parts.count - outer_count);
    for (size_t i = outer_count; i < scan->open_parts.count; i++) {
        rk_array_push(&source->parts, scan->open_parts.items[i]);
    }
    scan->open_parts.count = outer_count;

    rk_map_put(&source->by_address, (uintptr_t)value, source->groups.count);
    if (rk_entity_key(value) != 0) {
        rk_map_put(&source->by_entity_key, rk_entity_key(value), source->groups.count);
    }
    rk_array_push(&source->groups, group);
}

static void scan_value(scanner *scan, json_t *value) {
    if (json_is_object(value) || json_is_array(value)) {
        scan_group(scan, value);
    } else {
        skip_scalar(scan);
    }
}

void rk_source_init(rk_source *source, rk_text text, json_t *root) {
    *source = (rk_source){text, json_incref(root)};
    scanner scan = {source};
    skip_space(&scan);
    scan_value(&scan, root);
    rk_array_free(&scan.open_parts);
}

void rk_source_free(rk_source *source) {
    rk_array_free(&source->text);
    json_decref(source->root);
    rk_array_free(&source->groups);
    rk_array_free(&source->parts);
    rk_map_free(&source->by_address);
    rk_map_free(&source->by_entity_key);
    *source = (rk_source){0};
}

#include "modules/text/string_table.h"

#include "assets/manager.h"
#include "base/hash.h"
#include "modules/text/codes.h"
#include "runtime/node.h"
#include <retick/text.h>

struct rk_string_table {
    rk_map index_by_key;
    const char **texts;
};

static const rk_node_codes codes = {RK_CODE_STRINGS_FORMAT, RK_CODE_STRINGS_VALUE, RK_CODE_STRINGS_VALUE,
                                    RK_CODE_STRINGS_UNKNOWN_KEY};

static void read_strings(rk_string_table *table, rk_import *import, const rk_node *object) {
    table->texts = rk_import_alloc(import, json_object_size(object->value) + 1, sizeof *table->texts);
    size_t count = 0;
    for (rk_node member = {0}; rk_node_is_object(object) && rk_node_next_member(object, &member);) {
        const char *text = NULL;
        if (!rk_node_is_given(&member) || !rk_node_read_string(&member, &text)) {
            continue;
        }
        if (strlen(text) > RK_MAX_TEXT_BYTES) {
            rk_node_refuse(&member, "a text of at most 65536 bytes");
            continue;
        }
        rk_map_put(&table->index_by_key, rk_hash_name(member.key), count);
        table->texts[count++] = rk_arena_string(rk_import_arena(import), text);
    }
}

static void destroy_table(void *value, void *user) {
    (void)user;
    rk_map_free(&((rk_string_table *)value)->index_by_key);
}

static void *import_table(rk_import *import, void *user) {
    rk_json_document document;
    rk_error err;
    if (!rk_json_load(&document, import->file, &err)) {
        rk_report_add(import->report, &err);
        return NULL;
    }
    const rk_node_reader reader = {&document, import->report, &codes, "the string table"};
    const rk_node root = rk_node_root(&reader);
    rk_string_table *table = rk_import_alloc(import, 1, sizeof *table);
    if (rk_node_check_format(&root, RK_STRINGS_FORMAT)) {
        rk_node_check_keys(&root, (const char *const[]){"format", "strings", NULL});
        const rk_node strings = rk_node_member(&root, "strings");
        read_strings(table, import, &strings);
    }
    rk_json_free(&document);
    if (import->report->error_count != 0) {
        destroy_table(table, user);
        return NULL;
    }
    return table;
}

const rk_importer rk_strings_importer = {
    .name = "strings",
    .extensions = (const char *const[]){".strings", NULL},
    .import = import_table,
    .destroy = destroy_table,
};

const char *rk_string_table_find(const rk_string_table *table, const char *key) {
    uint64_t index = 0;
    return table != NULL && rk_map_get(&table->index_by_key, rk_hash_name(key), &index) ? table->texts[index] : key;
}

void rk_fill_in_values(rk_text *out, const char *pattern, const char *const *values) {
    size_t count = 0;
    while (values[count] != NULL) {
        count++;
    }
    out->count = 0;
    rk_text_append(out, "");
    for (const char *at = pattern; *at != '\0' && out->count <= RK_MAX_TEXT_BYTES; at++) {
        if (at[0] == '{' && rk_ascii_is_digit(at[1]) && at[2] == '}' && (size_t)(at[1] - '0') < count) {
            rk_text_append(out, values[at[1] - '0']);
            at += 2;
        } else {
            rk_text_append_bytes(out, at, 1);
        }
    }
}

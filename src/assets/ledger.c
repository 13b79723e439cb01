#include "assets/ledger.h"

#include "base/json.h"
#include "base/os/file.h"
#include "base/os/path.h"

#define LEDGER_FILE "guids.json"

void rk_ledger_read(rk_ledger *ledger, rk_arena *arena, const char *cache_folder) {
    rk_json_document document;
    rk_error ignored;
    if (!rk_json_load(&document, rk_path_join(arena, cache_folder, LEDGER_FILE), &ignored)) {
        return;
    }
    const json_t *records = json_object_get(document.root, "metas");
    for (size_t i = 0; i < json_array_size(records); i++) {
        const rk_meta record = rk_meta_of_json(arena, json_array_get(records, i));
        if (!rk_guid_is_zero(record.guid)) {
            rk_array_push(ledger, record);
        }
    }
    rk_json_free(&document);
}

bool rk_ledger_write(const rk_ledger *ledger, const char *cache_folder, rk_error *err) {
    rk_text text = {0};
    rk_text_printf(&text, "{\"format\": %d, \"metas\": [", RK_META_FORMAT);
    for (size_t i = 0; i < ledger->count; i++) {
        rk_text_append(&text, i > 0 ? ",\n{" : "\n{");
        rk_meta_append_members(&text, &ledger->items[i], " ");
        rk_text_append(&text, "}");
    }
    rk_text_append(&text, "\n]}\n");
    rk_arena arena = {0};
    const bool is_written = rk_make_folder(cache_folder, err) &&
                            rk_write_file(rk_path_join(&arena, cache_folder, LEDGER_FILE), text.items, text.count, err);
    rk_arena_free(&arena);
    rk_array_free(&text);
    return is_written;
}

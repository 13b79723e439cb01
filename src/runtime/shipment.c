#include "runtime/shipment.h"

#include "base/bytes.h"
#include "base/os/path.h"
#include "base/pack.h"

static void write_plugin(const rk_shipped_plugin *shipped, rk_text *bytes) {
    const rk_loaded_plugin *plugin = &shipped->plugin;
    uint32_t count = 0;
    while (plugin->dependencies[count] != NULL) {
        count++;
    }
    rk_put_string(bytes, plugin->id);
    rk_put_string(bytes, plugin->version);
    rk_put_string(bytes, shipped->library);
    rk_put_uint(bytes, plugin->source_hash, sizeof(uint64_t));
    rk_put_uint(bytes, count, sizeof count);
    for (uint32_t i = 0; i < count; i++) {
        rk_put_string(bytes, plugin->dependencies[i]);
    }
}

void rk_shipment_write(const rk_shipment *shipment, rk_text *bytes) {
    rk_put_string(bytes, RK_VERSION);
    rk_put_string(bytes, shipment->name);
    rk_put_uint(bytes, shipment->is_server, sizeof(uint8_t));
    rk_put_uint(bytes, shipment->source_hash, sizeof(uint64_t));
    rk_put_uint(bytes, shipment->left_out_hash, sizeof(uint64_t));
    rk_put_string(bytes, shipment->scripts);
    rk_put_uint(bytes, shipment->plugin_count, sizeof(uint32_t));
    for (uint32_t i = 0; i < shipment->plugin_count; i++) {
        write_plugin(&shipment->plugins[i], bytes);
    }
}

static void read_plugin(rk_shipped_plugin *shipped, rk_reader *reader, rk_arena *arena) {
    rk_loaded_plugin *plugin = &shipped->plugin;
    plugin->id = rk_take_string(reader, arena);
    plugin->version = rk_take_string(reader, arena);
    plugin->file = rk_arena_format(arena, "plugins/%s/plugin.json", plugin->id);
    shipped->library = rk_take_string(reader, arena);
    plugin->source_hash = rk_take_uint(reader, sizeof(uint64_t));
    const uint32_t count = rk_take_count(reader, sizeof(uint32_t));
    const char **dependencies = RK_ARENA_NEW(arena, const char *, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        dependencies[i] = rk_take_string(reader, arena);
    }
    plugin->dependencies = dependencies;
}

static bool decode(rk_shipment *shipment, rk_reader *reader, rk_arena *arena) {
    rk_reader_expect(reader, strcmp(rk_take_string(reader, arena), RK_VERSION) == 0);
    shipment->name = rk_take_string(reader, arena);
    shipment->is_server = rk_take_uint(reader, sizeof(uint8_t)) != 0;
    shipment->source_hash = rk_take_uint(reader, sizeof(uint64_t));
    shipment->left_out_hash = rk_take_uint(reader, sizeof(uint64_t));
    shipment->scripts = rk_take_string(reader, arena);
    shipment->plugin_count = rk_take_count(reader, sizeof(uint64_t));
    shipment->plugins = RK_ARENA_NEW(arena, rk_shipped_plugin, shipment->plugin_count);
    for (uint32_t i = 0; i < shipment->plugin_count; i++) {
        read_plugin(&shipment->plugins[i], reader, arena);
    }
    return rk_reader_expect(reader, reader->left == 0);
}

bool rk_shipment_read(rk_shipment *shipment, rk_arena *arena, const char *project_folder, rk_error *err) {
    const char *path = rk_path_join(arena, project_folder, RK_SHIPMENT_FILE);
    rk_text bytes = {0};
    const bool is_read = rk_read_file(path, &bytes, err) &&
                         (decode(shipment, &(rk_reader){(const uint8_t *)bytes.items, bytes.count}, arena) ||
                          rk_fail_as_damaged_pack(path, err));
    rk_array_free(&bytes);
    return is_read;
}

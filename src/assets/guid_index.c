#include "assets/guid_index.h"

#include "base/bytes.h"
#include "base/os/path.h"
#include "base/pack.h"

void rk_guid_index_append(rk_text *index, const rk_catalog *catalog, const rk_asset *asset) {
    if (rk_catalog_find_guid(catalog, asset->meta.guid) == asset) {
        rk_put_uint(index, asset->meta.guid.high, sizeof(uint64_t));
        rk_put_uint(index, asset->meta.guid.low, sizeof(uint64_t));
        rk_put_uint(index, asset->id, sizeof(uint64_t));
    }
}

static bool decode(rk_catalog *catalog, rk_reader *reader) {
    while (reader->left > 0) {
        rk_guid guid;
        guid.high = rk_take_uint(reader, sizeof(uint64_t));
        guid.low = rk_take_uint(reader, sizeof(uint64_t));
        uint64_t index = 0;
        if (!rk_reader_expect(reader,
                              rk_map_get(&catalog->index_by_id, rk_take_uint(reader, sizeof(uint64_t)), &index))) {
            return false;
        }
        catalog->assets.items[index].meta.guid = guid;
        rk_map_put(&catalog->index_by_guid, rk_guid_key(guid), index);
    }
    return true;
}

bool rk_guid_index_read(rk_catalog *catalog, rk_error *err) {
    const char *path = rk_path_join(&catalog->arena, catalog->folder, RK_GUID_INDEX_FILE);
    rk_text bytes = {0};
    const bool is_read =
        rk_path_kind_of(path) == RK_PATH_MISSING ||
        (rk_read_file(path, &bytes, err) && (decode(catalog, &(rk_reader){(const uint8_t *)bytes.items, bytes.count}) ||
                                             rk_fail_as_damaged_pack(path, err)));
    rk_array_free(&bytes);
    return is_read;
}

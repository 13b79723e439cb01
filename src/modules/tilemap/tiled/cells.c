#include "modules/tilemap/tiled/reader.h"

#include "base/unicode.h"
#include "modules/tilemap/tiled/packing.h"
#include <inttypes.h>

#define SPACE " \t\r\n"

/// Takes the tile ids of a layer, or of one of its chunks, row by row.
typedef struct cell_writer {
    rk_tiled_reader *reader;
    rk_map_layer *layer;
    rk_tiled_node holder; ///< The element that holds the ids, or the object that has them in "data".
    int32_t left, top, width, height;
    int64_t count;
    rk_place place; ///< Of the id that is being read, or of all the data where that has no meaning.
    uint32_t last_gid, last_brush;
} cell_writer;

static int64_t wanted_count(const cell_writer *writer) {
    return (int64_t)writer->width * writer->height;
}

static bool find_brush(cell_writer *writer, uint32_t gid) {
    rk_tiled_reader *reader = writer->reader;
    if (reader->keeps_gids) {
        writer->last_gid = writer->last_brush = gid;
        return true;
    }
    if (!rk_tiled_find_brush(reader, &reader->gids, gid, &writer->last_brush)) {
        return rk_tiled_refuse_gid(reader, gid, writer->place);
    }
    rk_map_brush *brush = &reader->model->brushes.items[writer->last_brush];
    if (brush->place.file == NULL) {
        brush->place = writer->place;
    }
    writer->last_gid = gid;
    return true;
}

/// Ids beyond the last cell are only counted, for the message.
static bool write_cell(cell_writer *writer, uint32_t gid) {
    const int64_t index = writer->count++;
    if (index >= wanted_count(writer)) {
        return true;
    }
    if (gid != writer->last_gid && !find_brush(writer, gid)) {
        return false;
    }
    if (writer->last_brush != 0) {
        rk_layer_set_cell(writer->reader->model, writer->layer, writer->left + (int32_t)(index % writer->width),
                          writer->top + (int32_t)(index / writer->width), writer->last_brush);
    }
    return true;
}

static void refuse_length(const cell_writer *writer, const char *amount, int64_t count) {
    rk_tiled_fail(&writer->reader->status, RK_CODE_MAP_DATA_LENGTH, rk_tiled_place(writer->holder, "data"),
                  "the data of layer \"%s\" holds %s%" PRId64 " tile ids, but %d by %d cells need %" PRId64
                  "; correct the data or the size",
                  writer->layer->name, amount, count, writer->width, writer->height, wanted_count(writer));
}

static void refuse_id(const cell_writer *writer, const char *found) {
    rk_tiled_fail(&writer->reader->status, RK_CODE_MAP_BAD_DATA, writer->place,
                  "the data of layer \"%s\" holds %s where a tile id belongs; write a whole number from 0 to %u",
                  writer->layer->name, found, UINT32_MAX);
}

static void read_elements(cell_writer *writer) {
    for (rk_tiled_nodes tiles = rk_tiled_children(writer->holder, "tile", NULL); rk_tiled_next(&tiles);) {
        writer->place = rk_tiled_place(tiles.node, NULL);
        write_cell(writer, (uint32_t)rk_tiled_int(tiles.node, "gid", 0, UINT32_MAX, 0));
    }
}

static void read_list(cell_writer *writer, const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        int64_t gid = 0;
        const bool is_id = rk_json_whole_number(item, &gid) && gid >= 0 && gid <= UINT32_MAX;
        if (!is_id || gid != writer->last_gid) {
            writer->place = rk_json_item_place(&writer->holder.file->json, list, i);
            writer->place.file = writer->holder.file->path;
        }
        if (!is_id) {
            refuse_id(writer, json_is_number(item) ? "another kind of number" : rk_json_describe(item));
            return;
        }
        if (!write_cell(writer, (uint32_t)gid)) {
            return;
        }
    }
}

static void read_csv(cell_writer *writer) {
    const char *counted_to = writer->holder.element->text;
    writer->place = writer->holder.element->text_place;
    for (const char *at = counted_to + strspn(counted_to, SPACE); *at != '\0'; at += strspn(at, SPACE)) {
        writer->place = rk_place_after(writer->place, counted_to, (size_t)(at - counted_to));
        counted_to = at;
        uint64_t gid = 0;
        for (; *at >= '0' && *at <= '9' && gid <= UINT32_MAX; at++) {
            gid = gid * 10 + (uint64_t)(*at - '0');
        }
        // A line may end without its comma, as it does when rows are pasted from a spreadsheet.
        const char *end = at + strspn(at, " \t\r");
        if (at == counted_to || gid > UINT32_MAX || (*end != ',' && *end != '\n' && *end != '\0')) {
            const size_t length = strcspn(counted_to, ",\n");
            refuse_id(writer, rk_arena_format(writer->reader->status.arena, "\"%.*s\"",
                                              (int)(length < 40 ? length : 40), counted_to));
            return;
        }
        if (!write_cell(writer, (uint32_t)gid)) {
            return;
        }
        at += strspn(at, SPACE);
        at += *at == ',';
    }
}

static void read_bytes(cell_writer *writer, const rk_text *bytes) {
    const uint8_t *id = (const uint8_t *)bytes->items;
    for (size_t i = 0; i < bytes->count / 4; i++, id += 4) {
        if (!write_cell(writer, id[0] | (uint32_t)id[1] << 8 | (uint32_t)id[2] << 16 | (uint32_t)id[3] << 24)) {
            return;
        }
    }
}

static void read_base64(cell_writer *writer, const char *text, rk_compression compression) {
    rk_tiled_status *status = &writer->reader->status;
    const size_t wanted_size = (size_t)wanted_count(writer) * 4;
    rk_text bytes = {0};
    const char *wrong = rk_base64_decode(text, &bytes);
    const char *problem = wrong == NULL ? rk_decompress(compression, &bytes, wanted_size) : NULL;
    if (wrong != NULL) {
        const rk_xml_element *element = writer->holder.element;
        const rk_place place =
            element != NULL ? rk_place_after(element->text_place, text, (size_t)(wrong - text)) : writer->place;
        rk_tiled_fail(status, RK_CODE_MAP_BAD_DATA, place,
                      "the data of layer \"%s\" is not base64; restore the file, or correct its \"encoding\"",
                      writer->layer->name);
    } else if (problem != NULL) {
        rk_tiled_fail(status, RK_CODE_MAP_BAD_DATA, writer->place,
                      "the data of layer \"%s\" does not unpack (%s); restore the file, or correct its \"compression\"",
                      writer->layer->name, problem);
    } else if (bytes.count > wanted_size) {
        refuse_length(writer, "more than ", wanted_count(writer));
    } else if (bytes.count < wanted_size) {
        refuse_length(writer, "", (int64_t)bytes.count / 4);
    } else {
        read_bytes(writer, &bytes);
    }
    rk_array_free(&bytes);
}

/// `format` has the "encoding" and the "compression".
static void read_ids(cell_writer *writer, rk_tiled_node format) {
    const bool is_base64 = rk_tiled_choice(format, "encoding", RK_STRINGS("csv", "base64")) == 1;
    const rk_compression compression =
        (rk_compression)rk_tiled_choice(format, "compression", RK_STRINGS("", "zlib", "gzip", "zstd"));
    const rk_xml_element *element = writer->holder.element;
    const json_t *data = json_object_get(writer->holder.object, "data");
    if (writer->reader->status.failed) {
        return;
    }
    if (element != NULL && !rk_tiled_has(format, "encoding")) {
        read_elements(writer);
    } else if (element != NULL && !is_base64) {
        read_csv(writer);
    } else if (element != NULL) {
        read_base64(writer, element->text, compression);
    } else if (json_is_array(data)) {
        read_list(writer, data);
    } else if (json_is_string(data) && is_base64) {
        read_base64(writer, json_string_value(data), compression);
    } else if (rk_tiled_require(writer->holder, "data", "the tile layer")) {
        rk_tiled_refuse(writer->holder, "data", "a list of tile ids, or a string with the \"encoding\" \"base64\"");
    }
    if (writer->count != wanted_count(writer)) {
        refuse_length(writer, "", writer->count);
    }
}

/// Counts whole blocks, which is what the cells can come to take.
static bool reserve_cells(const cell_writer *writer, rk_tiled_node extent) {
    const rk_cell_range blocks = rk_cell_range_in_blocks(
        (rk_cell_range){writer->left, writer->top, writer->left + writer->width, writer->top + writer->height});
    writer->reader->cell_count += (int64_t)(blocks.right - blocks.left) * (blocks.bottom - blocks.top);
    return writer->reader->cell_count <= RK_MAP_MAX_CELLS ||
           rk_tiled_fail(&writer->reader->status, RK_CODE_MAP_LIMIT, rk_tiled_place(extent, "width"),
                         "with these %d by %d the map's layers hold more than %d cells; split the map, or shrink it",
                         writer->width, writer->height, RK_MAP_MAX_CELLS);
}

static int32_t read_coordinate(rk_tiled_node node, const char *key) {
    return (int32_t)rk_tiled_int(node, key, -RK_MAP_MAX_COORDINATE, RK_MAP_MAX_COORDINATE, 0);
}

/// `extent` is the layer or the chunk, and `writer` holds what to assume where that gives no size.
static void read_rectangle(cell_writer writer, rk_tiled_node extent, rk_tiled_node format) {
    writer.left += read_coordinate(extent, "x");
    writer.top += read_coordinate(extent, "y");
    writer.width = (int32_t)rk_tiled_int(extent, "width", 0, RK_MAP_MAX_COORDINATE, writer.width);
    writer.height = (int32_t)rk_tiled_int(extent, "height", 0, RK_MAP_MAX_COORDINATE, writer.height);
    writer.place = rk_tiled_place(writer.holder, "data");
    if (reserve_cells(&writer, extent)) {
        read_ids(&writer, format);
    }
}

static bool holds_no_ids(rk_tiled_node data) {
    if (data.element == NULL) {
        return !rk_tiled_has(data, "data");
    }
    return data.element->first_child == NULL && data.element->text[strspn(data.element->text, SPACE)] == '\0';
}

void rk_tiled_read_cells(rk_tiled_reader *reader, rk_tiled_node node, rk_map_layer *layer) {
    const rk_tiled_node data = node.element != NULL ? rk_tiled_child(node, "data") : node;
    rk_tiled_nodes chunks = rk_tiled_children(data, "chunk", "chunks");
    cell_writer writer = {.reader = reader, .layer = layer, .holder = data};
    if (chunks.count > 0 || (reader->model->infinite && holds_no_ids(data))) {
        writer.left = read_coordinate(node, "x");
        writer.top = read_coordinate(node, "y");
        while (rk_tiled_next(&chunks) && rk_tiled_require(chunks.node, "width", "the chunk") &&
               rk_tiled_require(chunks.node, "height", "the chunk")) {
            writer.holder = chunks.node;
            read_rectangle(writer, chunks.node, data);
        }
    } else if (rk_tiled_exists(data)) {
        writer.width = reader->model->width;
        writer.height = reader->model->height;
        read_rectangle(writer, node, data);
    } else {
        rk_tiled_fail(&reader->status, RK_CODE_MAP_MISSING_VALUE, layer->place, "layer \"%s\" has no <data>; add it",
                      layer->name);
    }
}

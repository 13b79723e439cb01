#include "modules/tilemap/tree/schema.h"

#include "base/json_writing.h"

/// An object or a list that is being written.
typedef struct group {
    json_t *root;
    rk_text *out;
    int depth;
    bool is_tall, has_parts;
} group;

static group begin(const group *outer, const char *bracket, bool is_tall) {
    rk_text_append(outer->out, bracket);
    return (group){outer->root, outer->out, outer->depth + 1, is_tall};
}

/// `key` is NULL in a list.
static void start_part(group *self, const char *key) {
    rk_text_append(self->out, !self->has_parts ? "" : self->is_tall ? "," : ", ");
    if (self->is_tall) {
        rk_text_printf(self->out, "\n%*s", self->depth, "");
    }
    if (key != NULL) {
        rk_text_append_json_string(self->out, key);
        rk_text_append(self->out, ": ");
    }
    self->has_parts = true;
}

static void end(const group *self, const char *bracket) {
    if (self->is_tall && self->has_parts) {
        rk_text_printf(self->out, "\n%*s", self->depth - 1, "");
    }
    rk_text_append(self->out, bracket);
}

static void write_number(group *self, const char *key, int32_t number) {
    start_part(self, key);
    rk_text_printf(self->out, "%d", number);
}

static void write_size(group *self, rk_cell_range range) {
    write_number(self, "width", range.right - range.left);
    write_number(self, "height", range.bottom - range.top);
}

static void write_data(group *holder, const json_t *layer, rk_cell_range range) {
    start_part(holder, "data");
    if (rk_tiled_says(layer, "encoding", "base64")) {
        rk_text_append(holder->out, "\"");
        rk_tiled_write_packed_ids(holder->root, layer, range, holder->out);
        rk_text_append(holder->out, "\"");
        return;
    }
    rk_text line_end = {0};
    group ids = begin(holder, "[", true);
    rk_text_printf(&line_end, "\n%*s", ids.depth, "");
    start_part(&ids, NULL);
    rk_tiled_write_ids(layer, range, line_end.items, holder->out);
    end(&ids, "]");
    rk_array_free(&line_end);
}

static void write_chunks(group *holder, const json_t *layer) {
    const rk_cell_range own = rk_tiled_layer_range(layer);
    rk_cell_ranges chunks = {0};
    rk_tiled_list_chunks(holder->root, layer, &chunks);
    rk_cell_range all = {0};
    start_part(holder, "chunks");
    group list = begin(holder, "[", true);
    for (size_t i = 0; i < chunks.count; i++) {
        all = rk_cell_range_union(all, chunks.items[i]);
        start_part(&list, NULL);
        group chunk = begin(&list, "{", true);
        write_number(&chunk, "x", chunks.items[i].left - own.left);
        write_number(&chunk, "y", chunks.items[i].top - own.top);
        write_size(&chunk, chunks.items[i]);
        write_data(&chunk, layer, chunks.items[i]);
        end(&chunk, "}");
    }
    end(&list, "]");
    write_number(holder, "startx", all.left - own.left);
    write_number(holder, "starty", all.top - own.top);
    rk_array_free(&chunks);
}

static bool holds_an_object(json_t *value) {
    bool holds = json_is_object(json_array_get(value, 0)) || json_object_get(value, RK_TILED_CELLS) != NULL;
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(value, key, member) {
        holds |= json_is_object(member) || json_is_object(json_array_get(member, 0));
    }
    return holds;
}

static void write_value(const group *outer, json_t *value) {
    if (!json_is_object(value) && !json_is_array(value)) {
        rk_json_write_scalar(outer->out, value);
        return;
    }
    group self = begin(outer, json_is_array(value) ? "[" : "{", outer->depth == 0 || holds_an_object(value));
    for (size_t i = 0; i < json_array_size(value); i++) {
        start_part(&self, NULL);
        write_value(&self, json_array_get(value, i));
    }
    const bool has_cells = json_object_get(value, RK_TILED_CELLS) != NULL;
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(value, key, member) {
        if (key[0] != '\1' && !(has_cells && rk_is_among(key, RK_STRINGS("chunks", "startx", "starty")))) {
            start_part(&self, key);
            write_value(&self, member);
        }
    }
    if (has_cells && rk_tiled_is_chunked(self.root, value)) {
        write_chunks(&self, value);
    } else if (has_cells) {
        write_data(&self, value, rk_tiled_layer_range(value));
    }
    end(&self, json_is_array(value) ? "]" : "}");
}

void rk_tiled_write_json(json_t *root, rk_text *out) {
    write_value(&(group){root, out}, root);
    rk_text_append(out, "\n");
}

#include "editor/maps/object_tools.h"

#include "editor/maps/layers.h"

void rk_objects_add(rk_object_hand *hand, const rk_object_board *board, json_t *objects, const char *label) {
    rk_document *document = board->group.document;
    const bool is_in_map = strcmp(board->group.steps[0].key, "layers") == 0;
    json_t *counter = json_copy(document->root);
    int64_t id = is_in_map ? rk_map_take_object_id(rk_open_map_of(document), counter) : 1;
    json_decref(counter);
    for (size_t i = 0; i < board->objects.count; i++) {
        id = board->objects.items[i].id >= id ? board->objects.items[i].id + (int64_t)1 : id;
    }
    json_t *group = rk_node_copy(&board->group);
    json_t *list = rk_node_own_list(group, "objects");
    const size_t first = json_array_size(list);
    const size_t count = json_array_size(objects);
    for (size_t i = 0; i < count; i++) {
        json_t *object = json_pack("{si}", "id", 0);
        json_object_update(object, json_array_get(objects, i));
        json_object_set_new(object, "id", json_integer(id++));
        json_array_append_new(list, object);
    }
    json_decref(objects);
    rk_object_hand_clear(hand);
    for (size_t i = 0; i < count; i++) {
        rk_array_push(&hand->selected, first + i);
    }
    rk_editor_begin(document->editor, label);
    if (!rk_node_put(&board->group, group, label)) {
        rk_object_hand_clear(hand);
    } else if (is_in_map) {
        rk_node_set(&(rk_node_ref){document}, "nextobjectid", json_integer(id), label);
    }
    rk_editor_commit(document->editor);
}

void rk_object_update(const rk_object_board *board, size_t index, json_t *members, const char *label) {
    const rk_node_ref ref = rk_node_child(&board->group, "objects", (int64_t)index);
    json_t *object = rk_node_copy(&ref);
    json_object_update_new(object, members);
    rk_node_put(&ref, object, label);
}

void rk_objects_note_starts(rk_object_hand *hand, const rk_object_board *board) {
    hand->starts.count = 0;
    for (size_t i = 0; i < hand->selected.count; i++) {
        rk_array_push(&hand->starts, board->objects.items[hand->selected.items[i]].position);
    }
}

/// `list` is a copy.
static json_t *own_object(json_t *list, size_t index) {
    json_array_set_new(list, index, json_copy(json_array_get(list, index)));
    return json_array_get(list, index);
}

void rk_objects_move(const rk_object_hand *hand, const rk_object_board *board, rk_point by) {
    json_t *group = rk_node_copy(&board->group);
    json_t *list = rk_node_own_list(group, "objects");
    for (size_t i = 0; i < hand->selected.count && i < hand->starts.count; i++) {
        json_t *object = own_object(list, hand->selected.items[i]);
        json_object_set_new(object, "x", rk_node_number(hand->starts.items[i].x + by.x));
        json_object_set_new(object, "y", rk_node_number(hand->starts.items[i].y + by.y));
    }
    rk_node_put(&board->group, group, "Move Objects");
}

void rk_objects_flip(const rk_object_hand *hand, const rk_object_board *board, uint32_t flips) {
    json_t *group = rk_node_copy(&board->group);
    json_t *list = rk_node_own_list(group, "objects");
    for (size_t i = 0; i < hand->selected.count; i++) {
        json_t *object = own_object(list, hand->selected.items[i]);
        if (rk_tiled_whole(object, "gid") != 0) {
            json_object_set_new(object, "gid",
                                json_integer((uint32_t)rk_tiled_whole(object, "gid") ^ flips << RK_TILED_FLIP_SHIFT));
        }
    }
    rk_node_put(&board->group, group, "Flip Objects");
}

static void remove_selected(rk_object_hand *hand, const rk_object_board *board) {
    json_t *group = rk_node_copy(&board->group);
    json_t *list = rk_node_own_list(group, "objects");
    for (size_t i = json_array_size(list); i-- > 0;) {
        if (rk_object_hand_holds(hand, i)) {
            json_array_remove(list, i);
        }
    }
    rk_object_hand_clear(hand);
    // A tile with no shapes has no group for them.
    if (json_array_size(list) == 0 && board->group.steps[board->group.count - 1].index < 0 &&
        json_object_get(group, "properties") == NULL) {
        json_decref(group);
        group = NULL;
    }
    rk_node_put(&board->group, group, "Delete Objects");
}

/// A little aside, so that they do not hide the originals.
static json_t *copy_selected(const rk_object_hand *hand, const rk_object_board *board) {
    const json_t *list = json_object_get(rk_node_get(&board->group), "objects");
    const double aside = board->layout.cell_size.y / 2;
    json_t *copies = json_array();
    for (size_t i = 0; i < board->objects.count; i++) {
        if (rk_object_hand_holds(hand, i)) {
            json_t *copy = json_copy(json_array_get(list, i));
            json_object_set_new(copy, "x", rk_node_number(board->objects.items[i].position.x + aside));
            json_object_set_new(copy, "y", rk_node_number(board->objects.items[i].position.y + aside));
            json_array_append_new(copies, copy);
        }
    }
    return copies;
}

static bool nudge(rk_object_hand *hand, const rk_object_board *board, const char *shortcut) {
    const bool is_far = rk_starts_with(shortcut, "Shift+");
    const char *key = shortcut + (is_far ? strlen("Shift+") : 0);
    const rk_point step = is_far ? board->layout.cell_size : (rk_point){1, 1};
    const rk_point by = {step.x * ((strcmp(key, "Right") == 0) - (strcmp(key, "Left") == 0)),
                         step.y * ((strcmp(key, "Down") == 0) - (strcmp(key, "Up") == 0))};
    if (by.x == 0 && by.y == 0) {
        return false;
    }
    rk_objects_note_starts(hand, board);
    rk_objects_move(hand, board, by);
    return true;
}

static bool take_draft_key(rk_object_hand *hand, const rk_object_board *board, const char *shortcut) {
    if (rk_is_among(shortcut, RK_STRINGS("Return", "KP_Enter", "Shift+Return"))) {
        rk_object_hand_finish(hand, board, !rk_starts_with(shortcut, "Shift"));
        return true;
    }
    const bool takes_back = rk_is_among(shortcut, RK_STRINGS("BackSpace", "Ctrl+Z"));
    hand->draft.count -= takes_back;
    return takes_back;
}

bool rk_object_hand_key(rk_object_hand *hand, const rk_object_board *board, const char *shortcut) {
    const bool has_selection = hand->selected.count > 0;
    if (strcmp(shortcut, "Escape") == 0 && (has_selection || hand->draft.count > 0)) {
        rk_object_hand_clear(hand);
        return true;
    }
    if (hand->draft.count > 0) {
        return take_draft_key(hand, board, shortcut);
    }
    if (has_selection && rk_is_among(shortcut, RK_STRINGS("Ctrl+C", "Ctrl+X"))) {
        json_decref(hand->clipboard);
        hand->clipboard = copy_selected(hand, board);
    }
    if (has_selection && rk_is_among(shortcut, RK_STRINGS("Delete", "Ctrl+X"))) {
        remove_selected(hand, board);
    } else if (has_selection && strcmp(shortcut, "Ctrl+D") == 0) {
        rk_objects_add(hand, board, copy_selected(hand, board), "Duplicate Objects");
    } else if (hand->clipboard != NULL && strcmp(shortcut, "Ctrl+V") == 0) {
        rk_objects_add(hand, board, json_incref(hand->clipboard), "Paste Objects");
    } else if (strcmp(shortcut, "Ctrl+A") == 0) {
        hand->selected.count = 0;
        for (size_t i = 0; i < board->objects.count; i++) {
            rk_array_push(&hand->selected, i);
        }
    }
    return rk_is_among(shortcut, RK_STRINGS("Delete", "Ctrl+X", "Ctrl+C", "Ctrl+V", "Ctrl+D", "Ctrl+A")) ||
           (has_selection && nudge(hand, board, shortcut));
}

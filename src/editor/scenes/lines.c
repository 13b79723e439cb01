#include "editor/scenes/lines.h"

#include "base/json.h"
#include "editor/documents/documents.h"
#include "editor/documents/entity_keys.h"
#include "editor/shell/editing.h"
#include <retick/editor/assets.h>
#include <retick/editor/scenes.h>

static bool comes_after(rk_place place, rk_place other) {
    return place.line > other.line || (place.line == other.line && other.column != 0 && place.column > other.column);
}

/// The last that starts before `place`, or else `outer`. `read` is the same list as `entities`, with positions.
static rk_handle entity_at(rk_json_document *source, const json_t *read, const json_t *entities, rk_place place,
                           rk_handle outer) {
    size_t count = 0;
    while (count < json_array_size(read) && !comes_after(rk_json_item_place(source, read, count), place)) {
        count++;
    }
    const json_t *entity = count > 0 ? json_array_get(entities, count - 1) : NULL;
    if (!json_is_object(entity)) {
        return outer;
    }
    return entity_at(source, json_object_get(json_array_get(read, count - 1), "children"),
                     json_object_get(entity, "children"), place, rk_entity_key(entity));
}

/// A tree has no positions, so it is read again from the text that saving would write.
static rk_handle find_entity(const rk_document *document, rk_place place) {
    rk_text text = {0};
    rk_json_document source;
    rk_handle found = 0;
    rk_document_text(document, &text);
    if (rk_json_parse(&source, document->path, text.items, text.count, NULL)) {
        const bool is_scene = document->kind == RK_DOCUMENT_SCENE;
        const json_t *read = is_scene ? source.root : json_object_get(source.root, "root");
        const json_t *top = is_scene ? document->root : json_object_get(document->root, "root");
        const char *key = is_scene ? "entities" : "children";
        found = entity_at(&source, json_object_get(read, key), json_object_get(top, key), place,
                          is_scene ? 0 : rk_entity_key(top));
        rk_json_free(&source);
    }
    rk_array_free(&text);
    return found;
}

static bool open_at_line(rk_editor *editor, void *user, rk_place place) {
    (void)user;
    const bool has_entities =
        rk_ends_with_ignoring_case(place.file, ".scene") || rk_ends_with_ignoring_case(place.file, ".prefab");
    if (!has_entities || place.line == 0) {
        return false;
    }
    if (rk_editor_show_document(editor, place.file)) {
        rk_document *document = rk_editor_active_document(editor);
        const rk_handle entity = find_entity(document, place);
        rk_select_entities(document, &entity, entity != 0);
    }
    return true;
}

void rk_editor_add_entity_lines(rk_editor *editor) {
    rk_editor_add_asset_opener(editor, &(rk_asset_opener_desc){"entity", NULL, open_at_line});
}

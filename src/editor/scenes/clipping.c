// Copying, pasting, and the edits that are made of those.
#include "editor/scenes/clipping.h"

#include "base/hash.h"
#include "editor/documents/entity_keys.h"
#include "editor/scenes/codes.h"
#include "editor/scenes/edits.h"
#include "editor/scenes/property_parts.h"
#include "editor/scenes/references.h"

/// Without the children that have a parent outside `top`.
static json_t *clip_entity(const rk_expansion *expansion, json_t *written, const rk_outline_node *top) {
    json_t *copy = json_copy(written);
    const json_t *children = json_object_get(written, "children");
    json_t *kept = json_array();
    for (size_t i = 0; i < json_array_size(children); i++) {
        json_t *child = json_array_get(children, i);
        if (rk_outline_is_within(rk_expansion_find(expansion, rk_entity_key(child)), top)) {
            json_array_append_new(kept, clip_entity(expansion, child, top));
        }
    }
    if (json_array_size(children) > 0) {
        json_object_set(copy, "children", kept);
    }
    json_decref(kept);
    return copy;
}

static void clip_strays(const rk_expansion *expansion, const rk_outline_node *node, const rk_outline_node *top,
                        json_t *list) {
    for (uint32_t i = 0; i < node->child_count; i++) {
        const rk_outline_node *child = node->children[i];
        if (!rk_outline_is_part(child) && !rk_outline_is_within(child->container, top)) {
            json_t *copy = clip_entity(expansion, child->written, top);
            if (child->is_local) {
                json_object_set_new(copy, "local", json_true());
            }
            json_array_append_new(list, copy);
        }
        clip_strays(expansion, child, top, list);
    }
}

json_t *rk_clip(rk_expansion *expansion, const rk_outline_node_list *nodes) {
    rk_draft loose = rk_draft_of(expansion, NULL);
    json_t *list = json_array();
    for (size_t i = 0; i < nodes->count; i++) {
        const rk_outline_node *node = nodes->items[i];
        rk_draft_unhook(&loose, node, rk_outline_pose(node));
        json_t *copy = clip_entity(expansion, rk_draft_object(&loose, node), node);
        if (node->is_local) {
            json_object_set_new(copy, "local", json_true());
        }
        json_array_append_new(list, copy);
        clip_strays(expansion, node, node, list);
    }
    rk_draft_free(&loose);
    return list;
}

/// As a scene, in which references among them are whole.
static rk_expansion *clip_scene(rk_draft *draft, const rk_outline_node_list *nodes) {
    json_t *root = json_pack("{siso}", "format", RK_SCENE_FORMAT, "entities", rk_clip(draft->now, nodes));
    rk_expansion *clip = rk_expand_mended(draft, &(rk_expansion_desc){root, RK_DOCUMENT_SCENE}, true);
    json_decref(root);
    return clip;
}

bool rk_outline_copy(rk_document *document, const rk_handle *entities, size_t count, rk_text *text, rk_error *err) {
    rk_draft draft = rk_draft_begin(document, err);
    rk_outline_node_list nodes = {0};
    rk_expansion *clip =
        rk_draft_find_topmost(&draft, entities, count, "copied", true, &nodes) ? clip_scene(&draft, &nodes) : NULL;
    const bool ok = clip != NULL;
    if (ok) {
        rk_source_write(&(rk_source){0}, clip->root, text);
    }
    rk_expansion_destroy(clip);
    rk_array_free(&nodes);
    rk_draft_free(&draft);
    return ok;
}

typedef struct pasting {
    rk_draft *draft;
    rk_map names;   ///< Those that each parent's children have, and the last number that was tried with each.
    rk_map parents; ///< Whose children are in `names`.
    rk_handles made;
} pasting;

/// Gives the draft its own copy of a list of entities, with new keys, and without the ids that the document has.
static void take_in(rk_draft *draft, const json_t *list) {
    json_t *root = json_pack("{so}", "entities", json_deep_copy(list));
    rk_document_take_keys(root, NULL, &draft->document->last_key);
    draft->pasted = rk_expand(draft->document->editor, &(rk_expansion_desc){root, RK_DOCUMENT_SCENE});
    json_decref(root);
    for (size_t i = 0; i < draft->pasted->nodes.count; i++) {
        json_t *written = draft->pasted->nodes.items[i].written;
        if (rk_expansion_resolve(draft->now, json_object_get(written, "id")) != NULL) {
            json_object_del(written, "id");
        }
    }
}

static uint64_t name_key(const rk_outline_node *parent, const char *name) {
    return rk_hash_combine(parent->handle, rk_hash_name(name));
}

/// "Bat" and "Bat 2" both go on with "Bat 3".
static void give_own_name(pasting *work, const rk_outline_node *node, const rk_outline_node *parent) {
    for (uint32_t i = 0; !rk_map_get(&work->parents, parent->handle, NULL) && i < parent->child_count; i++) {
        if (parent->children[i]->name != NULL) {
            rk_map_put(&work->names, name_key(parent, parent->children[i]->name), 1);
        }
    }
    rk_map_put(&work->parents, parent->handle, 0);
    const char *name = node->name;
    const char *space = strrchr(name, ' ');
    const bool has_number = space != NULL && rk_parse_uint(space + 1, &(uint64_t){0});
    const char *stem =
        rk_arena_format(&work->draft->arena, "%.*s ", (int)(has_number ? (size_t)(space - name) : strlen(name)), name);
    uint64_t number = 1;
    rk_map_get(&work->names, name_key(parent, stem), &number);
    while (rk_map_get(&work->names, name_key(parent, name), NULL)) {
        name = rk_arena_format(&work->draft->arena, "%s%llu", stem, (unsigned long long)++number);
        json_object_set_new(node->written, "name", json_string(name));
    }
    rk_map_put(&work->names, name_key(parent, stem), number);
    rk_map_put(&work->names, name_key(parent, name), 1);
}

static void place_one(pasting *work, json_t *entity, rk_draft_place place) {
    const rk_outline_node *node = rk_expansion_find(work->draft->pasted, rk_entity_key(entity));
    if (node != NULL && node->parent->handle == 0) {
        if (node->name != NULL) {
            give_own_name(work, node, place.parent);
        }
        if (place.parent != place.holder) {
            json_object_set_new(entity, "parent", rk_pin(place.parent->handle));
        }
        rk_array_push(&work->made, node->handle);
    }
    rk_draft_insert(work->draft, place, json_incref(entity));
}

static bool finish(pasting *work, bool ok, const char *label, rk_handles *made) {
    ok = rk_draft_end(work->draft, ok, label, NULL);
    for (size_t i = 0; ok && made != NULL && i < work->made.count; i++) {
        rk_array_push(made, work->made.items[i]);
    }
    rk_map_free(&work->names);
    rk_map_free(&work->parents);
    rk_array_free(&work->made);
    return ok;
}

static bool are_entities(const json_t *list) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!json_is_object(json_array_get(list, i))) {
            return false;
        }
    }
    return json_array_size(list) > 0;
}

/// Takes `list`.
static bool paste_list(rk_draft draft, json_t *list, rk_handle parent, rk_handle before, const char *label,
                       rk_handles *made) {
    pasting work = {&draft};
    rk_draft_place place = {0};
    const bool ok = (are_entities(list) || rk_draft_fail(&draft, RK_CODE_NOT_ENTITIES,
                                                         "that is not an entity or a list of them; copy some first")) &&
                    rk_draft_find_place(&draft, parent, before, &place);
    if (ok) {
        take_in(&draft, list);
        for (size_t i = 0; i < json_array_size(list); i++) {
            place_one(&work, json_array_get(json_object_get(draft.pasted->root, "entities"), i), place);
        }
    }
    json_decref(list);
    return finish(&work, ok, label, made);
}

rk_handle rk_outline_insert(rk_document *document, json_t *entity, rk_handle parent, rk_handle before, rk_error *err) {
    rk_handles made = {0};
    paste_list(rk_draft_begin(document, err), json_pack("[o]", entity), parent, before, "Create", &made);
    const rk_handle handle = made.count > 0 ? made.items[0] : 0;
    rk_array_free(&made);
    return handle;
}

/// Returns a new reference, or NULL.
static json_t *list_in(json_t *value) {
    if (json_is_array(value) || json_object_get(value, "entities") != NULL) {
        return json_incref(json_is_array(value) ? value : json_object_get(value, "entities"));
    }
    if (json_object_get(value, "root") != NULL) {
        return json_pack("[O]", json_object_get(value, "root"));
    }
    const bool is_entity = json_object_get(value, "components") != NULL || json_object_get(value, "prefab") != NULL ||
                           json_object_get(value, "children") != NULL;
    return is_entity ? json_pack("[O]", value) : NULL;
}

bool rk_outline_paste(rk_document *document, const char *text, rk_handle parent, rk_handle before, rk_handles *made,
                      rk_error *err) {
    rk_json_document parsed;
    json_t *list = NULL;
    if (rk_json_parse(&parsed, "the clipboard", text, strlen(text), NULL)) {
        list = list_in(parsed.root);
        rk_json_free(&parsed);
    }
    return paste_list(rk_draft_begin(document, err), list, parent, before, "Paste", made);
}

static void place_copies(pasting *work, const rk_expansion *clip, const rk_outline_node_list *nodes) {
    const json_t *originals = json_object_get(clip->root, "entities");
    take_in(work->draft, originals);
    const json_t *copies = json_object_get(work->draft->pasted->root, "entities");
    rk_draft_place place = {0};
    for (size_t i = 0, next = 0; i < json_array_size(copies); i++) {
        if (next < nodes->count && rk_entity_key(json_array_get(originals, i)) == nodes->items[next]->handle) {
            const rk_outline_node *node = nodes->items[next++];
            place = (rk_draft_place){node->parent, node->container, node->handle, true};
        }
        place_one(work, json_array_get(copies, i), place);
    }
}

bool rk_outline_duplicate(rk_document *document, const rk_handle *entities, size_t count, rk_handles *made,
                          rk_error *err) {
    rk_draft draft = rk_draft_begin(document, err);
    pasting work = {&draft};
    rk_outline_node_list nodes = {0};
    rk_expansion *clip =
        rk_draft_find_topmost(&draft, entities, count, "duplicated", false, &nodes) ? clip_scene(&draft, &nodes) : NULL;
    const bool ok = clip != NULL;
    if (ok) {
        place_copies(&work, clip, &nodes);
    }
    rk_expansion_destroy(clip);
    rk_array_free(&nodes);
    return finish(&work, ok, "Duplicate", made);
}

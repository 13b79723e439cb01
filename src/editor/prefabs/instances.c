// Making and unmaking instances.
#include "editor/prefabs/prefabs.h"

#include "base/os/path.h"
#include "editor/core/editor.h"
#include "editor/documents/entity_keys.h"
#include "editor/prefabs/instances.h"
#include "editor/project/edit_game.h"
#include "editor/scenes/codes.h"
#include "editor/scenes/references.h"
#include "editor/scenes/value_json.h"
#include "runtime/codes.h"

const rk_outline_node *rk_draft_find_instance(rk_draft *draft, rk_handle handle) {
    const rk_outline_node *node = rk_draft_find(draft, handle);
    if (node != NULL && node->instance == NULL) {
        rk_draft_fail(draft, RK_CODE_PREFAB_EDIT, "%s is no instance of a prefab that can be read; choose one",
                      rk_draft_title(draft, node));
    }
    return node != NULL ? node->instance : NULL;
}

rk_handle rk_prefab_instantiate(rk_document *document, const char *path, rk_handle parent, rk_vec2 position,
                                rk_error *err) {
    rk_draft draft = rk_draft_begin(document, err);
    rk_draft_place place = {0};
    const rk_asset *asset = rk_catalog_find_name(rk_editor_catalog(document->editor), path);
    const bool ok = ((asset != NULL && rk_asset_has_extension(asset, ".prefab")) ||
                     rk_draft_fail(&draft, RK_CODE_PREFAB_EDIT,
                                   "there is no prefab '%s'; choose a .prefab file under assets/", path)) &&
                    rk_draft_find_place(&draft, parent, 0, &place);
    rk_draft_free(&draft);
    if (!ok || asset == NULL) {
        return 0;
    }
    const rk_vec2 offset = rk_pose_under(rk_outline_world_pose(place.parent), (rk_transform){position}).position;
    json_t *entity = json_pack("{sss{s[oo]}}", "prefab", asset->path, "overrides", "rk_transform.position",
                               rk_json_of_float(offset.x), rk_json_of_float(offset.y));
    return rk_outline_insert(document, entity, parent, 0, err);
}

rk_document *rk_prefab_open(rk_document *document, rk_handle instance, rk_error *err) {
    rk_draft draft = rk_draft_begin(document, err);
    const rk_outline_node *node = rk_draft_find(&draft, instance);
    node = node != NULL && node->prefab == NULL ? rk_draft_find_instance(&draft, instance) : node;
    rk_document *prefab =
        node != NULL
            ? rk_editor_open_document(document->editor, rk_arena_format(&draft.arena, "assets/%s", node->prefab), err)
            : NULL;
    rk_draft_free(&draft);
    return prefab;
}

/// Only what the engine has read of a prefab can be written out.
static bool is_understood(rk_draft *draft, const rk_outline_node *node) {
    for (const rk_outline_node *layer = node; layer->expanded != NULL; layer = layer->base) {
        const rk_problems *problems = &layer->expanded->problems;
        for (const rk_error *problem = problems->kept.items;
             problems->kept.count > 0 && problem < problems->kept.items + problems->kept.count; problem++) {
            if (problem->code != RK_CODE_SCENE_OUTSIDE_LIMITS) {
                return rk_draft_fail(draft, RK_CODE_PREFAB_EDIT, "unpacking would lose some of %s, where %s",
                                     layer->instance->prefab, problem->message);
            }
        }
    }
    return true;
}

static json_t *spell_out(rk_draft *draft, const rk_outline_node *node) {
    const rk_value_origin origin = {draft->now->plan.catalog};
    const rk_transform pose = rk_outline_pose(node);
    json_t *components = json_object();
    for (const char *const *name = rk_outline_components(node, &draft->arena); *name != NULL; name++) {
        const rk_value *value = rk_outline_value(node, *name);
        if (value == NULL) {
            json_object_set(components, *name, json_object_get(json_object_get(node->written, "components"), *name));
            continue;
        }
        const uint8_t *bytes = strcmp(*name, "rk_transform") == 0 ? (const uint8_t *)&pose : value->data;
        json_object_set_new(components, *name,
                            rk_draft_pin(draft, value->type, rk_value_json_brief(origin, value->type, bytes)));
    }
    return json_pack("{ss*so*so}", "name", node->name, "active", node->is_active ? NULL : json_false(), "components",
                     components);
}

static void unpack(rk_draft *draft, const rk_outline_node *instance) {
    const size_t count = instance->expanded->nodes.count;
    json_t **objects = RK_ARENA_NEW(&draft->arena, json_t *, count);
    for (size_t i = 0; i < count; i++) {
        const rk_outline_node *node = &instance[i];
        objects[i] = spell_out(draft, node);
        const bool is_nested = i > 0 && node->parent->instance == instance && node->parent < node;
        if (i > 0 ? !is_nested : node->parent != node->container) {
            json_object_set_new(objects[i], "parent", rk_pin(node->parent->handle));
        }
        if (i > 0) {
            rk_entity_take_keys(objects[i], &draft->document->last_key);
            rk_map_put(&draft->successors, node->handle, rk_entity_key(objects[i]));
            json_t *holder = objects[is_nested ? node->parent - instance : 0];
            if (json_object_get(holder, "children") == NULL) {
                json_object_set_new(holder, "children", json_array());
            }
            json_array_append_new(json_object_get(holder, "children"), objects[i]);
        }
    }
    json_t *root = rk_draft_object(draft, instance);
    json_array_extend(json_object_get(objects[0], "children"), json_object_get(root, "children"));
    for (const char *const *key = (const char *const[]){"prefab", "overrides", "active", "parent", NULL}; *key != NULL;
         key++) {
        json_object_del(root, *key);
    }
    json_object_update(root, objects[0]);
    json_decref(objects[0]);
    draft->is_structural = true;
}

bool rk_prefab_unpack(rk_document *document, rk_handle instance, rk_error *err) {
    rk_draft draft = rk_draft_begin(document, err);
    const rk_outline_node *node = rk_draft_find_instance(&draft, instance);
    bool ok = node != NULL;
    for (size_t i = 0; ok && i < node->expanded->nodes.count; i++) {
        ok = is_understood(&draft, &node[i]);
    }
    if (ok) {
        unpack(&draft, node);
    }
    return rk_draft_end(&draft, ok, "Unpack", NULL);
}

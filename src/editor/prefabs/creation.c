// Makes a prefab of an entity.
#include "editor/prefabs/prefabs.h"

#include "base/os/path.h"
#include "editor/core/editor.h"
#include "editor/documents/entity_keys.h"
#include "editor/prefabs/library.h"
#include "editor/project/edit_game.h"
#include "editor/scenes/clipping.h"
#include "editor/scenes/codes.h"
#include "editor/scenes/property_parts.h"
#include "editor/scenes/references.h"
#include "runtime/prefab_import.h"

static bool check_path(rk_draft *draft, const char *path, const char *file) {
    if (!rk_ends_with_ignoring_case(path, ".prefab") || path[0] == '.' || path[0] == '/' ||
        strstr(path, "/.") != NULL || strstr(path, "//") != NULL || strchr(path, '\\') != NULL) {
        return rk_draft_fail(draft, RK_CODE_PREFAB_EDIT,
                             "'%s' will not do for a prefab; give a path inside assets/, such as foes/bat.prefab",
                             path);
    }
    return rk_path_kind_of(file) == RK_PATH_MISSING ||
           rk_draft_fail(draft, RK_CODE_PREFAB_EDIT, "assets/%s is there already; choose another name", path);
}

/// With the keys that the entities have now.
static json_t *gather(rk_draft *draft, const rk_outline_node_list *nodes) {
    json_t *list = rk_clip(draft->now, nodes);
    json_t *root = json_incref(json_array_get(list, 0));
    json_array_remove(list, 0);
    if (json_array_size(list) > 0) {
        json_t *children = json_array();
        json_array_extend(children, json_object_get(root, "children"));
        json_array_extend(children, list);
        json_object_set_new(root, "children", children);
    }
    json_decref(list);
    return json_pack("{siso}", "format", RK_PREFAB_FORMAT, "root", root);
}

/// Its root lies at the origin, and an override can name each of its parts.
static rk_expansion *tidy(rk_expansion *rough, const rk_expansion_desc *desc, bool is_local) {
    rk_draft draft = rk_draft_of(rough, NULL);
    for (size_t i = 0; i < rough->nodes.count; i++) {
        const rk_outline_node *node = &rough->nodes.items[i];
        if (!rk_outline_is_part(node) && is_local) {
            json_object_del(rk_draft_object(&draft, node), "local");
        }
        if (!rk_outline_is_part(node) && rk_expansion_steps(rough, node, &draft.arena) == NULL) {
            rk_draft_give_id(&draft, node);
        }
    }
    rk_transform pose = rk_outline_pose(rough->nodes.items);
    pose.position = (rk_vec2){0};
    rk_draft_set_pose(&draft, rough->nodes.items, pose, false);
    json_t *root = rk_draft_tree(&draft);
    rk_expansion *result = rk_expand(rough->editor, &(rk_expansion_desc){root, desc->kind, desc->path});
    json_decref(root);
    rk_draft_free(&draft);
    return result;
}

/// `members` gets the handle that each of its entities has in the document, by position.
static bool write_prefab(rk_draft *draft, rk_handle entity, const char *path, rk_handles *members) {
    const char *name = rk_arena_format(&draft->arena, "assets/%s", path);
    const char *file = rk_editor_file(draft->document->editor, &draft->arena, name);
    rk_outline_node_list nodes = {0};
    bool ok = rk_draft_find_topmost(draft, &entity, 1, "made a prefab", false, &nodes) && check_path(draft, path, file);
    const rk_expansion_desc desc = {ok ? gather(draft, &nodes) : NULL, RK_DOCUMENT_PREFAB, name};
    rk_expansion *rough = ok ? rk_expand_mended(draft, &desc, false) : NULL;
    rk_expansion *prefab = rough != NULL ? tidy(rough, &desc, nodes.items[0]->is_local) : NULL;
    ok = prefab != NULL &&
         (prefab->fault_count == 0 || rk_draft_fail(draft, prefab->last_fault.code, "%s", prefab->last_fault.message));
    if (ok) {
        rk_text text = {0};
        rk_source_write(&(rk_source){0}, prefab->root, &text);
        ok = rk_make_folder(rk_path_folder(&draft->arena, file), draft->err) &&
             rk_write_file(file, text.items, text.count, draft->err);
        rk_array_free(&text);
        for (size_t i = 0; i < prefab->nodes.count; i++) {
            rk_array_push(members, prefab->nodes.items[i].handle);
        }
    }
    rk_expansion_destroy(prefab);
    rk_expansion_destroy(rough);
    json_decref(desc.root);
    rk_array_free(&nodes);
    return ok;
}

typedef struct outlook {
    const rk_map *members;
    bool sees_outside;
} outlook;

static json_t *look_outside(void *user, json_t *reference) {
    outlook *view = user;
    view->sees_outside |= !rk_map_get(view->members, (uint64_t)json_integer_value(reference), NULL);
    return json_incref(reference);
}

/// A prefab cannot refer to anything outside it, but its instance can.
static void keep_outward_references(rk_draft *draft, const rk_outline_node *node, const char *steps,
                                    json_t *overrides) {
    for (uint32_t i = 0; steps != NULL && i < node->value_count; i++) {
        const rk_type *type = node->values[i].type;
        const bool has_entities = rk_registry_find_id(draft->now->plan.registry, type->id)->has_entities;
        for (uint32_t j = 0; has_entities && strcmp(type->name, "rk_parent") != 0 && j < type->count; j++) {
            const rk_field *field = &type->fields[j];
            json_t *value = rk_spot_json(
                draft, (rk_value_spot){field->type, (const uint8_t *)node->values[i].data + field->offset});
            outlook view = {&draft->successors};
            json_decref(rk_json_map_references(field->type, value, look_outside, &view));
            if (view.sees_outside) {
                json_object_set_new(overrides,
                                    rk_arena_format(&draft->arena, "%s%s.%s", steps, type->name, field->name),
                                    rk_draft_pin(draft, field->type, json_incref(value)));
            }
            json_decref(value);
        }
    }
}

static void put_instance(rk_draft *draft, const char *path, const rk_expansion *prefab, const rk_handles *members) {
    const rk_outline_node *node = rk_expansion_find(draft->now, members->items[0]);
    for (size_t i = 0; i < members->count; i++) {
        rk_map_put(&draft->successors, members->items[i],
                   rk_part_handle(prefab, node->handle, prefab->nodes.items[i].handle));
    }
    const rk_vec2 position = rk_outline_pose(node).position;
    json_t *overrides =
        json_pack("{s[oo]}", "rk_transform.position", rk_json_of_float(position.x), rk_json_of_float(position.y));
    for (size_t i = 0; i < members->count; i++) {
        keep_outward_references(draft, rk_expansion_find(draft->now, members->items[i]),
                                rk_expansion_steps(prefab, &prefab->nodes.items[i], &draft->arena), overrides);
    }
    json_t *instance =
        json_pack("{sO*sO*ssso*so*sosI}", "id", json_object_get(node->written, "id"), "name",
                  json_object_get(node->written, "name"), "prefab", path, "local", node->is_local ? json_true() : NULL,
                  "parent", node->parent != node->container ? rk_pin(node->parent->handle) : NULL, "overrides",
                  overrides, RK_ENTITY_KEY_MEMBER, (json_int_t)node->handle);
    rk_draft_delete(draft, &(rk_outline_node_list){&node, 1});
    rk_draft_insert(draft, (rk_draft_place){node->parent, node->container, node->handle}, instance);
}

bool rk_prefab_create(rk_document *document, rk_handle entity, const char *path, rk_error *err) {
    rk_editor *editor = document->editor;
    rk_handles members = {0};
    rk_draft draft = rk_draft_begin(document, err);
    bool ok = write_prefab(&draft, entity, path, &members);
    rk_draft_free(&draft);
    if (ok) {
        rk_editor_scan_assets(editor);
        draft = rk_draft_begin(document, err);
        const rk_asset *asset = rk_catalog_find_name(rk_editor_catalog(editor), path);
        const rk_expansion *prefab = asset != NULL ? rk_prefab_library_find(editor, asset) : NULL;
        ok = prefab != NULL && prefab->nodes.count == members.count;
        if (ok) {
            put_instance(&draft, path, prefab, &members);
        } else {
            rk_draft_fail(&draft, RK_CODE_PREFAB_EDIT, "assets/%s was written but cannot be read back; see the Console",
                          path);
        }
        ok = rk_draft_end(&draft, ok, "Create prefab", NULL);
    }
    rk_array_free(&members);
    return ok;
}

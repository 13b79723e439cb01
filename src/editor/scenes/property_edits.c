// Checks values, and sets them on any number of entities.
#include "editor/scenes/properties.h"

#include "base/hash.h"
#include "ecs/hierarchy.h"
#include "editor/project/edit_game.h"
#include "editor/scenes/codes.h"
#include "editor/scenes/edits.h"
#include "editor/scenes/property_parts.h"
#include "editor/scenes/references.h"
#include "runtime/codes.h"
#include "runtime/values.h"
#include <inttypes.h>

typedef struct checking {
    rk_draft *draft;
    bool has_failed;
} checking;

/// A value outside its field's limits is used all the same, here as in the game, and the outline warns of it.
static void note_problem(void *user, const rk_error *problem) {
    checking *work = user;
    if (!work->has_failed && problem->code != RK_CODE_SCENE_OUTSIDE_LIMITS) {
        work->has_failed = true;
        rk_draft_fail(work->draft, problem->code, "%s", problem->message);
    }
}

static void check_reference(void *user, const rk_node *node, unsigned char *field) {
    checking *work = user;
    rk_expansion *now = work->draft->now;
    const rk_outline_node *target = json_is_integer(node->value)
                                        ? rk_expansion_find(now, (rk_handle)json_integer_value(node->value))
                                        : rk_expansion_resolve(now, json_is_string(node->value) ? node->value : NULL);
    memset(field, 0, sizeof(rk_entity));
    work->draft->is_structural = true;
    if (target == NULL) {
        rk_report_error(node->reader->report, RK_CODE_NO_SUCH_ENTITY, (rk_place){0},
                        "%s names no entity of this document; choose one, or none", rk_node_name(node).text);
    }
}

/// Returns a new reference to what is to be written for `value`, or NULL with the draft's error.
static json_t *check(rk_draft *draft, const rk_property *property, json_t *value) {
    const rk_type *type = property->spot.type;
    checking work = {draft};
    rk_json_document nowhere = {0};
    rk_report report = {note_problem, &work};
    const rk_node_reader reader = {&nowhere, &report, &rk_scene_codes, "the value"};
    uint8_t *bytes = rk_arena_alloc(&draft->arena, 1, type->size + 1);
    rk_value_reader values = {rk_editor_catalog(draft->document->editor), &draft->arena,
                              draft->now != NULL ? check_reference : NULL, &work};
    rk_read_value(&values, &(rk_node){&reader, .parent = draft->document->root, .key = property->path, .value = value},
                  type, bytes);
    rk_json_free(&nowhere);
    if (work.has_failed) {
        return NULL;
    }
    // A double has more digits than the float that it becomes.
    const bool is_floats =
        type->kind == RK_KIND_FLOAT || (type->is_tuple && type->fields[0].type->kind == RK_KIND_FLOAT);
    return is_floats ? rk_spot_json(draft, (rk_value_spot){type, bytes})
                     : rk_draft_pin(draft, type, json_incref(value));
}

static const char *merge_key_of(rk_draft *draft, const rk_handle *entities, size_t count, const char *path) {
    return rk_arena_format(&draft->arena, "%s\n%s\n%" PRIx64, draft->document->path, path,
                           count > 0 ? rk_hash_bytes(entities, count * sizeof *entities) : 0);
}

bool rk_property_set(rk_document *document, const rk_handle *entities, size_t count, const char *path, json_t *value,
                     rk_error *err) {
    rk_draft draft = rk_draft_begin(document, err);
    json_t *checked = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        rk_property property;
        ok = rk_property_find(&draft, entities[i], path, false, &property);
        checked = ok && value != NULL && checked == NULL ? check(&draft, &property, value) : checked;
        ok = ok && (value == NULL || checked != NULL) && rk_draft_set(&draft, &property, json_incref(checked));
    }
    const char *label = rk_arena_format(&draft.arena, "%s %s", value != NULL ? "Set" : "Reset", path);
    const char *merge_key = value != NULL ? merge_key_of(&draft, entities, count, path) : NULL;
    json_decref(checked);
    json_decref(value);
    return rk_draft_end(&draft, ok, label, merge_key);
}

/// Where a node will be, as it or an ancestor may be among those that move.
static rk_transform coming_pose(const rk_outline_node *node, const rk_transform *poses, const rk_map *index_of) {
    rk_transform offsets[RK_MAX_HIERARCHY_DEPTH];
    size_t count = 0;
    uint64_t index = 0;
    for (; node->handle != 0 && count < RK_COUNT(offsets); node = node->parent) {
        if (rk_map_get(index_of, node->handle, &index)) {
            return rk_hierarchy_descend(poses[index], offsets, count);
        }
        offsets[count++] = rk_outline_pose(node);
    }
    return rk_hierarchy_descend((rk_transform){.scale = {1, 1}}, offsets, count);
}

static bool is_same_vector(rk_vec2 a, rk_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

/// What is right already stays, so that the way there and back does not round it.
static rk_transform pose_for(const rk_outline_node *node, rk_transform wanted, rk_transform above) {
    const rk_transform old = rk_outline_pose(node);
    const rk_transform reached = rk_hierarchy_descend(above, &old, 1);
    const rk_transform pose = rk_pose_under(above, wanted);
    return (rk_transform){is_same_vector(reached.position, wanted.position) ? old.position : pose.position,
                          reached.rotation == wanted.rotation ? old.rotation : pose.rotation,
                          is_same_vector(reached.scale, wanted.scale) ? old.scale : pose.scale};
}

bool rk_outline_set_world_poses(rk_document *document, const rk_handle *entities, const rk_transform *poses,
                                size_t count, rk_error *err) {
    rk_draft draft = rk_draft_begin(document, err);
    rk_map index_of = {0};
    for (size_t i = 0; i < count; i++) {
        rk_map_put(&index_of, entities[i], i);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const rk_outline_node *node = rk_draft_find(&draft, entities[i] != 0 ? entities[i] : UINT64_MAX);
        ok = node != NULL &&
             rk_draft_set_pose(&draft, node, pose_for(node, poses[i], coming_pose(node->parent, poses, &index_of)),
                               false);
    }
    rk_map_free(&index_of);
    return rk_draft_end(&draft, ok, "Transform", merge_key_of(&draft, entities, count, "pose"));
}

/// `from` is SIZE_MAX for a new item, and `to` for one that goes.
static bool rearrange(rk_draft *draft, const rk_property *property, size_t from, size_t to) {
    const rk_type *type = property->spot.type;
    const rk_type *item_type = type->kind != RK_KIND_ARRAY ? rk_item_type(type) : NULL;
    if (item_type == NULL) {
        return rk_draft_fail(draft, RK_CODE_NO_SUCH_PROPERTY, "'%s' is no list; name a list or a bounded list",
                             property->path);
    }
    json_t *list = rk_spot_json(draft, property->spot);
    json_t *item = from != SIZE_MAX
                       ? json_incref(json_array_get(list, from))
                       : rk_spot_json(draft, (rk_value_spot){item_type, rk_default_bytes(item_type, &draft->arena)});
    bool ok = item != NULL || rk_draft_fail(draft, RK_CODE_NO_SUCH_PROPERTY,
                                            "'%s' has no item %zu; name one that is there", property->path, from);
    json_array_remove(list, from);
    if (ok && to != SIZE_MAX) {
        json_array_insert(list, to < json_array_size(list) ? to : json_array_size(list), item);
    }
    json_t *checked = ok ? check(draft, property, list) : NULL;
    json_decref(item);
    json_decref(list);
    return checked != NULL && rk_draft_set(draft, property, checked);
}

static bool rearrange_all(rk_draft draft, const rk_handle *entities, size_t count, const char *path, size_t from,
                          size_t to) {
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        rk_property property;
        ok = rk_property_find(&draft, entities[i], path, false, &property) && rearrange(&draft, &property, from, to);
    }
    const char *verb = from == SIZE_MAX ? "Add to" : to == SIZE_MAX ? "Remove from" : "Reorder";
    return rk_draft_end(&draft, ok, rk_arena_format(&draft.arena, "%s %s", verb, path), NULL);
}

static size_t plain_index(size_t index) {
    return index < SIZE_MAX ? index : SIZE_MAX - 1;
}

bool rk_property_insert_item(rk_document *document, const rk_handle *entities, size_t count, const char *path,
                             size_t index, rk_error *err) {
    return rearrange_all(rk_draft_begin(document, err), entities, count, path, SIZE_MAX, plain_index(index));
}

bool rk_property_remove_item(rk_document *document, const rk_handle *entities, size_t count, const char *path,
                             size_t index, rk_error *err) {
    return rearrange_all(rk_draft_begin(document, err), entities, count, path, plain_index(index), SIZE_MAX);
}

bool rk_property_move_item(rk_document *document, const rk_handle *entities, size_t count, const char *path,
                           size_t from, size_t to, rk_error *err) {
    return rearrange_all(rk_draft_begin(document, err), entities, count, path, plain_index(from), plain_index(to));
}

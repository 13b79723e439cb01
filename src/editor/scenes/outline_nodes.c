// What can be asked of one node.
#include "editor/scenes/outline.h"

#include "base/text.h"
#include "ecs/hierarchy.h"
#include <retick/requests.h>

bool rk_outline_is_within(const rk_outline_node *node, const rk_outline_node *ancestor) {
    while (node != NULL && node != ancestor) {
        node = node->parent;
    }
    return node != NULL;
}

const rk_value *rk_outline_value(const rk_outline_node *node, const char *type_name) {
    for (uint32_t i = 0; i < node->value_count; i++) {
        if (strcmp(node->values[i].type->name, type_name) == 0) {
            return &node->values[i];
        }
    }
    return NULL;
}

static bool has_parent(const rk_outline_node *node) {
    return node->parent != NULL && node->parent->handle != 0;
}

static json_t *written_values(const rk_outline_node *node) {
    return json_object_get(node->written, node->handle != 0 ? "components" : "resources");
}

const char *const *rk_outline_components(const rk_outline_node *node, rk_arena *arena) {
    size_t room = node->value_count + 1;
    for (const rk_outline_node *layer = node; layer != NULL; layer = layer->base) {
        room += json_object_size(written_values(layer));
    }
    const char **names = RK_ARENA_NEW(arena, const char *, room);
    size_t count = 0;
    if (rk_outline_value(node, "rk_transform") != NULL) {
        names[count++] = "rk_transform";
    }
    for (uint32_t i = 0; i < node->value_count; i++) {
        const char *name = node->values[i].type->name;
        if (!rk_is_among(name, RK_STRINGS("rk_transform", "rk_inactive", "rk_under_inactive")) &&
            !(has_parent(node) && strcmp(name, "rk_parent") == 0)) {
            names[count++] = name;
        }
    }
    for (const rk_outline_node *layer = node; layer != NULL; layer = layer->base) {
        json_t *written = written_values(layer);
        for (void *at = json_object_iter(written); at != NULL; at = json_object_iter_next(written, at)) {
            const char *name = json_object_iter_key(at);
            if (rk_outline_value(node, name) == NULL && !rk_is_among(name, names) && strcmp(name, "rk_inactive") != 0) {
                names[count++] = name;
            }
        }
    }
    return names;
}

rk_transform rk_outline_pose(const rk_outline_node *node) {
    if (has_parent(node)) {
        const rk_parent *offset = rk_outline_value(node, "rk_parent")->data;
        return (rk_transform){offset->position, offset->rotation, offset->scale};
    }
    const rk_value *value = rk_outline_value(node, "rk_transform");
    return value != NULL ? *(const rk_transform *)value->data : (rk_transform){.scale = {1, 1}};
}

rk_transform rk_outline_world_pose(const rk_outline_node *node) {
    rk_transform offsets[RK_MAX_HIERARCHY_DEPTH];
    size_t count = 0;
    for (; has_parent(node) && count < RK_COUNT(offsets); node = node->parent) {
        offsets[count++] = rk_outline_pose(node);
    }
    return rk_hierarchy_descend(rk_outline_pose(node), offsets, count);
}

/// Under a scale of 0, any value is as good as another.
static rk_vec2 unscale(rk_vec2 value, rk_vec2 scale) {
    // Adding 0 turns -0.0, which would be written as such, into 0.
    return (rk_vec2){(scale.x != 0 ? value.x / scale.x : value.x) + 0.0f,
                     (scale.y != 0 ? value.y / scale.y : value.y) + 0.0f};
}

rk_transform rk_pose_under(rk_transform above, rk_transform world_pose) {
    const rk_vec2 turn = above.rotation != 0 ? rk_vec2_from_angle(above.rotation) : (rk_vec2){1, 0};
    const rk_vec2 arm = rk_vec2_sub(world_pose.position, above.position);
    const bool is_mirrored = (above.scale.x < 0) != (above.scale.y < 0);
    return (rk_transform){
        unscale((rk_vec2){arm.x * turn.x + arm.y * turn.y, arm.y * turn.x - arm.x * turn.y}, above.scale),
        is_mirrored ? above.rotation - world_pose.rotation : world_pose.rotation - above.rotation,
        unscale(world_pose.scale, above.scale)};
}

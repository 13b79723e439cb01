#include "editor/scenes/edit_world.h"

#include "ecs/world.h"
#include "editor/core/editor.h"
#include "editor/core/history.h"
#include "editor/project/edit_game.h"
#include "editor/scenes/expansion.h"
#include "editor/scenes/marks.h"
#include "host/screen.h"
#include "runtime/game.h"
#include "runtime/options.h"

/// After the outlines, and before the selection and the views.
#define PRIORITY 100

typedef struct placed_map {
    rk_handle handle;
    rk_vec2 position;
    bool is_shown;
} placed_map;

typedef struct rk_edit_world_state {
    rk_editor *editor;
    rk_document *document; ///< NULL while the edit game is being replaced.
    rk_world *world;
    rk_map entity_of, handle_of;
    RK_ARRAY(placed_map) maps;
    bool is_previewing;
    bool wants_reload; ///< Once no drag is under way.
    rk_arena scratch;
} rk_edit_world_state;

static rk_edit_world_state *state_of(const rk_editor *editor) {
    return RK_EDITOR_SERVICE(editor, rk_edit_world_state);
}

rk_world *rk_edit_world(const rk_editor *editor) {
    return state_of(editor)->world;
}

static uint64_t entity_bits_of(const void *user, uint64_t handle) {
    const rk_edit_world_state *self = user;
    uint64_t bits = 0;
    rk_map_get(&self->entity_of, handle, &bits);
    return bits;
}

static rk_entity entity_of(const rk_edit_world_state *self, rk_handle handle) {
    return rk_entity_of_bits(entity_bits_of(self, handle));
}

rk_entity rk_edit_world_entity(const rk_editor *editor, rk_handle handle) {
    return entity_of(state_of(editor), handle);
}

rk_handle rk_edit_world_handle(const rk_editor *editor, rk_entity entity) {
    rk_handle handle = 0;
    rk_map_get(&state_of(editor)->handle_of, rk_entity_bits(entity), &handle);
    return handle;
}

static rk_value bind(rk_edit_world_state *self, rk_value value) {
    const rk_layout *layout = rk_registry_find_id(&self->world->registry, value.type->id);
    if (layout->has_entities) {
        uint8_t *copy = memcpy(rk_arena_alloc(&self->scratch, 1, value.type->size), value.data, value.type->size);
        rk_value_map_entities(layout, copy, entity_bits_of, self);
        value.data = copy;
    }
    return value;
}

static void reserve(rk_edit_world_state *self, const rk_outline_node *node) {
    const rk_entity entity = rk_store_reserve(node->is_local ? &self->world->local : &self->world->state->store);
    rk_map_put(&self->entity_of, node->handle, rk_entity_bits(entity));
    rk_map_put(&self->handle_of, rk_entity_bits(entity), node->handle);
}

static void despawn(rk_edit_world_state *self, rk_handle handle) {
    rk_world_despawn(self->world, entity_of(self, handle), NULL);
    rk_map_remove(&self->handle_of, entity_bits_of(self, handle));
    rk_map_remove(&self->entity_of, handle);
}

static bool is_switched_on(const rk_edit_world_state *self, const rk_outline_node *node) {
    return node->is_active && !rk_outline_has_mark(self->document, node->handle, RK_ENTITY_HIDDEN);
}

static void spawn(rk_edit_world_state *self, const rk_outline_node *node) {
    rk_value *values = RK_ARENA_NEW(&self->scratch, rk_value, node->value_count + 1);
    for (uint32_t i = 0; i < node->value_count; i++) {
        values[i] = bind(self, node->values[i]);
    }
    values[node->value_count].type = self->world->hierarchy.inactive->type;
    const rk_entity entity = entity_of(self, node->handle);
    rk_world_spawn_reserved(self->world, entity, 0, values, node->value_count + !is_switched_on(self, node), NULL);
    if (node->name != NULL) {
        rk_world_set_name(self->world, entity, node->name);
    }
}

static void set_resources(rk_edit_world_state *self, const rk_outline_node *top) {
    for (uint32_t i = 0; i < top->value_count; i++) {
        rk_world_set_resource(self->world, bind(self, top->values[i]), NULL);
    }
}

static placed_map place_of_map(const rk_edit_world_state *self, const rk_outline_node *node) {
    placed_map map = {node->handle, rk_outline_world_pose(node).position, true};
    for (; node->handle != 0; node = node->parent) {
        map.is_shown &= is_switched_on(self, node);
    }
    return map;
}

static void fill(void *user, const rk_edit_scene_loading *event, rk_delivery *delivery) {
    (void)delivery;
    rk_edit_world_state *self = user;
    self->world = event->world;
    size_t count = 0;
    const rk_outline_node *nodes = rk_outline_nodes(self->document, &count);
    for (size_t i = 0; i < count; i++) {
        reserve(self, &nodes[i]);
    }
    for (size_t i = 0; i < count; i++) {
        spawn(self, &nodes[i]);
        if (rk_outline_value(&nodes[i], "rk_tilemap") != NULL) {
            rk_array_push(&self->maps, place_of_map(self, &nodes[i]));
        }
        rk_arena_reset(&self->scratch);
    }
    if (self->document != NULL) {
        set_resources(self, rk_outline_find(self->document, 0));
    }
}

static void announce(rk_edit_world_state *self, bool is_new) {
    RK_PUBLISH(self->editor->events, rk_edit_world_changed, &(rk_edit_world_changed){is_new});
}

static void reload(rk_edit_world_state *self) {
    self->document = rk_editor_active_document(self->editor);
    self->wants_reload = false;
    self->maps.count = 0;
    rk_map_clear(&self->entity_of);
    rk_map_clear(&self->handle_of);
    rk_game_set_mode(rk_editor_game(self->editor), self->is_previewing ? RK_MODE_PREVIEW : RK_MODE_EDIT);
    rk_editor_load_edit_scene(self->editor);
    announce(self, true);
}

/// The stage takes its maps in only as a scene loads. One that has merely moved is shifted until its drag is over.
static bool follow_maps(rk_edit_world_state *self, const rk_outline_changed *event) {
    for (size_t i = 0; i < event->count; i++) {
        const rk_outline_change *change = &event->changes[i];
        const rk_outline_node *added =
            change->flags == RK_OUTLINE_ADDED ? rk_outline_find(self->document, change->entity) : NULL;
        if (rk_is_among("rk_tilemap", change->components) ||
            (added != NULL && rk_outline_value(added, "rk_tilemap") != NULL)) {
            return false;
        }
    }
    const rk_shared_stage *shared = RK_SERVICE(rk_editor_game(self->editor)->frame.services, rk_shared_stage, NULL);
    for (size_t i = 0; i < self->maps.count; i++) {
        placed_map *map = &self->maps.items[i];
        const rk_outline_node *node = rk_outline_find(self->document, map->handle);
        const placed_map now = node != NULL ? place_of_map(self, node) : (placed_map){0};
        if (node == NULL || now.is_shown != map->is_shown ||
            node->is_local != rk_entity_is_local(entity_of(self, map->handle))) {
            return false;
        }
        if (now.position.x != map->position.x || now.position.y != map->position.y) {
            rk_stage_shift_maps(shared->stage, entity_of(self, map->handle), rk_vec2_sub(now.position, map->position));
            map->position = now.position;
            self->wants_reload = true;
        }
    }
    return true;
}

static void write_value(rk_edit_world_state *self, const rk_outline_node *node, const char *name) {
    rk_world *world = self->world;
    const rk_type *type = rk_world_find_type(world, name);
    const rk_value *value = rk_outline_value(node, name);
    const rk_entity entity = entity_of(self, node->handle);
    if (node->handle == 0) {
        rk_world_set_resource(world, value != NULL ? bind(self, *value) : (rk_value){type}, NULL);
    } else if (value != NULL) {
        rk_world_add(world, entity, bind(self, *value), NULL);
    } else {
        rk_world_remove(world, entity, type, NULL);
    }
}

static void update(rk_edit_world_state *self, const rk_outline_node *node, const rk_outline_change *change) {
    for (const char *const *name = change->components; *name != NULL; name++) {
        write_value(self, node, *name);
    }
    const rk_entity entity = entity_of(self, node->handle);
    if (node->handle == 0) {
        const rk_game *game = rk_editor_game(self->editor);
        rk_options_apply_to_world(game->options, self->world, rk_editor_catalog(self->editor), &(rk_report){0});
        return;
    }
    // A disabled component's badge needs the component, which may have come later, or taken the badge with it.
    for (uint32_t i = 0; (change->flags & RK_OUTLINE_COMPONENTS) != 0 && i < node->value_count; i++) {
        if (node->values[i].type->subject != NULL) {
            rk_world_add(self->world, entity, node->values[i], NULL);
        }
    }
    const rk_type *inactive = self->world->hierarchy.inactive->type;
    if (is_switched_on(self, node)) {
        rk_world_remove(self->world, entity, inactive, NULL);
    } else {
        rk_world_add(self->world, entity, (rk_value){inactive}, NULL);
    }
    if ((change->flags & RK_OUTLINE_RENAMED) != 0 && node->name != NULL) {
        rk_world_set_name(self->world, entity, node->name);
    }
}

static void settle(rk_edit_world_state *self, const rk_outline_node *node, rk_map *settled) {
    if (rk_map_get(settled, node->handle, NULL) || !rk_world_is_alive(self->world, entity_of(self, node->handle))) {
        return;
    }
    rk_map_put(settled, node->handle, 0);
    rk_hierarchy_settle(self->world, entity_of(self, node->handle));
    for (uint32_t i = 0; i < node->child_count; i++) {
        settle(self, node->children[i], settled);
    }
}

/// An entity can neither lose its name nor change between simulated and local.
static bool must_be_made_anew(const rk_edit_world_state *self, const rk_outline_node *node) {
    const rk_entity entity = entity_of(self, node->handle);
    return node->handle != 0 && (rk_entity_is_local(entity) != node->is_local ||
                                 (node->name == NULL && rk_world_name(self->world, entity) != NULL));
}

static void rebind_all(rk_edit_world_state *self) {
    size_t count = 0;
    const rk_outline_node *nodes = rk_outline_nodes(self->document, &count);
    for (const rk_outline_node *node = nodes; node < nodes + count; node++) {
        for (uint32_t i = 0; i < node->value_count; i++) {
            if (rk_registry_find_id(&self->world->registry, node->values[i].type->id)->has_entities) {
                write_value(self, node, node->values[i].type->name);
            }
        }
    }
    set_resources(self, rk_outline_find(self->document, 0));
}

static void apply(rk_edit_world_state *self, const rk_outline_changed *event) {
    const rk_outline_node **nodes = RK_ARENA_NEW(&self->scratch, const rk_outline_node *, event->count);
    bool *is_new = RK_ARENA_NEW(&self->scratch, bool, event->count);
    bool has_remade = false;
    for (size_t i = 0; i < event->count; i++) {
        const rk_outline_change *change = &event->changes[i];
        nodes[i] = rk_outline_find(self->document, change->entity);
        const bool is_remade =
            nodes[i] != NULL && change->flags != RK_OUTLINE_ADDED && must_be_made_anew(self, nodes[i]);
        if (nodes[i] == NULL || is_remade) {
            despawn(self, change->entity);
        }
        is_new[i] = nodes[i] != NULL && (is_remade || change->flags == RK_OUTLINE_ADDED);
        if (is_new[i]) {
            reserve(self, nodes[i]);
        }
        has_remade |= is_remade;
    }
    for (size_t i = 0; i < event->count; i++) {
        if (is_new[i]) {
            spawn(self, nodes[i]);
        } else if (nodes[i] != NULL) {
            update(self, nodes[i], &event->changes[i]);
        }
    }
    if (has_remade) {
        rebind_all(self);
    }
    rk_map settled = {0};
    // Simulated ones first, since local ones hang from where those have been placed.
    for (size_t i = 0; i < 2 * event->count; i++) {
        const rk_outline_node *node = nodes[i % event->count];
        if (i == event->count) {
            rk_map_clear(&settled);
        }
        if (node != NULL && node->is_local == (i >= event->count)) {
            settle(self, node, &settled);
        }
    }
    rk_map_free(&settled);
    rk_arena_reset(&self->scratch);
}

static void follow_outline(void *user, const rk_outline_changed *event, rk_delivery *delivery) {
    (void)delivery;
    rk_edit_world_state *self = user;
    if (event->document != self->document) {
        return;
    }
    if (follow_maps(self, event)) {
        apply(self, event);
        announce(self, false);
    } else {
        reload(self);
    }
}

static void follow_activation(void *user, const rk_document_activated *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    reload(user);
}

static void let_go(void *user, const rk_edit_game_replacing *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    ((rk_edit_world_state *)user)->document = NULL;
}

static void follow_game(void *user, const rk_edit_game_replaced *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    reload(user);
}

/// What ticks read, frames may read too, and a scene has it as it was when that loaded.
static void follow_asset(void *user, const rk_edit_asset_reloaded *event, rk_delivery *delivery) {
    (void)delivery;
    rk_edit_world_state *self = user;
    const rk_asset *asset = rk_catalog_find_name(rk_editor_catalog(self->editor), event->path);
    const char *kind = asset != NULL && asset->kind != NULL ? asset->kind : "";
    self->wants_reload |= rk_starts_with(kind, RK_DATA_KIND_PREFIX) || rk_is_among(kind, RK_STRINGS("map", "sheet")) ||
                          (strcmp(kind, "prefab") == 0 && self->maps.count > 0);
    announce(self, false);
}

void rk_edit_world_set_preview(rk_editor *editor, bool is_on) {
    rk_edit_world_state *self = state_of(editor);
    if (self->is_previewing != is_on) {
        self->is_previewing = is_on;
        reload(self);
    }
}

bool rk_edit_world_is_previewing(const rk_editor *editor) {
    return state_of(editor)->is_previewing;
}

static uint32_t poll_world(void *instance) {
    rk_edit_world_state *self = instance;
    if (self->wants_reload && RK_EDITOR_SERVICE(self->editor, rk_undo_history)->starts.count == 0) {
        reload(self);
    }
    return RK_POLL_IDLE;
}

static void destroy_state(void *instance) {
    rk_edit_world_state *self = instance;
    rk_map_free(&self->entity_of);
    rk_map_free(&self->handle_of);
    rk_array_free(&self->maps);
    rk_arena_free(&self->scratch);
    free(self);
}

void rk_editor_add_edit_world(rk_editor *editor) {
    rk_edit_world_state *self = RK_NEW(rk_edit_world_state, 1);
    self->editor = editor;
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_edit_world_state", self, poll_world, destroy_state});
    rk_events *events = editor->events;
    RK_SUBSCRIBE(events, rk_edit_scene_loading, fill, .user = self, .owner = self);
    RK_SUBSCRIBE(events, rk_outline_changed, follow_outline, .user = self, .priority = PRIORITY, .owner = self);
    RK_SUBSCRIBE(events, rk_document_activated, follow_activation, .user = self, .priority = PRIORITY, .owner = self);
    RK_SUBSCRIBE(events, rk_edit_game_replacing, let_go, .user = self, .owner = self);
    RK_SUBSCRIBE(events, rk_edit_game_replaced, follow_game, .user = self, .priority = PRIORITY, .owner = self);
    RK_SUBSCRIBE(events, rk_edit_asset_reloaded, follow_asset, .user = self, .owner = self);
    reload(self);
}

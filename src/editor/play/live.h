#pragma once
#include "base/array.h"
#include <jansson.h>
#include <retick/editor/editor.h>

// The game that is playing, as plain snapshots that are refreshed a few times a second. With several clients, it is the
// one whose picture was last clicked. Entities go by their index in that game. No call here waits for it.

#define RK_LIVE_NO_ENTITY UINT32_MAX
/// Beyond this, entities are counted but not listed.
#define RK_MAX_LIVE_ENTITIES 20000
/// Beyond this, selected entities have no values.
#define RK_MAX_LIVE_VALUES 64

typedef struct rk_live_entity {
    uint32_t id;
    uint32_t parent;  ///< Or RK_LIVE_NO_ENTITY.
    const char *name; ///< May be NULL.
} rk_live_entity;

/// A service. Read its members, and change them only through the calls below.
typedef struct rk_live {
    rk_editor *editor;
    bool is_active; ///< A game is playing, so panels show this in place of the document.
    bool can_edit;  ///< Not online.
    /// In id order, and empty unless someone wants them. They last until the next `rk_live_entities_changed`.
    RK_ARRAY(rk_live_entity) entities;
    uint32_t total;
    RK_ARRAY(uint32_t) selection; ///< Apart from the document's, which play leaves alone.
    json_t *resources;            ///< By name, as a scene has them. NULL unless someone wants values.

    json_t *listing, *values;
    uint32_t wanting_entities, wanting_values;
    uint64_t entities_due, values_due;
} rk_live;

/// The game is asked only for what a panel shows. Pair each true with a false, as on "map" and "unmap".
void rk_live_want_entities(rk_live *live, bool is_wanted);
void rk_live_want_values(rk_live *live, bool is_wanted);

/// NULL if it is not listed.
const rk_live_entity *rk_live_find(const rk_live *live, uint32_t id);
void rk_live_select(rk_live *live, const uint32_t *ids, size_t count);
/// Of a selected entity, by name and with every field, as a scene has them. NULL until they have come, or once it is
/// gone. They last until the next `rk_live_values_changed`.
json_t *rk_live_components(const rk_live *live, uint32_t id);

/// Sends one live edit, which gives `component` of each entity `fields`, or takes it away for NULL. With no entity, it
/// names a resource. It takes `fields`, an object of just those that change. A refusal comes later, as a toast.
void rk_live_edit(rk_live *live, const uint32_t *ids, size_t count, const char *component, json_t *fields);

/// `is_active` or `can_edit` has changed.
RK_EVENT(rk_live_activity_changed, { char unused; });
// Each of these comes only if something differs.
RK_EVENT(rk_live_entities_changed, { char unused; });
RK_EVENT(rk_live_selection_changed, { char unused; });
RK_EVENT(rk_live_values_changed, { char unused; });

// Both show the Timeline. `field` is such as "Health.left" or "Body.position.x", and for RK_LIVE_NO_ENTITY it starts
// with a resource. They are for an offline game: offer them while `can_edit`.

void rk_live_plot(rk_live *live, uint32_t id, const char *field);
void rk_live_ask_why(rk_live *live, uint32_t id, const char *field);

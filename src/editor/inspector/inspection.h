#pragma once
#include "editor/documents/json_tree.h"
#include "editor/play/live.h"
#include "editor/scenes/outline.h"
#include <retick/editor/commands.h>

// What the Inspector shows and edits, whichever kind of thing that is. Paths are those of <retick/editor/scenes.h>,
// except that a data asset's start with its type's name too.

typedef enum rk_subject {
    RK_SUBJECT_NOTHING,
    RK_SUBJECT_ENTITIES,
    RK_SUBJECT_RESOURCES,
    RK_SUBJECT_DATA,
    RK_SUBJECT_ASSET, ///< Any other. It has no groups.
    RK_SUBJECT_LIVE_ENTITIES,
    RK_SUBJECT_LIVE_RESOURCES,
} rk_subject;

/// A component that all of the selection has, a resource, or a data asset's fields.
typedef struct rk_value_group {
    const char *name;
    json_t *values; ///< A list, with the first entity's first. Those known to be the same as that are left out.
} rk_value_group;

/// A service. It is a snapshot, so that what has been typed still goes where it was meant to once the selection
/// changes.
typedef struct rk_inspection {
    rk_editor *editor;
    rk_live *live;
    rk_subject subject;
    rk_document *document; ///< NULL for an asset that is no data, and for the live game.
    rk_handles entities;   ///< For resources and data, the handle 0.
    RK_ARRAY(uint32_t) live_ids;
    const char *asset; ///< Its path from assets/, or NULL.
    RK_ARRAY(rk_value_group) groups;
    const char *title;
    const char *note;       ///< Why there is less to see or do than the maker may expect, or NULL.
    bool has_other_subject; ///< The next update may be of something else.
    bool is_showing;        ///< Widgets are being filled, so what they say is no edit.
    rk_arena arena;
} rk_inspection;

void rk_editor_add_inspection(rk_editor *editor);
/// Takes a new snapshot.
void rk_inspection_update(rk_inspection *inspection);
/// For a panel's own inspection, whatever is selected: a snapshot of one component, or of a data document of that type.
/// `document` may be NULL.
void rk_inspection_read(rk_inspection *inspection, rk_document *document, rk_handle entity, const rk_type *type);
void rk_inspection_free(rk_inspection *inspection);
RK_EVENT(rk_inspection_outdated, { char unused; });

RK_INLINE bool rk_inspection_is_live(const rk_inspection *inspection) {
    return inspection->subject == RK_SUBJECT_LIVE_ENTITIES || inspection->subject == RK_SUBJECT_LIVE_RESOURCES;
}

/// NULL if there is none.
const rk_value_group *rk_inspection_group(const rk_inspection *inspection, const char *name);
/// A path, as steps into a group's values. A tuple's fields are indices there.
typedef struct rk_value_route {
    const char *group;
    rk_json_step *steps;
    size_t count;
    const rk_type *type, *holder; ///< At its end, and one step before. Each may be NULL.
} rk_value_route;

rk_value_route rk_inspection_route(const rk_inspection *inspection, const char *path, rk_arena *arena);
/// The first entity's, borrowed. NULL unless all have one.
json_t *rk_inspection_value(const rk_inspection *inspection, const rk_value_route *route, bool *is_mixed);
/// Whether an instance among the first few entities overrides it.
bool rk_inspection_is_overridden(const rk_inspection *inspection, const char *path);
/// The same path as the document knows it.
const char *rk_inspection_document_path(const rk_inspection *inspection, const char *path);

// Edits. A failure is told to the maker.

/// Takes `value`.
void rk_inspection_set(rk_inspection *inspection, const char *path, json_t *value);

typedef enum rk_field_action {
    RK_FIELD_RESET,
    RK_FIELD_REVERT,
    RK_FIELD_APPLY,
    RK_FIELD_ADD_ITEM,
    RK_FIELD_RAISE_ITEM,
    RK_FIELD_LOWER_ITEM,
    RK_FIELD_REMOVE_ITEM,
    RK_FIELD_REMOVE_GROUP,
    RK_FIELD_PLOT,
    RK_FIELD_ASK_WHY,
    RK_FIELD_ACTION_COUNT,
} rk_field_action;

/// Its title in a menu, or NULL if it cannot be done there now.
const char *rk_field_action_title(const rk_inspection *inspection, rk_field_action action, const char *path);
void rk_inspection_act(rk_inspection *inspection, rk_field_action action, const char *path);

bool rk_inspection_can_add(const rk_inspection *inspection);
void rk_inspection_add(rk_inspection *inspection, const char *name);
/// Lists the components or resources that can be added, and adds the one that is chosen.
rk_palette_provider_desc rk_inspection_additions(rk_inspection *inspection);

#pragma once
#include <retick/editor/documents.h>

// The entities of scene and prefab documents. Each edit is one step that can be undone, and does all or nothing.

/// Names an entity of one document while that is open, through every edit and undo. The parts of prefab instances have
/// them too. 0 is the document itself: its children are the entities at the top, and its values the resources.
typedef uint64_t rk_handle;

/// 0 after the last.
RK_API rk_handle rk_outline_child_at(rk_document *document, rk_handle parent, size_t index);
RK_API rk_handle rk_outline_parent(rk_document *document, rk_handle entity);
/// NULL if it has none, or is gone. It lasts until the next edit.
RK_API const char *rk_outline_name(rk_document *document, rk_handle entity);

/// Takes an entity as a scene writes it, and puts it among the children of `parent`: before `before`, or for 0 last. A
/// name that a sibling has gets a number. In a prefab, the `parent` 0 means its root. Returns 0 on failure.
RK_API rk_handle rk_outline_insert(rk_document *document, json_t *entity, rk_handle parent, rk_handle before,
                                   rk_error *err);
/// With all below them. References to them become null.
RK_API bool rk_outline_delete(rk_document *document, const rk_handle *entities, size_t count, rk_error *err);

// A property's path is a component, then any `.field` and `[index]`: `rk_transform.position.x`. For the handle 0 it
// starts with a resource, or in a .data document with a field. Values are as scenes write them, except that an
// `rk_entity` is a handle or null. A child's `rk_transform` is relative to its parent.

/// With its prefab's values and its defaults filled in. Returns a new reference, or NULL if it has no such property.
RK_API json_t *rk_property_get(rk_document *document, rk_handle entity, const char *path);
/// Takes `value`. NULL resets it to the prefab's value or the default. In an instance it makes an override. Edits of
/// one property in quick succession are one step.
RK_API bool rk_property_set(rk_document *document, const rk_handle *entities, size_t count, const char *path,
                            json_t *value, rk_error *err);

/// In the order of their selecting. It lasts until the selection changes.
RK_API const rk_handle *rk_selected_entities(rk_document *document, size_t *count);
/// In place of those that were. Handles that name no entity are left out.
RK_API void rk_select_entities(rk_document *document, const rk_handle *entities, size_t count);

/// `document` is NULL if it is the selected assets that have changed.
RK_EVENT(rk_selection_changed, { rk_document *document; });
/// The game's code has been built, so entities may have other properties with no edit.
RK_EVENT(rk_types_changed, { char unused; });

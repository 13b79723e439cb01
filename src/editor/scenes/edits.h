#pragma once
#include "base/text.h"
#include "editor/scenes/outline.h"

// The edits of entities that <retick/editor/scenes.h> does not have. Each is one step and does all or nothing, keeps
// references whole, and leaves the selection alone. A part of an instance can only be given other values, and be
// switched on or off. `made`, which may be NULL, is appended the new entities at the top of what was made.

/// One with an `rk_transform`, last among the children of `parent`. Returns 0 on failure.
rk_handle rk_outline_create(rk_document *document, const char *name, rk_handle parent, rk_error *err);
/// Takes an entity as a scene writes it. The handle and the place stay, and so do the children unless it has its own.
bool rk_outline_replace(rk_document *document, rk_handle entity, json_t *written, rk_error *err);
/// Each copy comes right after its original. References among the originals become ones among the copies.
bool rk_outline_duplicate(rk_document *document, const rk_handle *entities, size_t count, rk_handles *made,
                          rk_error *err);
/// To the children of `parent`: before `before`, or for 0 last. They stay where they are in the world.
bool rk_outline_move(rk_document *document, const rk_handle *entities, size_t count, rk_handle parent, rk_handle before,
                     rk_error *err);
/// NULL or "" takes the name away.
bool rk_outline_rename(rk_document *document, rk_handle entity, const char *name, rk_error *err);
bool rk_outline_set_active(rk_document *document, const rk_handle *entities, size_t count, bool is_active,
                           rk_error *err);
bool rk_outline_set_local(rk_document *document, const rk_handle *entities, size_t count, bool is_local, rk_error *err);

/// With its defaults, to each that lacks it. For the handle 0 it is a resource.
bool rk_outline_add_component(rk_document *document, const rk_handle *entities, size_t count, const char *name,
                              rk_error *err);
/// An unknown one too.
bool rk_outline_remove_component(rk_document *document, const rk_handle *entities, size_t count, const char *name,
                                 rk_error *err);
/// Gives each entity its own pose in the world, as a drag does. Only what differs is written.
bool rk_outline_set_world_poses(rk_document *document, const rk_handle *entities, const rk_transform *poses,
                                size_t count, rk_error *err);

/// Appends them, with all below them, as the text of a scene.
bool rk_outline_copy(rk_document *document, const rk_handle *entities, size_t count, rk_text *text, rk_error *err);
/// `text` is a scene, a prefab, a list of entities or one entity. A reference that names none of those is looked up in
/// this document, and else becomes null.
bool rk_outline_paste(rk_document *document, const char *text, rk_handle parent, rk_handle before, rk_handles *made,
                      rk_error *err);

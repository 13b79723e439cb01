#pragma once
#include "desk.h"

#include "editor/prefabs/prefabs.h"
#include "editor/scenes/edit_world.h"
#include "editor/scenes/edits.h"
#include "editor/scenes/properties.h"

/// Opens the project with its script built. That has Health, Link, Bag, Boss, Rules and Weapon.
void desk_open_with_script(desk *d);
/// As `desk_document`, for assets/main.scene, which it makes the active one.
rk_document *desk_scene(desk *d, const char *text);
/// Its prefabs are gun.prefab and bat.prefab, which has a wing and an instance of the gun.
void desk_write_prefabs(desk *d);

/// The first of that name. Fails the test if there is none.
rk_handle named(rk_document *document, const char *name);
#define ONE(document, name) (const rk_handle[]){named((document), (name))}, 1
/// As compact JSON with ' for ", or "none".
const char *property_text(desk *d, rk_document *document, rk_handle entity, const char *path);
rk_handle reference_in(rk_document *document, rk_handle entity, const char *path);

/// Fails unless the edit world is what the engine's own loader makes of the active scene's text, with the prefabs as
/// the editor has them.
void assert_world_is_fresh(desk *d);

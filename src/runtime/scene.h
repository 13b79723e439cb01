#pragma once
#include "assets/catalog.h"
#include <retick/world.h>

// The scene document, which docs/scenes.md describes. `catalog` turns asset paths into references and back.

/// The newest scene that this engine reads, and the one that it writes.
#define RK_SCENE_FORMAT 1

/// Loads a scene into a world that has never had an entity. Reports every problem. The world is only changed once
/// the whole document has been read without an error.
bool rk_scene_load(rk_world *world, const char *path, const rk_catalog *catalog, rk_report *report);
/// The same for `text`, unless it is NULL. `path` is then only for messages.
bool rk_scene_load_text(rk_world *world, const char *path, const char *text, const rk_catalog *catalog,
                        rk_report *report);

/// Appends the world's resources and simulated entities as a scene document with every field.
void rk_scene_dump(const rk_world *world, const rk_catalog *catalog, rk_text *text);
/// Writes `rk_scene_dump`'s document to a file.
bool rk_scene_save(const rk_world *world, const rk_catalog *catalog, const char *path, rk_error *err);
/// Appends, on one line, an object with an entity's components, or for the zero id the resources.
void rk_values_dump(const rk_world *world, const rk_catalog *catalog, rk_entity entity, rk_text *text);
/// As the next, with the ids of a world's living entities.
void rk_value_dump_in(const rk_world *world, const rk_catalog *catalog, const rk_type *type, const void *bytes,
                      rk_text *text);
/// Appends one value as a dump would have it, with null for any entity.
void rk_value_dump(const rk_catalog *catalog, const rk_type *type, const void *bytes, rk_text *text);

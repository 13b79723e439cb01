#pragma once
#include "assets/catalog.h"
#include "modules/tilemap/model.h"
#include <retick/transform.h>

// Which of a map's objects stand for prefabs, and where those go.

/// Remembers what each class names. Give it the catalog, and zero the rest.
typedef struct rk_prefab_classes {
    const rk_catalog *catalog;
    rk_map asset_by_class;
} rk_prefab_classes;

/// The object's own, or else its tile's. May be empty.
const char *rk_object_class(const rk_map_model *model, const rk_map_object *object);
/// Whether the class is a prefab's path or guid, and so cannot be meant for anything else.
bool rk_class_is_path(const char *name);
/// Returns the prefab that the object's class names. NULL if that is none. A class that cannot be
/// made out is reported the first time.
const rk_asset *rk_object_prefab(rk_prefab_classes *classes, const rk_map_model *model, const rk_map_object *object,
                                 rk_report *report);
void rk_prefab_classes_free(rk_prefab_classes *classes);

/// NULL unless it is a tile object whose tileset says something about the tile.
const rk_map_tile *rk_object_tile(const rk_map_model *model, const rk_map_object *object);
/// The object's centre with the map's (0, 0) at `origin`, its rotation, and a scale of -1 for each flip of its tile. A
/// point, a polygon and a polyline have their position for a centre. It is the same on every machine.
rk_transform rk_object_pose(const rk_map_model *model, const rk_map_layer *layer, const rk_map_object *object,
                            rk_point origin);

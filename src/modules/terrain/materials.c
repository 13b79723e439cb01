#include "modules/terrain/materials.h"

#include "modules/terrain/codes.h"

#define DEFAULT_FRICTION 0.6f
#define MOST_FACTOR 1e6f
#define LAST_LAYER 31

typedef enum trait { FRICTION, RESTITUTION, PHYSICS_LAYER, ONE_WAY, TRAIT_COUNT } trait;

static const char *const names[TRAIT_COUNT] = {"friction", "restitution", "physics_layer", "one_way"};
static const char *const wanted[TRAIT_COUNT] = {"a float from 0 to 1000000", "a float from 0 to 1000000",
                                                "an int from 0 to 31", "a bool"};

static bool fits(trait which, const rk_property *property) {
    if (which == ONE_WAY) {
        return property->kind == RK_PROPERTY_BOOL;
    }
    if (which == PHYSICS_LAYER) {
        return property->kind == RK_PROPERTY_INT && property->integer >= 0 && property->integer <= LAST_LAYER;
    }
    const float number = rk_property_value(property).number;
    return (property->kind == RK_PROPERTY_INT || property->kind == RK_PROPERTY_FLOAT) && number >= 0 &&
           number <= MOST_FACTOR;
}

static void take(rk_tile_material *material, trait which, const rk_property *property) {
    if (property == NULL || !fits(which, property)) {
        return;
    }
    const rk_map_value value = rk_property_value(property);
    if (which == FRICTION) {
        material->friction = value.number;
    } else if (which == RESTITUTION) {
        material->restitution = value.number;
    } else if (which == PHYSICS_LAYER) {
        material->layer = (uint8_t)value.integer;
    } else {
        material->is_one_way = value.flag;
    }
}

void rk_tile_material_read(rk_tile_material *material, rk_properties properties) {
    for (trait which = 0; which < TRAIT_COUNT; which++) {
        take(material, which, rk_properties_find(properties, names[which]));
    }
}

rk_tile_material rk_tile_material_of(const rk_live_layer *layer, const rk_live_brush *brush, rk_properties own) {
    rk_tile_material material = {.friction = DEFAULT_FRICTION};
    for (trait which = 0; which < TRAIT_COUNT; which++) {
        take(&material, which, rk_live_find_property(layer, brush, names[which]));
    }
    rk_tile_material_read(&material, own);
    return material;
}

void rk_tile_material_check(rk_properties properties, rk_report *report) {
    for (trait which = 0; which < TRAIT_COUNT; which++) {
        const rk_property *property = rk_properties_find(properties, names[which]);
        if (property != NULL && !fits(which, property)) {
            rk_report_warning(report, RK_CODE_BAD_MATERIAL, property->place,
                              "physics ignores this property '%s'; make it %s, or rename it", names[which],
                              wanted[which]);
        }
    }
}

static void check_tileset(const rk_map_tileset *tileset, rk_report *report) {
    rk_tile_material_check(tileset->properties, report);
    for (size_t i = 0; i < tileset->tile_count; i++) {
        const rk_map_tile *tile = &tileset->tiles[i];
        rk_tile_material_check(tile->properties, report);
        for (size_t shape = 0; shape < tile->shapes.count; shape++) {
            rk_tile_material_check(tile->shapes.items[shape].properties, report);
        }
    }
}

void rk_map_check_materials(const rk_map_model *model, rk_report *report) {
    rk_tile_material_check(model->properties, report);
    for (size_t i = 0; i < model->layers.count; i++) {
        const rk_map_layer *layer = model->layers.items[i];
        if ((layer->kind == RK_LAYER_TILES && layer->base == NULL) || layer->kind == RK_LAYER_GROUP) {
            rk_tile_material_check(layer->properties, report);
        }
    }
    for (size_t i = 0; i < model->tilesets.count; i++) {
        check_tileset(model->tilesets.items[i], report);
    }
}

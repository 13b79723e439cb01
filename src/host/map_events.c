#include "host/map_events.h"

#include "assets/manager.h"
#include "ecs/world.h"
#include "host/map_objects.h"
#include "runtime/game.h"
#include "runtime/scene_instance.h"
#include <retick/tilemap.h>

static void announce_maps(void *user, const rk_scene_started *started, rk_delivery *delivery) {
    (void)user;
    (void)delivery;
    rk_game *game = started->scene->game;
    rk_world *world = rk_scene_world(started->scene);
    rk_entities maps = rk_list_maps(world, NULL);
    for (size_t i = 0; i < maps.count; i++) {
        rk_tilemap tilemap = {0};
        rk_world_get(world, maps.items[i], RK_TYPE(rk_tilemap), &tilemap);
        const rk_asset *asset = rk_catalog_find(rk_assets_catalog(game->assets), tilemap.map.id);
        if (asset != NULL) {
            RK_PUBLISH(game->events, rk_map_loaded, &(rk_map_loaded){maps.items[i], asset->id, asset->path});
        }
    }
    rk_array_free(&maps);
}

void rk_map_events_start(void *user, rk_scene *scene) {
    (void)user;
    // Not yet: the scene's start hooks may still subscribe.
    RK_SUBSCRIBE(scene->game->events, rk_scene_started, announce_maps, .owner = scene);
}

// Writes the swarm's solid cells for hash_runner, whose cross build has no libraries to read a map with.
// Usage: write_tiles SWARM_PROJECT OUT
#include "base/os/file.h"
#include "ecs/world.h"
#include <retick/game.h>
#include <retick/host.h>
#include <retick/tilemap.h>

extern const rk_module swarm_module;

int main(int argument_count, char **arguments) {
    rk_builder *builder = argument_count == 3 ? rk_builder_create(&(rk_builder_desc){.project = arguments[1]}) : NULL;
    if (builder == NULL) {
        return 1;
    }
    rk_builder_add_standard(builder);
    rk_builder_add_module(builder, &swarm_module);
    rk_game *game = rk_builder_build(
        builder, &(rk_game_desc){.scene = {"map", RK_STRINGS("map=meadow.tmx")}, .ignores_user = true});
    if (game == NULL) {
        return 1;
    }
    const rk_tiles *tiles = rk_world_shared(rk_scene_world(rk_game_scene(game)), RK_TYPE(rk_tiles), NULL);
    const size_t word_count = ((size_t)tiles->columns * (size_t)tiles->rows + 31) / 32;
    rk_text grid = {0};
    rk_text_append_bytes(&grid, tiles, sizeof *tiles);
    rk_text_append_bytes(&grid, tiles->bits, word_count * sizeof(uint32_t));
    const bool is_written = rk_write_file(arguments[2], grid.items, grid.count, NULL);
    rk_array_free(&grid);
    return rk_game_destroy(game) == 0 && is_written ? 0 : 1;
}

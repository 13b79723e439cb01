// Writes what hash_runner needs to take up a recording of the swarm, since its cross build has no libraries to read a
// map, a prefab or a data file with: the clips and solid cells, and the state after the first tick, which spawns
// everything. Usage: write_start SWARM_PROJECT RECORDING OUT_TILES OUT_STATE
#include "base/hash.h"
#include "ecs/world.h"
#include "flat_sheet.h"
#include "runtime/game.h"
#include <retick/host.h>
#include <retick/tilemap.h>

extern const rk_module swarm_module;

static flat_sheet flatten_sheet(const rk_world *world) {
    flat_sheet flat = {rk_hash_name("creatures/creatures.sheet")};
    const rk_sheet *sheet = rk_resident_sheet(world->resident, (rk_sheet_ref){flat.id});
    for (uint32_t i = 0; i < sheet->clip_count && i < FLAT_CLIPS && sheet->clips[i].step_count <= FLAT_STEPS; i++) {
        flat.clips[flat.sheet.clip_count++] = sheet->clips[i];
        for (uint32_t step = 0; step < sheet->clips[i].step_count; step++) {
            flat.steps[i][step] =
                (rk_clip_step){sheet->clips[i].steps[step].frame, sheet->clips[i].steps[step].seconds};
        }
    }
    return flat;
}

static bool write_tiles(const rk_world *world, const char *path) {
    const rk_tiles *tiles = rk_world_shared(world, RK_TYPE(rk_tiles), NULL);
    const size_t word_count = ((size_t)tiles->columns * (size_t)tiles->rows + 31) / 32;
    rk_text grid = {0};
    const flat_sheet sheet = flatten_sheet(world);
    rk_text_append_bytes(&grid, &sheet, sizeof sheet);
    rk_text_append_bytes(&grid, tiles, sizeof *tiles);
    rk_text_append_bytes(&grid, tiles->bits, word_count * sizeof(uint32_t));
    const bool is_written = rk_write_file(path, grid.items, grid.count, NULL);
    rk_array_free(&grid);
    return is_written;
}

static bool write_state(const rk_sim *sim, const char *path) {
    size_t size = 0;
    uint8_t *snapshot = rk_sim_save(sim, &size);
    const bool is_written = rk_write_file(path, snapshot, size, NULL);
    free(snapshot);
    return is_written;
}

static rk_game *start_game(const char *project, rk_tape *replay, rk_report *report) {
    rk_builder *builder = rk_builder_create(&(rk_builder_desc){.project = project, .report = report});
    if (builder == NULL) {
        return NULL;
    }
    rk_builder_add_standard(builder);
    rk_builder_add_module(builder, &swarm_module);
    return rk_builder_assemble(builder, &(rk_game_desc){.ignores_user = true}, &(rk_session_desc){.replay = replay});
}

int main(int argument_count, char **arguments) {
    rk_tape replay;
    if (argument_count != 5 || !rk_tape_load(&replay, RK_TAPE_RECORDING, arguments[2], NULL)) {
        return 1;
    }
    // Silent, because scripts that are linked in have no source hash, and the recording would warn of that.
    rk_report report = {0};
    rk_game *game = start_game(arguments[1], &replay, &report);
    bool ok = game != NULL && rk_game_start(game, &(rk_scene_request){0});
    if (ok) {
        rk_game_step(game, 1);
        rk_game_frame(game, 0);
        ok = write_tiles(game->frame.world, arguments[3]) && write_state(rk_game_sim(game), arguments[4]);
    }
    ok &= rk_game_destroy(game) == 0;
    rk_tape_free(&replay);
    return ok ? 0 : 1;
}

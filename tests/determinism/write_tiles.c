// Writes the swarm's solid cells for hash_runner, whose cross build has no libraries to read a map with.
// Usage: write_tiles SWARM_PROJECT OUT
#include "host/game.h"

extern const rk_module swarm_module;

int main(int argument_count, char **arguments) {
    rk_report report = rk_report_to_stderr();
    rk_project project;
    if (argument_count != 3 || !rk_project_load(&project, arguments[1], &report)) {
        return 1;
    }
    const rk_game_desc desc = {.content = {&project, &swarm_module}, .options.headless = true, .report = &report};
    rk_game game;
    bool ok = rk_game_start(&game, &desc);
    if (ok) {
        const rk_tiles *tiles = rk_stage_tiles(game.stage);
        const size_t word_count = ((size_t)tiles->columns * (size_t)tiles->rows + 31) / 32;
        rk_text grid = {0};
        rk_text_append_bytes(&grid, tiles, sizeof *tiles);
        rk_text_append_bytes(&grid, tiles->bits, word_count * sizeof(uint32_t));
        ok = rk_write_file(arguments[2], grid.items, grid.count, NULL);
        rk_array_free(&grid);
    }
    ok &= rk_game_finish(&game) == RK_STATUS_OK;
    rk_project_free(&project);
    return ok ? 0 : 1;
}

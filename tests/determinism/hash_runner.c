// Prints hashes that every build must agree on. It needs no library but libc, so it also runs on another processor.
// Usage: hash_runner SWARM_RECORDING SWARM_TILES SWARM_STATE
#include "base/os/file.h"
#include "churn_game.h"
#include "flat_sheet.h"
#include "sim/tape/tape.h"
#include "yard_scenes.h"
#include <retick/tilemap.h>
#include <rk_camera_module.h>
#include <rk_flow_field_module.h>
#include <rk_lighting_module.h>
#include <rk_neighbour_module.h>
#include <rk_particle_module.h>
#include <rk_physics_module.h>
#include <rk_sound_module.h>
#include <rk_sprite_module.h>
#include <rk_tilemap_module.h>
#include <stdio.h>

// Declared here because its header would bring a second project's constants.
extern const rk_module swarm_module;

static void print_hash(const char *game, rk_sim *sim) {
    printf("%s tick %llu hash %016llx\n", game, (unsigned long long)rk_sim_now(sim),
           (unsigned long long)rk_sim_hash(sim));
}

static void play_churn(void) {
    rk_sim *sim = churn_create_crowd((rk_sim_desc){.seed = 7, .thread_count = 2, .always_parallel = true}, 3000);
    // Processors disagree about the NaN that this makes.
    const rk_value runaway[] = {RK_VALUE(Drift, .speed = {0, __builtin_inff()}), RK_VALUE(Kind)};
    rk_world_spawn(rk_sim_world(sim), runaway, RK_COUNT(runaway), NULL);
    churn_play(sim, 200);
    print_hash("churn", sim);
    rk_sim_destroy(sim);
}

static void play_yard(rk_sim_desc desc) {
    desc.seed = 7;
    rk_sim *sim = yard_create_sim(desc);
    yard_add_playground(rk_sim_world(sim), 0.3f);
    for (int tick = 0; tick < 3000; tick++) {
        rk_sim_tick(sim);
    }
    print_hash("physics", sim);
    rk_sim_destroy(sim);
}

/// `grid` is the sheet, then the view, then its bits, and `start` a snapshot: what write_start wrote.
static bool replay_swarm(const rk_tape *replay, const rk_text *grid, const rk_text *start, rk_report *report) {
    rk_tiles tiles;
    flat_sheet flat;
    memcpy(&flat, grid->items, sizeof flat);
    memcpy(&tiles, grid->items + sizeof flat, sizeof tiles);
    tiles.bits = (const uint32_t *)(grid->items + sizeof flat + sizeof tiles);
    flat.sheet.clips = flat.clips;
    for (size_t i = 0; i < FLAT_CLIPS; i++) {
        flat.clips[i].steps = flat.steps[i];
    }
    rk_resident_asset slots[2] = {0};
    slots[flat.id & 1] = (rk_resident_asset){flat.id, RK_TYPE(rk_animation), &flat.sheet};
    const rk_resident resident = {slots, 1};
    const rk_module *const modules[] = {&rk_tilemap_module,
                                        &rk_sprite_module,
                                        &rk_camera_module,
                                        &rk_sound_module,
                                        &rk_lighting_module,
                                        &rk_particle_module,
                                        &rk_physics_module,
                                        &rk_flow_field_module,
                                        &rk_neighbour_module,
                                        &swarm_module,
                                        NULL};
    const rk_segment *segment = replay->segments.items[0];
    const rk_terms *terms = &segment->terms;
    const rk_sim_desc desc = {.modules = modules,
                              .seed = terms->seed,
                              .player_count = terms->player_count,
                              .actions = terms->actions,
                              .action_count = terms->action_count};
    rk_sim *sim = rk_sim_create(&desc, NULL);
    rk_sim_set_resident(sim, &resident);
    const bool ok = rk_sim_lend(sim, (rk_value){RK_TYPE(rk_tiles), &tiles}, NULL) &&
                    rk_sim_load(sim, (const uint8_t *)start->items, start->count, replay->path, report);
    while (ok && rk_sim_now(sim) < segment->end) {
        rk_segment_feed(segment, rk_sim_now(sim), sim);
        rk_sim_tick(sim);
    }
    print_hash("swarm", sim);
    rk_sim_destroy(sim);
    return ok;
}

int main(int argument_count, char **arguments) {
    if (argument_count != 4) {
        return 2;
    }
    rk_report report = rk_report_to_stderr();
    rk_tape replay = {0};
    rk_text grid = {0};
    rk_text start = {0};
    rk_error err;
    const bool is_read = rk_tape_load(&replay, RK_TAPE_RECORDING, arguments[1], &err) &&
                         rk_read_file(arguments[2], &grid, &err) && rk_read_file(arguments[3], &start, &err);
    if (!is_read) {
        rk_report_add(&report, &err);
    }
    const bool ok = is_read && replay_swarm(&replay, &grid, &start, &report);
    play_churn();
    play_yard((rk_sim_desc){.thread_count = 1});
    play_yard((rk_sim_desc){.thread_count = 1, .no_simd = true});
    play_yard((rk_sim_desc){.thread_count = 3, .always_parallel = true, .chunk_rows = 256});
    rk_tape_free(&replay);
    rk_array_free(&grid);
    rk_array_free(&start);
    return ok ? 0 : 1;
}

#include "timed_game.h"

#include "ecs/world.h"
#include "sim/sync_test.h"

static void write_down(void *user, const rk_message *message) {
    timed_game *game = user;
    rk_text_printf(&game->said, "%s\n", message->text);
}

int timed_create(void **state) {
    timed_game *game = RK_NEW(timed_game, 1);
    game->rate = *(const uint32_t *)*state;
    const rk_sim_desc desc = {.modules = (const rk_module *const[]){&timed_module, NULL},
                              .tick_rate = game->rate,
                              .player_count = 1,
                              .actions = &(rk_action_desc){"punch"},
                              .action_count = 1,
                              .on_message = write_down,
                              .user = game,
                              .chunk_rows = 256};
    game->sim = rk_sim_create(&desc, NULL);
    assert_non_null(game->sim);
    game->world = rk_sim_world(game->sim);
    *state = game;
    return 0;
}

int timed_destroy(void **state) {
    timed_game *game = *state;
    rk_sim_destroy(game->sim);
    rk_array_free(&game->said);
    free(game);
    return 0;
}

uint32_t timed_ticks(const timed_game *game, double seconds) {
    return rk_to_uint32(rk_round((float)(seconds * game->rate)));
}

void timed_tick(timed_game *game, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        rk_sim_tick(game->sim);
    }
}

void timed_run(timed_game *game, double seconds) {
    timed_tick(game, timed_ticks(game, seconds));
}

void timed_press(timed_game *game, uint64_t at) {
    assert_true(rk_sim_set_input(game->sim, (rk_input_change){at, 0, 0, 1}, NULL));
    assert_true(rk_sim_set_input(game->sim, (rk_input_change){at + 1, 0, 0, 0}, NULL));
}

static void tick_with_a_bot(timed_game *game) {
    const uint64_t now = rk_sim_now(game->sim);
    if (now % (game->rate / 5) == 3) {
        timed_press(game, now);
    }
    rk_sim_tick(game->sim);
}

void timed_check_rollback(timed_game *game, double seconds) {
    rk_error err = {0};
    for (uint32_t i = 0; i < timed_ticks(game, seconds); i++) {
        tick_with_a_bot(game);
        if (!rk_sync_test_run((rk_sync_test){.depth = 5, .chaos = true}, game->sim, &err)) {
            fail_msg("%s", err.message);
        }
    }
    const uint64_t start = rk_sim_now(game->sim);
    const uint64_t start_hash = rk_world_hash(game->world);
    for (uint32_t i = 0; i < timed_ticks(game, 0.4); i++) {
        tick_with_a_bot(game);
    }
    const uint64_t end_hash = rk_world_hash(game->world);
    assert_true(end_hash != start_hash);
    assert_true(rk_sim_rollback(game->sim, start, NULL));
    assert_true(rk_world_hash(game->world) == start_hash);
    timed_run(game, 0.4);
    assert_true(rk_world_hash(game->world) == end_hash);
    assert_string_equal(rk_text_string(&game->said), "");
}

uint32_t timed_pages_written_by_a_tick(timed_game *game, const rk_type *type) {
    rk_world_hash(game->world);
    rk_sim_tick(game->sim);
    const rk_layout *layout = rk_registry_find_component(&game->world->registry, type);
    const rk_tables *tables = &game->world->state->store.tables;
    uint32_t count = 0;
    for (size_t i = 0; i < tables->count; i++) {
        for (uint32_t column = 0; rk_table_has(tables->items[i], layout) && column < layout->column_count; column++) {
            const rk_strip *strip = &rk_table_strips_of(tables->items[i], layout)[column];
            for (uint32_t leaf = 0; leaf < rk_strip_leaf_count(strip); leaf++) {
                count += strip->leaves[leaf]->hashed_rows == 0;
            }
        }
    }
    return count;
}

void *timed_get(const timed_game *game, rk_entity entity, const rk_type *type, void *out) {
    assert_true(rk_entity_is_none(entity) ? rk_world_get_resource(game->world, type, out)
                                          : rk_world_get(game->world, entity, type, out));
    return out;
}

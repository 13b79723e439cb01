#include "sprite/theatre.h"

#include "base/hash.h"
#include "heap_watch.h"

static void a_steady_frame_allocates_nothing(void **state) {
    theatre *self = *state;
    test_write_quoted(self->space, "a.tmx",
                      MAP("width='2' height='1'", SHEET LAYER("1,2") "<objectgroup><object gid='1'/></objectgroup>"));
    SPAWN(self, RK_VALUE(rk_tilemap, .map = {rk_hash_name("a.tmx")}));
    SPAWN_LOCAL(self, AT(0, 0), RK_VALUE(rk_camera, .zoom = 1.5f));
    for (int i = 0; i < 500; i++) {
        SPAWN(self, RK_VALUE(rk_transform, .position = {0, (float)(i * 7 % 20)}, .rotation = (float)i),
              RK_VALUE(Walker, .step = {0.1f, -0.1f}),
              RK_VALUE(rk_sprite, .image = {rk_hash_name("sheet.png")}, .layer = i % 3, .y_sort = true));
    }
    assert_true(theatre_open(self, false));
    const rk_canvas canvas = {RK_ARENA_NEW(&self->space->arena, uint32_t, 64 * 64), 64, 64, 64};
    for (int round = 0; round < 20; round++) {
        rk_sim_tick(self->sim);
        const uint64_t before = heap_allocation_count();
        rk_stage_capture(self->stage, self->world, 1.0f / 512);
        rk_canvas_draw(&canvas, theatre_frame(self, 0.5f));
        assert_int_equal(heap_allocation_count() > before, round == 0);
    }
    assert_int_equal(self->frame.sprites.count, 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_IN_THEATRE(a_steady_frame_allocates_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

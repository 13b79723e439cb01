#include "sprite/theatre.h"

void theatre_start_sim(theatre *self) {
    const rk_module *const modules[] = {&walkers_module,
                                        &rk_tilemap_module,
                                        &rk_sprite_module,
                                        &rk_camera_module,
                                        &rk_lighting_module,
                                        &rk_physics_module,
                                        NULL};
    self->sim = rk_sim_create(&(rk_sim_desc){.modules = modules,
                                             .player_count = 1,
                                             .actions = &(rk_action_desc){"fire"},
                                             .action_count = 1,
                                             .thread_count = 1},
                              NULL);
    assert_non_null(self->sim);
    self->world = rk_sim_world(self->sim);
}

int theatre_create(void **state) {
    const int status = test_map_space(state);
    theatre *self = RK_NEW(theatre, 1);
    self->space = *state;
    theatre_start_sim(self);
    test_report_start(&self->problems);
    *state = self;
    return status;
}

void theatre_close(theatre *self) {
    rk_render_frame_free(&self->frame);
    rk_sim_destroy(self->sim);
    rk_stage_destroy(self->stage);
    rk_resident_free(&self->resident);
    rk_report leftovers = {0};
    rk_assets_close(self->assets, &leftovers);
    assert_int_equal(leftovers.error_count, 0);
    rk_catalog_free(&self->catalog);
}

int theatre_destroy(void **state) {
    theatre *self = *state;
    theatre_close(self);
    rk_array_free(&self->problems.lines);
    *state = self->space;
    free(self);
    return test_space_destroy(state);
}

bool theatre_open(theatre *self, bool without_images) {
    assert_true(rk_catalog_scan(&self->catalog, self->space->folder, NULL));
    self->assets = rk_stage_create_assets(&self->catalog);
    assert_true(rk_resident_load(&self->resident, self->assets, &self->problems.report));
    rk_sim_set_resident(self->sim, &self->resident.resident);
    self->stage = rk_stage_create(self->world, &(rk_stage_desc){self->assets, &self->problems.report, without_images,
                                                                .smoothing = self->smoothing});
    return self->stage != NULL &&
           rk_sim_lend(self->sim, (rk_value){RK_TYPE(rk_tiles), rk_stage_tiles(self->stage)}, NULL);
}

const rk_render_frame *theatre_frame(theatre *self, float blend) {
    rk_stage_build_frame(self->stage, self->world, &(rk_stage_shot){64, 64, blend}, &self->frame);
    return &self->frame;
}

rk_image theatre_picture(theatre *self) {
    return test_draw(self->space, theatre_frame(self, 1));
}

const char *theatre_problems(const theatre *self) {
    return rk_text_string(&self->problems.lines);
}

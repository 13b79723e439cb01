// The edit game's frames, through the editor's camera.
#include "editor/viewport/viewport.h"

#include "base/os/clock.h"
#include "editor/core/editor.h"
#include "editor/project/edit_game.h"
#include "editor/scenes/edit_world.h"
#include "host/screen.h"
#include "runtime/game.h"
#include <math.h>

enum { THUMBNAIL_WIDTH = 256, THUMBNAIL_HEIGHT = 160 };

static rk_screen *aim_screen(const rk_viewport_model *self, rk_viewport camera) {
    const rk_game *game = rk_editor_game(self->editor);
    rk_screen *screen = RK_SERVICE(game->services, rk_screen, NULL);
    atomic_store(&screen->width, camera.width);
    atomic_store(&screen->height, camera.height);
    screen->free_gaze = (rk_gaze){camera.center, fmin(fmax(camera.zoom, RK_MIN_ZOOM), RK_MAX_ZOOM)};
    screen->light_quality = self->settings.shows_lighting ? self->light_quality : RK_LIGHTING_OFF;
    return screen;
}

static const rk_render_frame *build_guest_picture(rk_viewport_model *self) {
    const rk_viewport *camera = &self->camera;
    const uint32_t scale = self->pixel_scale;
    const rk_viewport view = {camera->center, fmin(camera->zoom * scale, RK_MAX_ZOOM), camera->width * scale,
                              camera->height * scale};
    self->is_picture_stale = rk_edit_world_is_previewing(self->editor);
    self->picture_count++;
    rk_render_frame_begin(&self->guest_frame, view, rk_backdrop((rk_color){0}),
                          self->is_picture_stale ? (double)rk_clock_ns() / 1e9 : 0);
    self->guest->draw(self->guest->user, &self->guest_frame);
    rk_render_frame_end(&self->guest_frame);
    return &self->guest_frame;
}

const rk_render_frame *rk_viewport_build_picture(rk_viewport_model *self) {
    if (self->guest != NULL) {
        return build_guest_picture(self);
    }
    const rk_viewport *camera = &self->camera;
    const uint32_t scale = self->pixel_scale;
    rk_screen *screen = aim_screen(
        self, (rk_viewport){camera->center, camera->zoom * scale, camera->width * scale, camera->height * scale});
    rk_game *game = rk_editor_game(self->editor);
    rk_game_frame(game, rk_clock_ns());
    self->is_picture_stale = rk_edit_world_is_previewing(self->editor);
    self->are_visuals_stale |= self->is_picture_stale;
    self->picture_count++;
    rk_lighting *lighting = rk_stage_lighting(RK_SERVICE(game->frame.services, rk_shared_stage, NULL)->stage);
    lighting->preview = self->light_preview;
    const rk_render_frame *frame = rk_screen_draw(screen, game, 1);
    lighting->preview = RK_PREVIEW_NOTHING;
    if (memcmp(&lighting->tally, &self->light_tally, sizeof lighting->tally) != 0) {
        self->light_tally = lighting->tally;
        RK_QUEUE(self->editor->events, rk_light_tally_changed, &(rk_light_tally_changed){0});
        rk_editor_wake(self->editor);
    }
    return frame;
}

rk_canvas rk_viewport_render(rk_viewport_model *self) {
    const rk_render_frame *frame = rk_viewport_build_picture(self);
    const rk_canvas canvas = {RK_NEW(uint32_t, (size_t)frame->width * frame->height), frame->width, frame->height,
                              frame->width};
    rk_canvas_draw(&canvas, frame);
    return canvas;
}

void rk_viewport_save_thumbnail(rk_viewport_model *self) {
    const rk_viewport *camera = &self->camera;
    if (camera->width == 0 || self->guest != NULL || rk_editor_active_document(self->editor) == NULL) {
        return;
    }
    const double share = fmax((double)THUMBNAIL_WIDTH / camera->width, (double)THUMBNAIL_HEIGHT / camera->height);
    rk_screen *screen =
        aim_screen(self, (rk_viewport){camera->center, camera->zoom * share, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT});
    rk_arena arena = {0};
    // The hub does without one that cannot be written.
    rk_render_frame_save_png(rk_screen_draw(screen, rk_editor_game(self->editor), 1),
                             rk_editor_state_file(self->editor, &arena, "thumbnail.png"), NULL);
    rk_arena_free(&arena);
}

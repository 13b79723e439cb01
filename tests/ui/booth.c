#include "ui/booth.h"

#include "base/hash.h"
#include "base/os/clock.h"
#include "host/screen.h"
#include "modules/ui/layout.h"
#include "runtime/game.h"
#include <retick/host.h>

#define TICK_NS 10000000u

int booth_create(void **state) {
    const int status = test_space_create(state);
    booth *self = RK_NEW(booth, 1);
    self->space = *state;
    test_report_start(&self->problems);
    test_write_quoted(self->space, "game.json",
                      "{'name': 'Booth', 'start_scene': 'main.scene', 'tick_rate': 100, 'threads': 1,"
                      " 'assets.watch': false, 'players.local': 2,"
                      " 'window': {'width': 400, 'height': 300, 'background': '#000000'},"
                      " 'actions': {'fire': {'type': 'button', 'keys': ['Space', 'PadSouth']}}}");
    test_write_quoted(self->space, "assets/main.scene",
                      "{'entities': [{'local': true, 'components': {'rk_transform': {}, 'rk_camera': {'zoom': 2}}}]}");
    *state = self;
    return status;
}

int booth_destroy(void **state) {
    booth *self = *state;
    rk_game_destroy(self->game);
    assert_lacks(booth_problems(self), "still held");
    rk_array_free(&self->problems.lines);
    rk_array_free(&self->notes);
    *state = self->space;
    free(self);
    return test_space_destroy(state);
}

static void show(void *user, const rk_frame *frame) {
    booth *self = user;
    if (self->show != NULL) {
        self->show(self, frame);
    }
}

static rk_screen *screen_of(const booth *self) {
    return RK_SERVICE(rk_game_services(self->game), rk_screen, NULL);
}

void booth_start(booth *self, const char *const *settings) {
    rk_game_destroy(self->game);
    rk_builder *builder = rk_builder_create(&(rk_builder_desc){self->space->folder, &self->problems.report});
    assert_non_null(builder);
    rk_builder_add_standard(builder);
    rk_builder_add_hook(builder, &(rk_hook_desc){.name = "show", .run = show, .user = self});
    assert_true(self->module == NULL || rk_builder_add_module(builder, self->module));
    if (self->network != NULL) {
        rk_builder_add_service(builder, &(rk_service_desc){.name = "rk_network", .instance = self->network});
    }
    const rk_game_desc desc = {.settings = settings, .ignores_user = true, .waits_for_scenes = true};
    self->game = rk_builder_assemble(builder, &desc, &(rk_session_desc){0});
    assert_non_null(self->game);
    screen_of(self)->loads_images = screen_of(self)->is_watched = !self->has_no_picture;
    assert_true(rk_game_start(self->game, &self->game->parts->project.start_scene));
    rk_game_frame(self->game, self->now);
}

void booth_frame(booth *self) {
    self->now += TICK_NS;
    rk_game_frame(self->game, self->now);
}

void booth_resize(booth *self, uint32_t width, uint32_t height) {
    screen_of(self)->width = width;
    screen_of(self)->height = height;
}

static void count_reload(void *user, const rk_asset_reloaded *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    ++*(uint32_t *)user;
}

void booth_reload(booth *self, const char *name) {
    uint32_t count = 0;
    RK_SUBSCRIBE(self->game->events, rk_asset_reloaded, count_reload, .user = &count, .owner = &count);
    rk_assets_reload(self->game->assets, rk_hash_name(name));
    for (const uint64_t start = rk_clock_ns(); count == 0 && rk_clock_ns() - start < 3000 * (uint64_t)TICK_NS;) {
        booth_frame(self);
    }
    rk_events_drop_owner(self->game->events, &count);
    assert_int_equal(count, 1);
    booth_frame(self);
}

rk_image booth_picture(booth *self) {
    return test_draw(self->space, rk_screen_draw(screen_of(self), self->game, 1));
}

const char *booth_problems(const booth *self) {
    return rk_text_string(&self->problems.lines);
}

const char *booth_take_notes(booth *self) {
    const char *notes = rk_arena_string(&self->space->arena, rk_text_string(&self->notes));
    rk_array_free(&self->notes);
    return notes;
}

static rk_rect bounds_where(rk_image image, rk_color color, bool is_equal) {
    rk_rect bounds = {{1e9f, 1e9f}, {0, 0}};
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width; x++) {
            const rk_color found = test_pixel(image, x, y);
            if ((found.r == color.r && found.g == color.g && found.b == color.b) == is_equal) {
                bounds = (rk_rect){{rk_min(bounds.min.x, (float)x), rk_min(bounds.min.y, (float)y)},
                                   {rk_max(bounds.max.x, (float)x + 1), rk_max(bounds.max.y, (float)y + 1)}};
            }
        }
    }
    return rk_rect_is_empty(bounds) ? (rk_rect){0} : bounds;
}

rk_rect ink_bounds(rk_image image) {
    return bounds_where(image, (rk_color){0}, false);
}

rk_rect color_bounds(rk_image image, rk_color color) {
    return bounds_where(image, color, true);
}

bool images_are_equal(rk_image a, rk_image b) {
    return a.width == b.width && a.height == b.height &&
           memcmp(a.pixels, b.pixels, (size_t)a.width * a.height * 4) == 0;
}

rk_rect booth_find(booth *self, const char *text) {
    rk_ui *ui = RK_SERVICE(rk_game_services(self->game), rk_ui, NULL);
    rk_ui_ensure_layout(ui);
    for (size_t i = 0; i < ui->shown.widgets.count; i++) {
        if (strcmp(ui->shown.widgets.items[i].desc.text, text) == 0) {
            return ui->shown.widgets.items[i].rect;
        }
    }
    return (rk_rect){0};
}

void booth_tap(booth *self, const rk_key *keys) {
    for (; *keys != RK_KEY_NONE; keys++) {
        rk_game_send_key(self->game, *keys, true, self->now);
        rk_game_send_key(self->game, *keys, false, self->now);
    }
    booth_frame(self);
}

void booth_push(booth *self, uint32_t gamepad, rk_gamepad_button button) {
    rk_game_send_gamepad_button(self->game, gamepad, button, true, self->now);
    rk_game_send_gamepad_button(self->game, gamepad, button, false, self->now);
    booth_frame(self);
}

void booth_drag(booth *self, rk_vec2 from, rk_vec2 to) {
    rk_game_send_mouse_move(self->game, from, self->now);
    rk_game_send_mouse_button(self->game, RK_MOUSE_LEFT, true, self->now);
    rk_game_send_mouse_move(self->game, to, self->now);
    rk_game_send_mouse_button(self->game, RK_MOUSE_LEFT, false, self->now);
    booth_frame(self);
}

void booth_click(booth *self, const char *text) {
    const rk_vec2 center = rk_rect_center(booth_find(self, text));
    booth_drag(self, center, center);
}

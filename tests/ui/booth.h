#pragma once
#include "render/pictures.h"

#include <retick/retick.h>
#include <retick/transport.h>

/// A game for two on simulated time, with a black picture of 400 by 300 pixels. Space and PadSouth are its one button.
typedef struct booth booth;
struct booth {
    test_space *space;
    test_report problems;
    rk_game *game;
    uint64_t now;
    bool has_no_picture;
    const rk_module *module; ///< For the next game. May be NULL, as may the next.
    rk_network *network;
    void (*show)(booth *self, const rk_frame *frame); ///< Runs in each frame. May be NULL.
    rk_text notes;
};

int booth_create(void **state);
int booth_destroy(void **state);
#define TEST_IN_BOOTH(test) cmocka_unit_test_setup_teardown(test, booth_create, booth_destroy)

/// Starts the game afresh, and runs its first frame. `settings` may be NULL.
void booth_start(booth *self, const char *const *settings);
/// Runs a frame with one tick in it.
void booth_frame(booth *self);
void booth_resize(booth *self, uint32_t width, uint32_t height);
/// Has a file imported again, and runs frames until the game has heard of that.
void booth_reload(booth *self, const char *name);
/// Of the last frame.
rk_image booth_picture(booth *self);
const char *booth_problems(const booth *self);
/// Returns the notes since the last call.
const char *booth_take_notes(booth *self);

/// The box around the pixels that are not black.
rk_rect ink_bounds(rk_image image);
/// The box around the pixels of exactly that colour.
rk_rect color_bounds(rk_image image, rk_color color);
bool images_are_equal(rk_image a, rk_image b);

/// Where the first shown widget with that text lies.
rk_rect booth_find(booth *self, const char *text);
/// Each of these three runs a frame afterwards. `keys` ends with RK_KEY_NONE.
void booth_tap(booth *self, const rk_key *keys);
#define TAP(self, ...) booth_tap((self), (const rk_key[]){__VA_ARGS__, RK_KEY_NONE})
void booth_push(booth *self, uint32_t gamepad, rk_gamepad_button button);
/// Presses the left button at one place, and lets go at another.
void booth_drag(booth *self, rk_vec2 from, rk_vec2 to);
void booth_click(booth *self, const char *text);

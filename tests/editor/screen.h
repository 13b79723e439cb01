#pragma once
#include "desk.h"

#include "editor/shell/shell.h"

// Tests of views. The editor runs in the test's process, on an Xvfb of its own, and xdotool works it from outside. Any
// warning from GTK ends the program.
//
// A `what` is a widget's name, or else the text of a label. "A > B" looks for B inside A. Only what shows is found, in
// the newest window first.

typedef struct screen {
    desk *desk; ///< Its `editor` is the app's, as of the last call here.
    rk_app *app;
} screen;

/// For cmocka_run_group_tests. They start and stop the display.
int screen_start(void **state);
int screen_stop(void **state);
/// As at a desk, with an app that shows nothing yet.
int screen_create(void **state);
int screen_destroy(void **state);
#define TEST_ON_SCREEN(test) cmocka_unit_test_setup_teardown(test, screen_create, screen_destroy)

/// Opens the desk's project in place of any other, and waits until its window has the keyboard.
rk_editor *screen_open(screen *s, bool is_trusted);

/// NULL if it does not show now.
GtkWidget *screen_peek(const char *what);
/// Waits until it shows.
GtkWidget *screen_find(screen *s, const char *what);

typedef struct screen_point {
    int x, y;
} screen_point;

/// A point of a widget, on the screen, by shares of its width and height.
screen_point screen_place(screen *s, const char *what, double across, double down);
screen_point screen_place_of(screen *s, GtkWidget *widget, double across, double down);

// Each returns once the editor has handled the input and drawn.

/// The words are parted by spaces.
void screen_xdotool(screen *s, const char *format, ...) RK_PRINTF(2, 3);
void screen_click(screen *s, const char *what);
void screen_double_click(screen *s, const char *what);
void screen_drag(screen *s, screen_point from, screen_point to);
/// Such as "ctrl+s" or "Down Down Return".
void screen_keys(screen *s, const char *keys);
void screen_type(screen *s, const char *text);

/// Handles what is waiting, and lets each window draw.
void screen_settle(screen *s);
/// Fails the test once it has been called for half a minute with the same `waits`. Returns true.
bool screen_nap(screen *s, uint32_t *waits, const char *awaited);
#define SCREEN_AWAIT(s, condition) for (uint32_t waits = 0; !(condition) && screen_nap((s), &waits, #condition);)
/// Writes NAME.png into the folder that RETICK_SCREENSHOTS names, if it is set.
void screen_shoot(screen *s, const char *name);

#include "host/backend.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "render/codes.h"

#define BACKEND_FROM_PROGRAM "../lib/retick/librk_backend_sdl.so"

static bool load_backend(rk_display *display, const char *path, rk_error *err) {
    rk_error cause = {0};
    display->library = rk_library_open(path, &cause);
    if (display->library == NULL) {
        return rk_fail(
            err, RK_CODE_WINDOW_NO_BACKEND, (rk_place){path},
            "the window backend did not load (%.*s); install SDL2 and build Retick again, or run with --headless",
            (int)strcspn(cause.message, ";"), cause.message);
    }
    display->backend = rk_library_find(display->library, RK_WINDOW_BACKEND_SYMBOL);
    if (display->backend == NULL || display->backend->format != RK_WINDOW_BACKEND_FORMAT) {
        return rk_fail(err, RK_CODE_WINDOW_NO_BACKEND, (rk_place){path},
                       "the window backend belongs to another version of Retick; build Retick again");
    }
    return true;
}

bool rk_display_open(rk_display *display, const rk_window_desc *desc, rk_error *err) {
    *display = (rk_display){0};
    rk_arena arena = {0};
    const char *program = rk_path_of_program(&arena);
    const char *folder = program != NULL ? rk_path_folder(&arena, program) : ".";
    const char *beside = rk_path_join(&arena, folder, BACKEND_FROM_PROGRAM);
    // A program that embeds the engine is built in a folder of its own.
    const bool uses_built =
        rk_path_kind_of(beside) == RK_PATH_MISSING && rk_path_kind_of(RETICK_BACKEND_PATH) == RK_PATH_FILE;
    if (load_backend(display, uses_built ? RETICK_BACKEND_PATH : beside, err)) {
        display->window = display->backend->open(desc, err);
    }
    rk_arena_free(&arena);
    if (display->window == NULL) {
        rk_display_close(display);
        return false;
    }
    return true;
}

void rk_display_close(rk_display *display) {
    if (display->window != NULL) {
        display->backend->close(display->window);
    }
    if (display->library != NULL) {
        rk_library_close(display->library);
    }
    *display = (rk_display){0};
}

#include "host/backend.h"

#include "host/backend_library.h"
#include "host/pane/pane.h"
#include "render/codes.h"

static bool load_backend(rk_display *display, rk_error *err) {
    rk_error cause = {0};
    display->backend = rk_backend_load("librk_backend_sdl" RK_LIBRARY_ENDING, RK_WINDOW_BACKEND_SYMBOL,
                                       RK_WINDOW_BACKEND_FORMAT, &display->library, &cause);
    return display->backend != NULL ||
           rk_fail(err, RK_CODE_WINDOW_NO_BACKEND, (rk_place){cause.file},
                   "the window backend did not load (%s); install SDL and build Retick again, or run with --headless",
                   cause.message);
}

/// It is a warning where Vulkan was asked for or was in use.
static void give_up_vulkan(rk_display *display, bool is_warning, const rk_error *cause) {
    rk_card_close(&display->card);
    display->drawing.wish = RK_WISH_SOFTWARE;
    rk_logger *logger = display->drawing.logger;
    if (is_warning) {
        RK_LOG(logger, RK_LOG_WARNING, "render", "RK%04u: drawing with the software renderer, as %s", cause->code,
               cause->message);
    } else {
        RK_LOG(logger, RK_LOG_INFO, "render", "drawing with the software renderer, as %.*s",
               (int)strcspn(cause->message, ";"), cause->message);
    }
}

static void start_vulkan(rk_display *display, bool vsync) {
    const bool is_asked_for = display->drawing.wish == RK_WISH_VULKAN;
    rk_gpu_desc desc = rk_drawing_gpu_desc(&display->drawing);
    desc.vsync = vsync;
    desc.create_surface = display->backend->create_surface;
    desc.window = display->window;
    rk_error cause = {0};
    if (!rk_card_open(&display->card, &desc, &cause)) {
        give_up_vulkan(display, is_asked_for, &cause);
        return;
    }
    display->drawing.wish = RK_WISH_VULKAN;
    RK_LOG(display->drawing.logger, RK_LOG_INFO, "render", "drawing with Vulkan on %s, as %s",
           display->card.backend->facts(display->card.gpu).name,
           is_asked_for ? "that was asked for" : "that is a graphics card");
}

static bool wants_vulkan(const rk_display *display) {
    const rk_renderer_wish wish = display->drawing.wish;
    return wish == RK_WISH_VULKAN || (wish == RK_WISH_AUTO && rk_may_have_graphics_card());
}

static void choose_renderer(rk_display *display, bool vsync) {
    if (wants_vulkan(display)) {
        start_vulkan(display, vsync);
        return;
    }
    RK_LOG(display->drawing.logger, RK_LOG_INFO, "render", "drawing with the software renderer, as %s",
           display->drawing.wish == RK_WISH_SOFTWARE
               ? "that was asked for"
               : "there is no graphics card, and Vulkan on the processor is slower");
    display->drawing.wish = RK_WISH_SOFTWARE;
}

bool rk_display_open(rk_display *display, const rk_window_desc *desc, const rk_drawing *drawing, rk_error *err) {
    *display = (rk_display){.drawing = drawing != NULL ? *drawing : (rk_drawing){RK_WISH_SOFTWARE}};
    rk_window_desc window = *desc;
    window.for_vulkan = wants_vulkan(display);
    if (load_backend(display, err)) {
        display->window = display->backend->open(&window, err);
    }
    if (display->window == NULL) {
        rk_display_close(display);
        return false;
    }
    choose_renderer(display, desc->vsync);
    return true;
}

void rk_display_open_pane(rk_display *display, rk_pane *pane, const rk_drawing *drawing) {
    *display = (rk_display){&rk_pane_backend, rk_pane_window_open(pane), .drawing = *drawing};
    choose_renderer(display, false);
}

void rk_display_close(rk_display *display) {
    rk_card_close(&display->card);
    if (display->window != NULL) {
        display->backend->close(display->window);
    }
    rk_library_close(display->library);
    *display = (rk_display){0};
}

static bool draw_on_card(rk_display *display, const rk_render_frame *frame) {
    const rk_card *card = &display->card;
    return display->backend == &rk_pane_backend
               ? rk_pane_window_draw(display->window, card, frame, &display->card_failure)
               : card->backend->draw(card->gpu, frame, &display->card_failure);
}

bool rk_display_present(rk_display *display, const rk_render_frame *frame, rk_error *err) {
    const rk_card *card = &display->card;
    if (card->gpu != NULL) {
        const bool is_visible = display->backend->is_visible(display->window);
        const bool is_drawn = !is_visible || draw_on_card(display, frame);
        // After a failure too: it tells the window to stay off this card, even if no frame was ever shown.
        display->backend->keep_rhythm(display->window, is_visible && !card->backend->facts(card->gpu).is_emulated);
        if (is_drawn) {
            return true;
        }
        give_up_vulkan(display, true, &display->card_failure);
    }
    rk_drawing_warn_of_shaders(&display->drawing, frame);
    return display->backend->present(display->window, frame, err);
}

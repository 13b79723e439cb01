#include "host/card.h"

#include "host/backend_library.h"
#include "render/canvas.h"
#include "render/codes.h"

bool rk_card_open(rk_card *card, const rk_gpu_desc *desc, rk_error *err) {
    *card = (rk_card){0};
    rk_error cause = {0};
    card->backend = rk_backend_load("librk_backend_vulkan" RK_LIBRARY_ENDING, RK_GPU_BACKEND_SYMBOL,
                                    RK_GPU_BACKEND_FORMAT, &card->library, &cause);
    if (card->backend != NULL) {
        card->gpu = card->backend->open(desc, err);
    } else {
        rk_fail(err, RK_CODE_GPU_UNAVAILABLE, (rk_place){cause.file},
                "the Vulkan backend did not load (%s); build Retick again, or use --renderer software", cause.message);
    }
    if (card->gpu == NULL) {
        rk_card_close(card);
        return false;
    }
    return true;
}

void rk_card_close(rk_card *card) {
    if (card->gpu != NULL) {
        card->backend->close(card->gpu);
    }
    rk_library_close(card->library);
    *card = (rk_card){0};
}

static void log_complaint(void *drawing, const char *text) {
    RK_LOG(((const rk_drawing *)drawing)->logger, RK_LOG_ERROR, "render.validation", "%s", text);
}

rk_gpu_desc rk_drawing_gpu_desc(rk_drawing *drawing) {
    return (rk_gpu_desc){.allows_emulation = drawing->wish == RK_WISH_VULKAN,
                         .complain = drawing->validates ? log_complaint : NULL,
                         .listener = drawing};
}

void rk_drawing_warn_of_shaders(rk_drawing *drawing, const rk_render_frame *frame) {
    if (frame->shadings.count > 0 && !drawing->has_warned_of_shaders) {
        drawing->has_warned_of_shaders = true;
        RK_LOG(drawing->logger, RK_LOG_WARNING, "render",
               "the software renderer draws without the game's shaders; they show with --renderer vulkan");
    }
}

bool rk_drawing_save_png(rk_drawing *drawing, const rk_render_frame *frame, const char *path, rk_error *err) {
    if (drawing->wish != RK_WISH_VULKAN) {
        rk_drawing_warn_of_shaders(drawing, frame);
        return rk_render_frame_save_png(frame, path, err);
    }
    const rk_gpu_desc desc = rk_drawing_gpu_desc(drawing);
    rk_card card;
    if (!rk_image_check_size(frame->width, frame->height, path, err) || !rk_card_open(&card, &desc, err)) {
        return false;
    }
    rk_image image = rk_image_create(frame->width, frame->height);
    bool ok = card.backend->read(card.gpu, frame, (uint32_t *)image.pixels, err);
    rk_card_close(&card);
    if (ok) {
        rk_image_straighten(&image);
        ok = rk_image_save_png(&image, path, err);
    }
    rk_image_free(&image);
    return ok;
}

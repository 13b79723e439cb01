#include "vulkan/card.h"

#include <stdio.h>

static void note_complaint(void *listener, const char *text) {
    test_card *card = listener;
    card->complaints++;
    (void)fprintf(stderr, "%s\n", text);
}

void test_card_open(test_card *card, rk_gpu_desc desc) {
    desc.allows_emulation = true;
    desc.complain = note_complaint;
    desc.listener = card;
    card->complaints = 0;
    // This also seeks hazards between frames, but in version 1.3.239 of the layer it crashes on a swapchain.
    if (desc.create_surface == NULL) {
        setenv("VK_LAYER_ENABLES", "VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT", 0);
    }
    rk_error err = {0};
    card->gpu = rk_vk_open(&desc, &err);
    assert_string_equal(err.message, "");
}

void test_card_close(test_card *card) {
    rk_vk_close(card->gpu);
    assert_int_equal(card->complaints, 0);
}

static rk_image read_pixels(test_card *card, const rk_render_frame *frame) {
    const rk_image image = rk_image_create(frame->width, frame->height);
    rk_error err = {0};
    rk_vk_read(card->gpu, frame, (uint32_t *)image.pixels, &err);
    assert_string_equal(err.message, "");
    return image;
}

rk_image test_card_draw(test_card *card, const rk_render_frame *frame) {
    const rk_image image = read_pixels(card, frame);
    rk_image_straighten(&image);
    return image;
}

size_t test_card_differences(test_card *card, const rk_render_frame *frame, int tolerance) {
    rk_image ours = read_pixels(card, frame);
    rk_image expected = rk_image_create(frame->width, frame->height);
    rk_canvas_draw(&(rk_canvas){(uint32_t *)expected.pixels, frame->width, frame->height, frame->width}, frame);
    size_t count = 0;
    for (size_t i = 0; i < (size_t)frame->width * frame->height; i++) {
        bool differs = false;
        for (size_t channel = i * 4; channel < i * 4 + 4; channel++) {
            differs |= abs(ours.pixels[channel] - expected.pixels[channel]) > tolerance;
        }
        count += differs;
    }
    rk_image_free(&ours);
    rk_image_free(&expected);
    return count;
}

#pragma once
#include "render/pictures.h"

#include "backends/vulkan/renderer.h"

/// The Vulkan renderer, with validation on.
typedef struct test_card {
    rk_gpu *gpu;
    _Atomic uint32_t complaints;
} test_card;

/// `desc` needs only what concerns a window. The card must stay where it is.
void test_card_open(test_card *card, rk_gpu_desc desc);
/// Fails if the validation layer has said anything.
void test_card_close(test_card *card);
/// As `rk_render_frame_to_image`.
rk_image test_card_draw(test_card *card, const rk_render_frame *frame);
/// Draws with both renderers, and counts the pixels in which a channel differs by more than `tolerance`.
size_t test_card_differences(test_card *card, const rk_render_frame *frame, int tolerance);

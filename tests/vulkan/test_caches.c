// What the Vulkan renderer keeps between frames, and when it lets go.
#include "vulkan/card.h"

enum { SIDE = 32, TILE = 2, BLOCKS = 400, STILL_MS = 100 };

// NOLINTBEGIN: the linker gives these names, and they have nowhere to count but a global.
static uint64_t allocations;
static PFN_vkAllocateMemory real_allocate_memory;

void *__real_malloc(size_t size), *__real_calloc(size_t count, size_t size), *__real_realloc(void *block, size_t size);
void *__wrap_malloc(size_t size), *__wrap_calloc(size_t count, size_t size), *__wrap_realloc(void *block, size_t size);

void *__wrap_malloc(size_t size) {
    allocations++;
    return __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    allocations++;
    return __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
    allocations++;
    return __real_realloc(block, size);
}
// NOLINTEND

static VkResult count_device_memory(VkDevice device, const VkMemoryAllocateInfo *info,
                                    const VkAllocationCallbacks *callbacks, VkDeviceMemory *memory) {
    allocations++;
    return real_allocate_memory(device, info, callbacks, memory);
}

/// A long strip of blocks, each of which fills the view.
typedef struct strip {
    test_card card;
    rk_render_frame frame;
    rk_texture *textures[2];
    rk_tile_still stills[2];
    rk_tile_look looks[4]; ///< Nothing, each still, and both in turn.
    uint32_t cells[BLOCKS][16 * 16];
    uint64_t edition;
} strip;

static rk_texture *plain_texture(uint8_t red) {
    return rk_texture_create(&(rk_image){1, 1, (uint8_t[]){red, 0, 0, 255}}, NULL);
}

static strip *open_strip(void) {
    strip *s = RK_NEW(strip, 1);
    test_card_open(&s->card, (rk_gpu_desc){0});
    for (uint32_t i = 0; i < 2; i++) {
        s->textures[i] = plain_texture((uint8_t)(100 + i));
        s->stills[i] = (rk_tile_still){s->textures[i], {{0, 0}, {TILE, 0}, {0, TILE}, 0, 0, 1, 1}, (i + 1) * STILL_MS};
        s->looks[i + 1] = (rk_tile_look){&s->stills[i], 1};
    }
    s->looks[3] = (rk_tile_look){s->stills, 2};
    for (uint32_t i = 0; i < BLOCKS * 256; i++) {
        s->cells[i / 256][i % 256] = (i / 100 + 1) % 3;
    }
    s->edition = 1;
    return s;
}

static void close_strip(strip *s) {
    test_card_close(&s->card);
    rk_render_frame_free(&s->frame);
    free(s->textures[0]);
    free(s->textures[1]);
    free(s);
}

static const rk_render_frame *show_block(strip *s, uint32_t block, uint64_t milliseconds) {
    rk_render_frame_begin(&s->frame, (rk_viewport){{SIDE / 2.0, SIDE / 2.0}, 1, SIDE, SIDE}, (rk_color){0}, 0);
    s->frame.milliseconds = milliseconds;
    const rk_tile_chunk chunk = {s->looks,          s->cells[block],      16, 16, 1, 16, .step = {TILE, TILE},
                                 .color = RK_WHITE, .edition = s->edition};
    rk_render_frame_add_chunk(&s->frame, &chunk, (rk_depth){0});
    rk_render_frame_add_sprite(&s->frame, NULL, &(rk_quad){{9, 9}, {3, 0}, {0, 3}, .color = RK_WHITE}, (rk_depth){0});
    rk_render_frame_end(&s->frame);
    return &s->frame;
}

/// Checks the picture, and returns how many uploads it took.
static uint64_t uploads_for(strip *s, uint64_t milliseconds) {
    const uint64_t before = rk_vk_facts(s->card.gpu).uploads;
    assert_int_equal(test_card_differences(&s->card, show_block(s, 0, milliseconds), 0), 0);
    return rk_vk_facts(s->card.gpu).uploads - before;
}

static void a_chunk_is_sent_again_only_for_a_new_edition_or_still(void **state) {
    (void)state;
    strip *s = open_strip();
    assert_int_equal(uploads_for(s, 0), 4);
    assert_int_equal(uploads_for(s, 12345), 0);

    s->cells[0][17] = 3;
    s->edition++;
    assert_int_equal(uploads_for(s, 0), 1);
    assert_int_equal(uploads_for(s, STILL_MS - 1), 0);
    assert_int_equal(uploads_for(s, STILL_MS), 1);
    assert_int_equal(uploads_for(s, STILL_MS * 2), 1);
    assert_int_equal(uploads_for(s, STILL_MS * 2 - 1), 1);

    s->edition = 0;
    for (uint32_t look = 0; look < 3; look++) {
        s->cells[0][18] = look;
        assert_int_equal(uploads_for(s, 0), 0);
    }
    close_strip(s);
}

static void scrolling_on_keeps_a_bounded_cache_and_allocates_nothing(void **state) {
    (void)state;
    strip *s = open_strip();
    real_allocate_memory = vkAllocateMemory;
    vkAllocateMemory = count_device_memory;
    uint64_t while_filling = 0;
    for (uint32_t block = 0; block < BLOCKS; block++) {
        while_filling = block <= BLOCKS / 2 ? allocations : while_filling;
        s->cells[block][5] = 3;
        assert_true(rk_vk_draw(s->card.gpu, show_block(s, block, 0), NULL));
        assert_true(rk_vk_draw(s->card.gpu, show_block(s, block, STILL_MS), NULL));
    }
    vkAllocateMemory = real_allocate_memory;
    assert_true(while_filling > 0);
    assert_int_equal(allocations, while_filling);
    assert_in_range(rk_vk_facts(s->card.gpu).kept_chunks, 1, BLOCKS / 4);
    assert_int_equal(uploads_for(s, 0), 1);
    close_strip(s);
}

static void textures_are_shared_by_id_and_dropped_when_long_unused(void **state) {
    (void)state;
    strip *s = open_strip();
    uploads_for(s, 0);
    free(s->textures[0]);
    s->textures[0] = plain_texture(100);
    s->stills[0].texture = s->textures[0];
    s->edition++;
    assert_int_equal(uploads_for(s, 0), 1);
    assert_int_equal(rk_vk_facts(s->card.gpu).kept_textures, 3);

    rk_render_frame_begin(&s->frame, s->frame.viewport, (rk_color){0}, 0);
    for (uint32_t i = 0; i < 610; i++) {
        assert_true(rk_vk_draw(s->card.gpu, &s->frame, NULL));
    }
    assert_int_equal(rk_vk_facts(s->card.gpu).kept_textures, 0);
    assert_int_equal(uploads_for(s, 0), 4);
    close_strip(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chunk_is_sent_again_only_for_a_new_edition_or_still),
        cmocka_unit_test(scrolling_on_keeps_a_bounded_cache_and_allocates_nothing),
        cmocka_unit_test(textures_are_shared_by_id_and_dropped_when_long_unused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

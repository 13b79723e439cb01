// Real maps from the shared corpus, against the pictures that Tiled's own rasteriser drew of them.
#include "support.h"

#include "assets/image.h"
#include "base/os/path.h"
#include "modules/tilemap/art.h"
#include "modules/tilemap/layout.h"
#include "vulkan/card.h"

/// What blending in 8 bits may differ by, in a channel that is weighted by its alpha.
#define ROUNDING 3

enum { PATH, ORIENTATION, FEATURES, WIDTH, HEIGHT, ORIGIN_X, ORIGIN_Y, COLUMN_COUNT };

typedef struct difference {
    size_t unequal, beyond_rounding;
} difference;

static difference compare(const rk_image *ours, const rk_image *reference) {
    difference found = {0};
    for (size_t i = 0; i < (size_t)ours->width * ours->height; i++) {
        const uint8_t *a = ours->pixels + i * 4;
        const uint8_t *b = reference->pixels + i * 4;
        if (memcmp(a, b, 4) == 0) {
            continue;
        }
        int gap = abs(a[3] - b[3]);
        for (int channel = 0; channel < 3; channel++) {
            gap = rk_max_int(gap, abs(rk_multiply_bytes(a[channel], a[3]) - rk_multiply_bytes(b[channel], b[3])));
        }
        found.unequal += gap > 0;
        found.beyond_rounding += gap > ROUNDING;
    }
    return found;
}

static bool is_partly_transparent(const rk_image *image) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        if (image->pixels[i * 4 + 3] != 0 && image->pixels[i * 4 + 3] != 255) {
            return true;
        }
    }
    return false;
}

/// With no card, the software renderer draws.
static rk_image draw(test_card *card, const rk_map_model *model, rk_area area, rk_report *report) {
    rk_map_art *art = rk_map_art_create(model, report);
    rk_render_frame frame = {0};
    const rk_viewport viewport = {rk_area_center(area), 1, (uint32_t)(area.max.x - area.min.x),
                                  (uint32_t)(area.max.y - area.min.y)};
    rk_render_frame_begin(&frame, viewport, (rk_color){0}, 0);
    rk_map_art_draw(art, &frame, (rk_point){0}, false);
    rk_render_frame_end(&frame);
    const rk_image image = card != NULL ? test_card_draw(card, &frame) : rk_render_frame_to_image(&frame);
    rk_render_frame_free(&frame);
    rk_map_art_destroy(art);
    return image;
}

static bool has_any(const char *features, const char *const *names) {
    while (*names != NULL && strstr(features, *names) == NULL) {
        names++;
    }
    return *names != NULL;
}

static int64_t number_in(const char *text) {
    int64_t number = 0;
    assert_true(rk_parse_int(text, &number));
    return number;
}

static bool matches_its_reference(test_space *space, test_card *card, const char *corpus, char *const *row) {
    const char *path = rk_path_join(&space->arena, corpus, row[PATH]);
    rk_report report = rk_report_to_stderr();
    rk_map_model *model = rk_map_model_load(path, &report);
    assert_non_null(model);
    const rk_area area = rk_map_picture_area(model);
    assert_int_equal((int64_t)-area.min.x, number_in(row[ORIGIN_X]));
    assert_int_equal((int64_t)-area.min.y, number_in(row[ORIGIN_Y]));
    rk_image ours = draw(card, model, area, &report);
    rk_map_model_destroy(model);
    assert_int_equal(report.error_count, 0);

    rk_image reference;
    assert_true(rk_image_load(&reference, rk_arena_format(&space->arena, "%s.ref.png", path), NULL));
    assert_int_equal(ours.width, reference.width);
    assert_int_equal(ours.height, reference.height);
    const difference found = compare(&ours, &reference);
    const bool has_partial_alpha = is_partly_transparent(&reference);
    const size_t pixels = (size_t)ours.width * ours.height;
    rk_image_free(&ours);
    rk_image_free(&reference);

    const bool resamples = has_any(row[FEATURES], (const char *const[]){"tile-object", "hex-rot", NULL});
    const bool blends =
        resamples || has_partial_alpha || has_any(row[FEATURES], (const char *const[]){"opacity", "tint", NULL});
    const bool matches = found.beyond_rounding <= (resamples ? pixels / 20000 : 0) && (blends || found.unequal == 0);
    if (found.unequal > 0) {
        print_message("%s: of %zu pixels %zu differ, %zu by more than rounding\n", row[PATH], pixels, found.unequal,
                      found.beyond_rounding);
    }
    return matches;
}

static void check_corpus(test_space *space, test_card *card, const char *corpus) {
    char *manifest =
        rk_arena_string(&space->arena, test_read(space, rk_path_join(&space->arena, corpus, "MANIFEST.tsv")));
    size_t count = 0;
    size_t matching = 0;
    strsep(&manifest, "\n");
    for (; manifest != NULL && *manifest != '\0'; count++) {
        char *row[COLUMN_COUNT];
        for (size_t column = 0; column < COLUMN_COUNT; column++) {
            row[column] = strsep(&manifest, "\t\n");
            assert_non_null(row[column]);
        }
        matching += matches_its_reference(space, card, corpus, row);
    }
    assert_true(count > 0);
    assert_int_equal(matching, count);
}

static void every_map_of_the_corpus_matches_its_reference(void **state) {
    check_corpus(*state, NULL, test_shared_path(*state, "corpus"));
}

static void every_map_of_the_corpus_matches_on_vulkan_too(void **state) {
    const char *corpus = test_shared_path(*state, "corpus");
    test_card card;
    test_card_open(&card, (rk_gpu_desc){0});
    check_corpus(*state, &card, corpus);
    test_card_close(&card);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_IN_SPACE(every_map_of_the_corpus_matches_its_reference),
                                       TEST_IN_SPACE(every_map_of_the_corpus_matches_on_vulkan_too)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

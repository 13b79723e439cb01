// Real maps from the shared corpus, against the pictures that Tiled's own rasteriser drew of them.
#include "support.h"

#include "assets/image.h"
#include "base/os/path.h"
#include "borders.h"
#include "modules/tilemap/art.h"
#include "modules/tilemap/layout.h"
#include "vulkan/card.h"

enum { PATH, ORIENTATION, FEATURES, WIDTH, HEIGHT, ORIGIN_X, ORIGIN_Y, COLUMN_COUNT };

/// Counts of pixels that differ from the reference.
typedef struct difference {
    size_t rounded, on_borders, wrong;
} difference;

static difference compare(const rk_render_frame *frame, const rk_image *ours, const rk_image *reference) {
    difference found = {0};
    // One wrong pixel settles it, and looking for the border of each is slow.
    for (uint32_t i = 0; i < ours->width * ours->height && found.wrong == 0; i++) {
        const uint8_t *a = ours->pixels + (size_t)i * 4;
        const uint8_t *b = reference->pixels + (size_t)i * 4;
        const int gap = memcmp(a, b, 4) == 0 ? 0 : gap_between(a, b);
        if (gap <= ROUNDING) {
            found.rounded += gap > 0;
        } else if (is_split_by_a_border(frame, i % ours->width, i / ours->width, a, b)) {
            found.on_borders++;
        } else {
            found.wrong++;
        }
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

/// With no card, the software renderer draws. `area` is the part of the map that `reference` shows.
static difference draw_and_compare(test_card *card, const rk_map_model *model, rk_area area,
                                   const rk_image *reference) {
    rk_report report = rk_report_to_stderr();
    rk_map_art *art = rk_map_art_create(model, &report);
    assert_int_equal(report.error_count, 0);
    rk_render_frame frame = {0};
    rk_render_frame_begin(&frame, (rk_viewport){rk_area_center(area), 1, reference->width, reference->height},
                          (rk_color){0}, 0);
    rk_map_art_draw(art, &frame, (rk_point){0}, false);
    rk_render_frame_end(&frame);
    rk_image ours = card != NULL ? test_card_draw(card, &frame) : rk_render_frame_to_image(&frame);
    const difference found = compare(&frame, &ours, reference);
    rk_image_free(&ours);
    rk_render_frame_free(&frame);
    rk_map_art_destroy(art);
    return found;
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

static rk_map_model *load(test_space *space, const char *path, rk_image *reference) {
    rk_report report = rk_report_to_stderr();
    rk_map_model *model = rk_map_model_load(path, &report);
    assert_non_null(model);
    assert_int_equal(report.error_count, 0);
    assert_true(rk_image_load(reference, rk_arena_format(&space->arena, "%s.ref.png", path), NULL));
    return model;
}

static bool matches_its_reference(test_space *space, test_card *card, const char *corpus, char *const *row) {
    rk_image reference;
    rk_map_model *model = load(space, rk_path_join(&space->arena, corpus, row[PATH]), &reference);
    const rk_area area = rk_map_picture_area(model);
    assert_int_equal((int64_t)-area.min.x, number_in(row[ORIGIN_X]));
    assert_int_equal((int64_t)-area.min.y, number_in(row[ORIGIN_Y]));
    assert_int_equal((uint32_t)(area.max.x - area.min.x), reference.width);
    assert_int_equal((uint32_t)(area.max.y - area.min.y), reference.height);
    const difference found = draw_and_compare(card, model, area, &reference);
    const bool has_partial_alpha = is_partly_transparent(&reference);
    rk_image_free(&reference);
    rk_map_model_destroy(model);

    const bool resamples = has_any(row[FEATURES], (const char *const[]){"tile-object", "hex-rot", NULL});
    const bool blends =
        resamples || has_partial_alpha || has_any(row[FEATURES], (const char *const[]){"opacity", "tint", NULL});
    if (found.rounded + found.on_borders + found.wrong > 0) {
        print_message("%s: %zu pixels differ by rounding and %zu lie on a texel's border%s\n", row[PATH], found.rounded,
                      found.on_borders, found.wrong > 0 ? ", and then one is wrong" : "");
    }
    return found.wrong == 0 && (resamples || found.on_borders == 0) && (blends || found.rounded == 0);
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

static void borders_do_not_excuse_a_map_that_is_a_fiftieth_of_a_pixel_off(void **state) {
    const char *path = test_shared_path(*state, "corpus/tiled/tiled-examples/sticker-knight/map/sandbox.tmx");
    rk_image reference;
    rk_map_model *model = load(*state, path, &reference);
    const rk_area area = rk_map_picture_area(model);
    assert_int_equal(draw_and_compare(NULL, model, rk_area_moved(area, (rk_point){0.02, 0}), &reference).wrong, 1);
    assert_int_equal(draw_and_compare(NULL, model, rk_area_moved(area, (rk_point){0, 0.02}), &reference).wrong, 1);
    rk_image_free(&reference);
    rk_map_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_IN_SPACE(every_map_of_the_corpus_matches_its_reference),
                                       TEST_IN_SPACE(every_map_of_the_corpus_matches_on_vulkan_too),
                                       TEST_IN_SPACE(borders_do_not_excuse_a_map_that_is_a_fiftieth_of_a_pixel_off)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

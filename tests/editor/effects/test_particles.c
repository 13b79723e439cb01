#include "scenes/scene_desk.h"

#include "base/hash.h"
#include "base/os/clock.h"
#include "editor/assets/assets.h"
#include "editor/core/extensions.h"
#include "editor/curves/stops.h"
#include "editor/documents/json_tree.h"
#include "editor/particles/editing.h"
#include "editor/project/edit_game.h"
#include "editor/scenes/selection.h"
#include "editor/viewport/viewport.h"

#define STYLE(fields) "{'format': 1, 'type': 'rk_particle_style', 'fields': {" fields "}}\n"
#define RED STYLE("'rate': 50, 'size': [8, 8], 'color_over_life': [[255, 0, 0, 255]]")
enum { SIDE = 64 };

static const char scene_text[] =
    "{'entities': [{'name': 'torch', 'components': {'rk_transform': {}, 'rk_emitter': {'style': 'red.data'}}}, "
    "{'name': 'rock', 'components': {'rk_transform': {'position': [900, 0]}, "
    "'rk_emitter': {'preset': 'RK_PARTICLES_SMOKE'}}}]}\n";

static rk_particle_editing *open_project(desk *d) {
    test_write_quoted(d->space, "assets/red.data", RED);
    desk_scene(d, scene_text);
    rk_viewport_model *viewport = rk_viewport_of(d->editor);
    rk_viewport_resize(viewport, SIDE, SIDE, 1);
    viewport->camera = (rk_viewport){.zoom = 1, .width = SIDE, .height = SIDE};
    return RK_EDITOR_SERVICE(d->editor, rk_particle_editing);
}

static rk_document *open_style(desk *d, const char *path) {
    RK_PUBLISH(rk_editor_events(d->editor), rk_file_wanted, &(rk_file_wanted){{path}});
    rk_document *style = RK_EDITOR_SERVICE(d->editor, rk_particle_editing)->document;
    assert_non_null(style);
    return style;
}

static void set(desk *d, rk_document *document, rk_handle entity, const char *path, const char *value) {
    assert_true(rk_property_set(document, &entity, 1, path, desk_json(d, value), NULL));
}

/// As 0xRRGGBB.
static uint32_t middle_of(const rk_render_frame *frame) {
    const rk_image image = rk_render_frame_to_image(frame);
    const uint8_t *pixel = image.pixels + 4 * ((size_t)image.height / 2 * image.width + image.width / 2);
    const uint32_t color = (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
    free(image.pixels);
    return color;
}

static uint64_t hash_of(rk_image image) {
    const uint64_t hash = rk_hash_bytes(image.pixels, (size_t)4 * image.width * image.height);
    free(image.pixels);
    return hash;
}

static const rk_render_frame *scene_picture(desk *d) {
    return rk_viewport_build_picture(rk_viewport_of(d->editor));
}

static const rk_render_frame *preview_picture(rk_particle_editing *model) {
    rk_particle_preview_advance(&model->preview, 0.1f);
    return rk_particle_preview_draw(&model->preview, SIDE, SIDE);
}

static void an_unsaved_edit_shows_at_once_in_the_preview_and_the_scene(void **state) {
    desk *d = *state;
    rk_particle_editing *model = open_project(d);
    rk_document *style = open_style(d, "assets/red.data");
    assert_int_equal(middle_of(preview_picture(model)), 0xff0000);
    assert_int_equal(middle_of(scene_picture(d)), 0xff0000);

    set(d, style, 0, "color_over_life", "[[0, 255, 0, 255]]");
    assert_true(rk_viewport_of(d->editor)->is_picture_stale);
    assert_int_equal(middle_of(preview_picture(model)), 0x00ff00);
    assert_int_equal(middle_of(scene_picture(d)), 0x00ff00);
    rk_edit_world_set_preview(d->editor, true);
    rk_edit_world_set_preview(d->editor, false);
    assert_int_equal(middle_of(scene_picture(d)), 0x00ff00);

    rk_editor_undo(d->editor);
    assert_int_equal(middle_of(preview_picture(model)), 0xff0000);
    rk_editor_redo(d->editor);
    rk_document_close(style);
    assert_null(model->document);
    assert_int_equal(middle_of(scene_picture(d)), 0xff0000);
    assert_int_not_equal(middle_of(preview_picture(model)), 0x00ff00);
}

static uint64_t scene_hash(desk *d) {
    rk_sleep_ns(20000000);
    return hash_of(rk_render_frame_to_image(scene_picture(d)));
}

static void particles_stand_still_in_edit_mode_and_go_with_their_emitter(void **state) {
    desk *d = *state;
    open_project(d);
    rk_document *scene = rk_editor_active_document(d->editor);
    rk_viewport *camera = &rk_viewport_of(d->editor)->camera;
    camera->center.y = 500;
    const uint64_t empty = scene_hash(d);
    camera->center = (rk_point){900, 0};
    const uint64_t still = scene_hash(d);
    assert_int_not_equal(still, empty);
    assert_int_equal(scene_hash(d), still);

    set(d, scene, named(scene, "rock"), "rk_transform.position", "[900, 500]");
    assert_int_equal(scene_hash(d), empty);
    set(d, scene, named(scene, "rock"), "rk_transform.position", "[900, 0]");
    assert_int_equal(scene_hash(d), still);
    set(d, scene, named(scene, "rock"), "rk_emitter.amount", "0");
    assert_int_equal(scene_hash(d), empty);
    rk_editor_undo(d->editor);
    assert_int_equal(scene_hash(d), still);
    assert_true(rk_outline_delete(scene, ONE(scene, "rock"), NULL));
    assert_int_equal(scene_hash(d), empty);

    rk_editor_undo(d->editor);
    rk_edit_world_set_preview(d->editor, true);
    DESK_AWAIT(d, scene_hash(d) != empty);
    const uint64_t moving = scene_hash(d);
    DESK_AWAIT(d, scene_hash(d) != moving);
}

static void each_preset_has_its_own_picture_and_makes_a_style_that_is_the_same(void **state) {
    desk *d = *state;
    rk_particle_editing *model = open_project(d);
    rk_document *style = open_style(d, "assets/red.data");
    rk_map pictures = {0};
    for (rk_particle_preset preset = 0; preset < RK_PARTICLE_PRESET_COUNT; preset++) {
        const uint64_t picture = hash_of(rk_particle_preset_picture(preset, SIDE));
        assert_false(rk_map_get(&pictures, picture, NULL));
        rk_map_put(&pictures, picture, 0);

        rk_particle_editing_use_preset(model, preset);
        rk_particle_preview own = {.style = rk_particle_preset_style(preset)};
        for (size_t i = 0; i < 3; i++) {
            rk_particle_preview_advance(&own, 0.05f);
            rk_particle_preview_advance(&model->preview, 0.05f);
        }
        assert_true(rk_particle_preview_count(&own) > 0);
        assert_int_equal(hash_of(rk_render_frame_to_image(rk_particle_preview_draw(&own, SIDE, SIDE))),
                         hash_of(rk_render_frame_to_image(rk_particle_preview_draw(&model->preview, SIDE, SIDE))));
        rk_particle_preview_free(&own);
        rk_editor_undo(d->editor);
        assert_false(rk_document_has_unsaved_edits(style));
    }
    rk_map_free(&pictures);
}

static void a_burst_comes_again_and_a_floor_stops_what_meets_tiles(void **state) {
    (void)state;
    rk_particle_style style = *rk_particle_preset_style(RK_PARTICLES_SPARKS);
    rk_particle_preview preview = {.style = &style};
    uint32_t bursts = 0;
    for (size_t i = 0; i < 40; i++) {
        const bool was_empty = rk_particle_preview_count(&preview) == 0;
        rk_particle_preview_advance(&preview, 0.05f);
        bursts += was_empty && rk_particle_preview_count(&preview) > 0;
    }
    assert_true(bursts >= 2);

    style =
        (rk_particle_style){.burst = 5, .budget = 5, .life = {9, 9}, .gravity = {0, 900}, .on_tiles = RK_ON_TILES_DIE};
    rk_particle_preview_restart(&preview, false);
    rk_particle_preview_advance(&preview, 0.05f);
    assert_int_equal(rk_particle_preview_count(&preview), 5);
    for (size_t i = 0; i < 9; i++) {
        rk_particle_preview_advance(&preview, 0.05f);
    }
    assert_int_equal(rk_particle_preview_count(&preview), 0);
    rk_particle_preview_free(&preview);
}

static void every_field_is_on_one_card_and_a_card_is_reset_in_one_step(void **state) {
    desk *d = *state;
    const rk_type *type = RK_TYPE(rk_particle_style);
    for (uint32_t i = 0; i < type->count; i++) {
        size_t cards = 0;
        for (size_t card = 0; card < RK_PARTICLE_CARD_COUNT; card++) {
            cards += rk_is_among(type->fields[i].name, rk_particle_cards[card].fields);
        }
        assert_int_equal(cards, 1);
    }
    rk_document *style = desk_document(d, "assets/a.data", STYLE("'rate': 5, 'burst': 2, 'drag': 1"));
    const rk_particle_card *emission = &rk_particle_cards[0];
    assert_true(rk_particle_card_is_used(emission, style));
    rk_particle_card_reset(emission, style);
    assert_false(rk_particle_card_is_used(emission, style));
    assert_string_equal(desk_text(d, style), STYLE("'drag': 1"));
    rk_editor_undo(d->editor);
    assert_false(rk_document_has_unsaved_edits(style));
}

static void the_selection_is_followed_and_given_a_new_style(void **state) {
    desk *d = *state;
    rk_particle_editing *model = open_project(d);
    rk_document *scene = rk_editor_active_document(d->editor);
    rk_select_entities(scene, ONE(scene, "torch"));
    rk_particle_editing_follow_selection(model);
    assert_string_equal(rk_document_path(model->document), "assets/red.data");
    rk_select_entities(scene, ONE(scene, "rock"));
    rk_particle_editing_follow_selection(model);
    assert_null(model->document);
    assert_int_equal(model->preset, RK_PARTICLES_SMOKE);

    assert_true(rk_asset_create(d->editor, RK_FIND_EXTENSION(d->editor, rk_asset_factory_desc, "particle_style"),
                                "fumes", NULL));
    assert_string_equal(property_text(d, model->document, 0, "speck"), "'RK_SPECK_GLOW'");
    assert_true(rk_particle_editing_use_in_scene(model));
    assert_string_equal(property_text(d, scene, named(scene, "rock"), "rk_emitter.style"), "'fumes.data'");
    rk_editor_undo(d->editor);
    assert_false(rk_document_has_unsaved_edits(scene));

    rk_select_entities(scene, NULL, 0);
    rk_particle_editing_leave(model);
    assert_true(rk_particle_editing_use_in_scene(model));
    assert_string_equal(property_text(d, scene, named(scene, "particles"), "rk_emitter.preset"),
                        "'RK_PARTICLES_SMOKE'");
}

static void a_style_with_wild_values_or_another_type_does_no_harm(void **state) {
    desk *d = *state;
    test_write_quoted(d->space, "assets/wild.data",
                      STYLE("'rate': 'inf', 'life': ['nan', 1e30], 'size': [1e30, 0], 'speed': 'fast', 'budget': 300, "
                            "'image': 'gone.png', 'size_over_life': ['nan'], 'noise': 3e38"));
    rk_particle_editing *model = open_project(d);
    rk_document *style = open_style(d, "assets/wild.data");
    assert_true(rk_particle_editing_use_in_scene(model));
    middle_of(preview_picture(model));
    middle_of(scene_picture(d));
    assert_true(rk_particle_preview_count(&model->preview) <= 300);
    assert_true(rk_document_set(style, "type", json_string("Other"), NULL));
    assert_null(model->document);
    middle_of(preview_picture(model));
}

static void assert_stops(desk *d, json_t *stops, const char *text) {
    json_t *wanted = desk_json(d, text);
    assert_true(rk_json_is_same(stops, wanted));
    json_decref(wanted);
    json_decref(stops);
}

static void stops_are_added_moved_and_removed(void **state) {
    desk *d = *state;
    json_t *curve = desk_json(d, "[1, 0]");
    json_t *gradient = desk_json(d, "[[0, 0, 100, 255], [200, 0, 0, 55]]");
    assert_stops(d, rk_stops_with_more(curve), "[1, 0.5, 0]");
    assert_stops(d, rk_stops_with_more(gradient), "[[0, 0, 100, 255], [100, 0, 50, 155], [200, 0, 0, 55]]");
    assert_stops(d, rk_stops_with_height(curve, 1, -2.25), "[1, -2.25]");
    assert_stops(d, rk_stops_with_height(gradient, 1, 7), "[[0, 0, 100, 255], [200, 0, 0, 255]]");
    assert_stops(d, rk_stops_or_usual(RK_STOPS_CURVE, NULL), "[1, 1]");
    json_t *single = rk_stops_without(curve, 0);
    assert_stops(d, rk_stops_with_more(single), "[0, 0]");
    json_decref(single);
    json_decref(curve);
    json_decref(gradient);

    const rk_type list = {.kind = RK_KIND_LIST, .element = &(rk_type){.kind = RK_KIND_FLOAT}};
    assert_int_equal(rk_stops_kind_of(&list, &(rk_field){"damage_curve"}), RK_STOPS_CURVE);
    assert_int_equal(rk_stops_kind_of(&list, &(rk_field){"prices"}), RK_STOPS_NONE);
    assert_int_equal(rk_stops_kind_of(list.element, &(rk_field){"damage_curve"}), RK_STOPS_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(an_unsaved_edit_shows_at_once_in_the_preview_and_the_scene),
        TEST_AT_DESK(particles_stand_still_in_edit_mode_and_go_with_their_emitter),
        TEST_AT_DESK(each_preset_has_its_own_picture_and_makes_a_style_that_is_the_same),
        cmocka_unit_test(a_burst_comes_again_and_a_floor_stops_what_meets_tiles),
        TEST_AT_DESK(every_field_is_on_one_card_and_a_card_is_reset_in_one_step),
        TEST_AT_DESK(the_selection_is_followed_and_given_a_new_style),
        TEST_AT_DESK(a_style_with_wild_values_or_another_type_does_no_harm),
        TEST_AT_DESK(stops_are_added_moved_and_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

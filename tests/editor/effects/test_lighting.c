#include "scenes/scene_desk.h"

#include "editor/documents/documents.h"
#include "editor/lighting/editing.h"
#include "editor/viewport/viewport.h"

#define FLOOR                                                                                                          \
    "{'name': 'floor', 'components': {'rk_transform': {}, 'rk_sprite': {'size': [64, 64], 'color': [0, 255, 0, "       \
    "255]}}}"
#define NIGHT "{'name': 'sky', 'components': {'rk_ambient': {'preset': 'RK_AMBIENT_NIGHT', 'last_lit_layer': 7}}}"
#define LAMP                                                                                                           \
    "{'name': 'lamp', 'components': {'rk_transform': {'position': [-30, 0]}, 'rk_light': {'falloff': "                 \
    "'RK_FALLOFF_FLAT', 'softness': 0, 'color': [100, 0, 0, 255]}}}"
#define POST "{'components': {'rk_transform': {}, 'rk_shadow_caster': {'size': [8, 8]}}}"
enum { SIDE = 64, DUSK = 2, ENGINE_PRESETS = 5 };

static rk_document *open_room(desk *d, const char *entities) {
    rk_document *scene = desk_scene(d, rk_arena_format(&d->space->arena, "{'entities': [%s]}\n", entities));
    rk_viewport_model *viewport = rk_viewport_of(d->editor);
    rk_viewport_resize(viewport, SIDE, SIDE, 1);
    viewport->camera = (rk_viewport){.zoom = 1, .width = SIDE, .height = SIDE};
    return scene;
}

/// At a point of the world, as 0xRRGGBB.
static uint32_t color_at(desk *d, int x, int y) {
    const rk_image image = rk_render_frame_to_image(rk_viewport_build_picture(rk_viewport_of(d->editor)));
    const uint8_t *pixel = image.pixels + 4 * (size_t)((y + SIDE / 2) * SIDE + x + SIDE / 2);
    const uint32_t color = (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
    free(image.pixels);
    return color;
}

static const rk_ambient_choice *choices_of(desk *d, size_t wanted_count) {
    size_t count = 0;
    const rk_ambient_choice *choices = rk_ambient_choices(d->editor, &d->space->arena, &count);
    assert_int_equal(count, wanted_count);
    return choices;
}

static void a_preset_lights_an_unlit_scene_in_one_step(void **state) {
    desk *d = *state;
    rk_document *scene = open_room(d, FLOOR);
    const rk_ambient_choice *dusk = &choices_of(d, ENGINE_PRESETS)[DUSK];
    assert_int_equal(rk_ambient_entity(d->editor), 0);
    assert_true(rk_ambient_use(d->editor, dusk));
    assert_int_equal(rk_ambient_entity(d->editor), named(scene, "ambient"));
    assert_true(rk_ambient_is_in_use(d->editor, dusk));
    assert_false(rk_ambient_is_in_use(d->editor, dusk + 1));
    assert_int_equal(color_at(d, 0, 0), 0x007000);
    rk_editor_undo(d->editor);
    assert_false(rk_document_has_unsaved_edits(scene));
    assert_int_equal(color_at(d, 0, 0), 0x00ff00);

    assert_true(rk_editor_add_light(d->editor, RK_LIGHT_SUN));
    assert_string_equal(property_text(d, scene, named(scene, "sun"), "rk_light.preset"), "'RK_LIGHT_SUN'");
    rk_document_close(scene);
    assert_false(rk_ambient_use(d->editor, dusk));
}

static void the_projects_presets_give_the_layers_too_and_the_engines_keep_them(void **state) {
    desk *d = *state;
    test_write(d->space, "assets/lighting/broken.prefab", "{");
    test_write_quoted(d->space, "assets/lighting/lamp.prefab", "{'format': 1, 'root': " LAMP "}");
    rk_document *scene = open_room(d, NIGHT);
    const rk_handle sky = named(scene, "sky");
    rk_error err;
    assert_false(rk_ambient_save(d->editor, "../up", &err));
    assert_false(rk_ambient_save(d->editor, "lamp", &err));
    assert_contains(err.message, "exists already");
    assert_true(rk_ambient_save(d->editor, "moor", &err));
    const rk_ambient_choice *choices = choices_of(d, ENGINE_PRESETS + 1);
    const rk_ambient_choice *moor = &choices[ENGINE_PRESETS];
    assert_string_equal(moor->title, "moor");

    assert_true(rk_ambient_use(d->editor, &choices[DUSK]));
    assert_string_equal(property_text(d, scene, sky, "rk_ambient.last_lit_layer"), "7");
    assert_true(rk_property_set(scene, &sky, 1, "rk_ambient.last_lit_layer", json_integer(3), NULL));
    assert_true(rk_ambient_use(d->editor, moor));
    assert_true(rk_ambient_is_in_use(d->editor, moor));
    assert_false(rk_document_has_unsaved_edits(scene));
}

static void the_previews_show_the_light_alone_and_the_shadows(void **state) {
    desk *d = *state;
    open_room(d, FLOOR "," NIGHT "," LAMP "," POST);
    assert_int_equal(color_at(d, -20, 20), 0x003e00);
    assert_true(rk_editor_run_command(d->editor, "viewport.light_map"));
    assert_int_equal(color_at(d, -20, 20), 0x983e70);
    assert_int_equal(color_at(d, 20, 0), 0x343e70);
    assert_true(rk_editor_run_command(d->editor, "viewport.shadows"));
    assert_int_equal(color_at(d, -20, 20), 0x009d00);
    assert_int_equal(color_at(d, 20, 0), 0x005000);
    assert_int_equal(color_at(d, 4, 0), 0xffc800);
    assert_true(rk_editor_run_command(d->editor, "viewport.shadows"));
    assert_int_equal(color_at(d, -20, 20), 0x003e00);
}

static void an_unsaved_quality_shows_at_once_and_is_undone(void **state) {
    desk *d = *state;
    open_room(d, FLOOR "," NIGHT);
    assert_true(rk_editor_set_light_quality(d->editor, RK_LIGHTING_HIGH));
    assert_true(rk_editor_set_light_quality(d->editor, RK_LIGHTING_OFF));
    assert_int_equal(color_at(d, 0, 0), 0x00ff00);
    rk_editor_undo(d->editor);
    assert_int_equal(rk_editor_light_quality(d->editor), RK_LIGHTING_HIGH);
    assert_int_equal(color_at(d, 0, 0), 0x003e00);
    rk_document_close(rk_editor_find_document(d->editor, "game.json"));
    assert_int_equal(rk_editor_light_quality(d->editor), RK_LIGHTING_MEDIUM);

    assert_true(rk_editor_set_light_quality(d->editor, RK_LIGHTING_LOW));
    assert_true(rk_document_save(rk_editor_find_document(d->editor, "game.json"), NULL));
    desk_open(d, false);
    assert_int_equal(rk_editor_light_quality(d->editor), RK_LIGHTING_LOW);
}

static void a_sun_over_too_many_cells_is_said_in_the_console(void **state) {
    desk *d = *state;
    rk_text cells = {0};
    for (size_t i = 0; i < 600; i++) {
        rk_text_append(&cells, i == 0 ? "1" : ",1");
    }
    test_write(d->space, "assets/long.tmx",
               rk_arena_format(&d->space->arena,
                               "<map orientation='orthogonal' width='600' height='1' tilewidth='4' tileheight='4'>"
                               "<tileset firstgid='1' name='t' tilewidth='4' tileheight='4' tilecount='1' columns='0'>"
                               "<tile id='0'><properties><property name='solid' type='bool' value='true'/></properties>"
                               "</tile></tileset><layer name='a' width='600' height='1'><data encoding='csv'>%s</data>"
                               "</layer></map>",
                               cells.items));
    rk_array_free(&cells);
    open_room(d, NIGHT ", {'components': {'rk_transform': {}, 'rk_tilemap': {'map': 'long.tmx'}}}");
    rk_viewport_model *viewport = rk_viewport_of(d->editor);
    assert_true(rk_editor_add_light(d->editor, RK_LIGHT_SUN));
    color_at(d, 0, 0);
    assert_lacks(desk_console(d), "RK2472");
    viewport->camera = (rk_viewport){{1200, 0}, 1.0 / 50, SIDE, SIDE};
    color_at(d, 0, 0);
    assert_int_equal(viewport->light_tally.over[RK_LIMIT_CELLS], 1);
    assert_contains(desk_console(d), "RK2472");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_AT_DESK(a_preset_lights_an_unlit_scene_in_one_step),
        TEST_AT_DESK(the_projects_presets_give_the_layers_too_and_the_engines_keep_them),
        TEST_AT_DESK(the_previews_show_the_light_alone_and_the_shadows),
        TEST_AT_DESK(an_unsaved_quality_shows_at_once_and_is_undone),
        TEST_AT_DESK(a_sun_over_too_many_cells_is_said_in_the_console),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

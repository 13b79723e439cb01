#include "scenes/scene_desk.h"
#include "screen.h"

#include "editor/lighting/editing.h"
#include "editor/viewport/viewport.h"

#define PANEL "panel:lighting > "

/// A floor, and a ring of posts with a candle beyond each.
static void write_yard(screen *s) {
    rk_text text = {0};
    rk_text_append(&text, "{'format': 1, 'entities': [{'name': 'floor', 'components': {'rk_transform': {}, "
                          "'rk_sprite': {'size': [640, 360], 'layer': -1, 'color': [200, 190, 170, 255]}}}");
    for (int i = 0; i < 8; i++) {
        const rk_vec2 way = rk_vec2_from_angle((float)i * RK_PI / 4);
        rk_text_printf(&text,
                       ", {'name': 'post %d', 'components': {'rk_transform': {'position': [%d, %d]}, "
                       "'rk_sprite': {'size': [16, 16], 'color': [150, 100, 70, 255]}, 'rk_shadow_caster': {}}}, "
                       "{'name': 'candle %d', 'components': {'rk_transform': {'position': [%d, %d]}, "
                       "'rk_light': {'preset': 'RK_LIGHT_CANDLE', 'radius': 70}}}",
                       i, (int)(way.x * 70), (int)(way.y * 50), i, (int)(way.x * 250), (int)(way.y * 140));
    }
    rk_text_append(&text, "]}");
    test_write_quoted(s->desk->space, "assets/main.scene", text.items);
    rk_array_free(&text);
}

static bool is_marked(screen *s, const char *what) {
    return gtk_widget_has_css_class(gtk_widget_get_ancestor(screen_find(s, what), GTK_TYPE_BUTTON), "in-use");
}

static void a_scene_is_lit_previewed_and_warned_of(void **state) {
    screen *s = *state;
    write_yard(s);
    rk_editor *editor = screen_open(s, false);
    rk_document *scene = rk_editor_active_document(editor);
    const rk_viewport_model *viewport = rk_viewport_of(editor);
    rk_editor_run_command(editor, "panel.lighting");
    screen_click(s, "ambient-presets > Night");
    screen_find(s, "8 lights in view, 8 with shadows.");
    screen_click(s, "new-lights > Torch");
    screen_find(s, "9 lights in view, 9 with shadows.");
    screen_click(s, PANEL "rk_ambient.last_lit_layer");
    screen_keys(s, "ctrl+a");
    screen_type(s, "42\n");
    SCREEN_AWAIT(s, strcmp(property_text(s->desk, scene, named(scene, "ambient"), "rk_ambient.last_lit_layer"), "42") ==
                        0);

    screen_click(s, "save-preset");
    screen_find(s, "Save Lighting Preset");
    screen_type(s, "yard\n");
    SCREEN_AWAIT(s, is_marked(s, "ambient-presets > yard"));
    screen_shoot(s, "lighting");
    screen_click(s, "ambient-presets > Day");
    screen_keys(s, "Right space");
    SCREEN_AWAIT(s, is_marked(s, "ambient-presets > Dawn"));
    screen_keys(s, "ctrl+z ctrl+z");
    SCREEN_AWAIT(s, is_marked(s, "ambient-presets > yard"));

    screen_click(s, PANEL "Light Map");
    SCREEN_AWAIT(s, viewport->light_preview == RK_PREVIEW_LIGHT_MAP && is_marked(s, PANEL "Light Map"));
    screen_shoot(s, "light-map");
    screen_click(s, PANEL "Shadows");
    assert_string_equal(desk_console(s->desk), "");
    screen_click(s, PANEL "Low");
    screen_find(s, "9 lights in view, 8 with shadows.");
    assert_contains(gtk_label_get_text(GTK_LABEL(screen_find(s, PANEL "limit"))), "1 over a limit");
    assert_contains(desk_console(s->desk), "RK2470");
    screen_shoot(s, "shadows");
    screen_keys(s, "ctrl+z");
    SCREEN_AWAIT(s, screen_peek(PANEL "limit") == NULL && is_marked(s, PANEL "Medium"));

    rk_document_close(scene);
    screen_find(s, "Open a scene to light it.");
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_ON_SCREEN(a_scene_is_lit_previewed_and_warned_of)};
    return cmocka_run_group_tests(tests, screen_start, screen_stop);
}

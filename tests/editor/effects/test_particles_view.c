#include "scenes/scene_desk.h"
#include "screen.h"

#include "editor/core/history.h"
#include "editor/particles/editing.h"
#include "editor/scenes/selection.h"

#define PANEL "panel:particles > "
#define GRADIENT PANEL "rk_particle_style.color_over_life > "

static bool has(screen *s, rk_document *style, const char *path, const char *text) {
    return strcmp(property_text(s->desk, style, 0, path), text) == 0;
}

static void a_style_is_made_from_a_preset_shaped_saved_and_used(void **state) {
    screen *s = *state;
    rk_editor *editor = screen_open(s, false);
    const rk_particle_editing *model = RK_EDITOR_SERVICE(editor, rk_particle_editing);
    const rk_undo_history *history = RK_EDITOR_SERVICE(editor, rk_undo_history);
    rk_editor_run_command(editor, "panel.particles");
    screen_click(s, "gallery > Magic");
    screen_find(s, "Magic, a preset");
    SCREEN_AWAIT(s, rk_particle_preview_count(&model->preview) > 0);
    screen_click(s, "pause-preview");
    screen_shoot(s, "gallery");
    screen_click(s, "New Style\u2026");
    screen_find(s, "New Particle Style");
    screen_type(s, "spell\n");
    SCREEN_AWAIT(s, model->document != NULL);
    rk_document *style = model->document;
    SCREEN_AWAIT(s, screen_peek("gallery") == NULL && rk_particle_preview_count(&model->preview) > 0);
    screen_click(s, "card:Emission > Emission");
    SCREEN_AWAIT(s, screen_peek(PANEL "rk_particle_style.rate") == NULL);

    const size_t steps = history->done_count;
    screen_drag(s, screen_place(s, GRADIENT "graph", 0.35, 0.1), screen_place(s, GRADIENT "graph", 0.35, 1.2));
    SCREEN_AWAIT(s, has(s, style, "color_over_life[1]", "[150,130,255,0]") && history->done_count == steps + 1);
    screen_keys(s, "ctrl+z");
    SCREEN_AWAIT(s, has(s, style, "color_over_life[1]", "[150,130,255,255]"));
    const screen_point from = screen_place(s, GRADIENT "graph", 0.35, 0.1);
    screen_xdotool(s, "mousemove %d %d mousedown 1 mousemove %d %d", from.x, from.y, from.x, from.y + 25);
    SCREEN_AWAIT(s, rk_document_has_unsaved_edits(style));
    screen_keys(s, "Escape");
    SCREEN_AWAIT(s, !rk_document_has_unsaved_edits(style));
    screen_xdotool(s, "mouseup 1");

    const screen_point text = screen_place(s, GRADIENT "stop", 0.9, 0.5);
    screen_xdotool(s, "mousemove %d %d click 1", text.x, text.y);
    SCREEN_AWAIT(s, gtk_widget_get_focus_child(screen_find(s, GRADIENT "stop")) != NULL);
    screen_keys(s, "ctrl+a");
    screen_type(s, "#20c0ff\n");
    SCREEN_AWAIT(s, has(s, style, "color_over_life[1]", "[32,192,255,255]"));

    screen_click(s, PANEL "rk_particle_style.size_over_life > add-stop");
    SCREEN_AWAIT(s, has(s, style, "size_over_life", "[1.0,1.0,1.0]"));
    screen_click(s, PANEL "rk_particle_style.size_over_life > graph");
    screen_keys(s, "Up Up Up Up Up Right Delete");
    SCREEN_AWAIT(s, has(s, style, "size_over_life", "[1.0,1.5]"));
    screen_click(s, "card:Size > reset");
    SCREEN_AWAIT(s, has(s, style, "size_over_life", "[]"));
    screen_keys(s, "ctrl+z");
    SCREEN_AWAIT(s, has(s, style, "size_over_life", "[1.0,1.5]"));

    screen_click(s, "Use in Scene");
    screen_find(s, "tree > particles");
    screen_keys(s, "ctrl+s");
    SCREEN_AWAIT(s, !rk_document_has_unsaved_edits(style));
    assert_contains(test_read(s->desk->space, "assets/spell.data"), "192");
    assert_contains(test_read(s->desk->space, "assets/main.scene"), "spell.data");
    screen_shoot(s, "particles");

    rk_select_assets(editor, (const char *const[]){"spell.data"}, 1, RK_SELECT_ONLY);
    screen_find(s, "panel:inspector > rk_particle_style.size_over_life > graph");
    assert_string_equal(desk_console(s->desk), "");
}

static void count_frame(uint32_t *frames) {
    ++*frames;
}

static void the_preview_follows_the_pointer_and_rests_while_hidden(void **state) {
    screen *s = *state;
    rk_editor *editor = screen_open(s, false);
    const rk_particle_preview *preview = &RK_EDITOR_SERVICE(editor, rk_particle_editing)->preview;
    assert_null(preview->particles);
    rk_editor_run_command(editor, "panel.particles");
    const screen_point at = screen_place(s, "particle-preview", 0.9, 0.5);
    SCREEN_AWAIT(s, preview->seconds > 0);
    screen_xdotool(s, "mousemove %d %d mousedown 1", at.x, at.y);
    SCREEN_AWAIT(s, preview->is_held && preview->position.x > 0);
    screen_xdotool(s, "mouseup 1 click 4");
    SCREEN_AWAIT(s, !preview->is_held && preview->zoom > 1);

    uint32_t frames = 0;
    GtkWidget *picture = gtk_widget_get_last_child(screen_find(s, "particle-preview"));
    g_signal_connect_swapped(picture, "notify::paintable", G_CALLBACK(count_frame), &frames);
    rk_editor_show_panel(editor, "scene", false);
    SCREEN_AWAIT(s, screen_peek("particle-preview") == NULL);
    frames = 0;
    screen_click(s, "scene-canvas");
    screen_settle(s);
    assert_int_equal(frames, 0);
    rk_editor_show_panel(editor, "particles", false);
    SCREEN_AWAIT(s, frames > 1);
    g_signal_handlers_disconnect_by_data(picture, &frames);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_SCREEN(a_style_is_made_from_a_preset_shaped_saved_and_used),
        TEST_ON_SCREEN(the_preview_follows_the_pointer_and_rests_while_hidden),
    };
    return cmocka_run_group_tests(tests, screen_start, screen_stop);
}

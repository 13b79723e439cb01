#include "asset_desk.h"
#include "screen.h"

static rk_document *open_panel(screen *s) {
    rk_editor *editor = screen_open(s, false);
    screen_click(s, "Assets");
    screen_find(s, "grid");
    return rk_editor_active_document(editor);
}

static bool scene_has(screen *s, const char *text) {
    return strstr(desk_text(s->desk, rk_editor_active_document(s->desk->editor)), text) != NULL;
}

static bool file_has(screen *s, const char *path, const char *text) {
    return exists(s->desk, path) && strstr(test_read(s->desk->space, path), text) != NULL;
}

/// A drop is an exchange of messages, so this waits until the target has agreed to it.
static void drag_onto(screen *s, const char *what, GtkWidget *target, screen_point to) {
    const screen_point from = screen_place(s, what, 0.5, 0.5);
    screen_xdotool(s, "mousemove %d %d mousedown 1", from.x, from.y);
    bool is_agreed = false;
    for (uint32_t waits = 0; !is_agreed; screen_nap(s, &waits, what)) {
        screen_xdotool(s, "mousemove %d %d", to.x + (int)(waits % 2), to.y);
        is_agreed = waits > 1 && (gtk_widget_get_state_flags(target) & GTK_STATE_FLAG_DROP_ACTIVE);
    }
    screen_xdotool(s, "mouseup 1");
    SCREEN_AWAIT(s, !(gtk_widget_get_state_flags(target) & GTK_STATE_FLAG_DROP_ACTIVE));
}

static void drag_to(screen *s, const char *what, const char *target, const char *place) {
    drag_onto(s, what, screen_find(s, target), screen_place(s, place, 0.5, 0.5));
}

static void choose_from_menu(screen *s, const char *what, const char *entry) {
    const screen_point at = screen_place(s, what, 0.5, 0.5);
    screen_xdotool(s, "mousemove %d %d click 3", at.x, at.y);
    screen_click(s, entry);
}

static void an_asset_is_dragged_into_the_scene_onto_the_hierarchy_and_onto_a_field(void **state) {
    screen *s = *state;
    write_level(s->desk);
    rk_document *scene = open_panel(s);
    screen_double_click(s, "grid > art");
    GtkWidget *picture = gtk_widget_get_prev_sibling(screen_find(s, "grid > hero.png"));
    SCREEN_AWAIT(s, gtk_image_get_paintable(GTK_IMAGE(picture)) != NULL);

    drag_to(s, "grid > hero.png", "scene-canvas", "scene-canvas");
    SCREEN_AWAIT(s, scene_has(s, "'name': 'hero'"));
    drag_to(s, "grid > tiles.png", "tree", "tree > you");
    SCREEN_AWAIT(s, scene_has(s, "'name': 'tiles'"));
    assert_int_equal(rk_outline_parent(scene, named(scene, "tiles")), named(scene, "you"));
    drag_to(s, "grid > hero.png", "rk_sprite.image", "rk_sprite.image");
    SCREEN_AWAIT(s, strcmp(property_text(s->desk, scene, named(scene, "tiles"), "rk_sprite.image"), "'art/hero.png'") ==
                        0);
    screen_shoot(s, "assets-dragged");
    assert_string_equal(desk_console(s->desk), "");
}

static void assets_are_moved_renamed_found_and_deleted(void **state) {
    screen *s = *state;
    write_level(s->desk);
    open_panel(s);
    drag_to(s, "grid > foe.prefab", "grid", "grid > maps");
    SCREEN_AWAIT(s, scene_has(s, "maps/foe.prefab"));
    screen_click(s, "folders > art");
    drag_onto(s, "grid > hero.png", gtk_widget_get_parent(screen_find(s, "folders > maps")),
              screen_place(s, "folders > maps", 0.2, 0.5));
    SCREEN_AWAIT(s, scene_has(s, "maps/hero.png"));

    screen_click(s, "grid > tiles.png");
    screen_keys(s, "F2");
    screen_find(s, "Rename");
    screen_type(s, "grass\n");
    screen_find(s, "grid > grass.png");
    assert_true(file_has(s, "assets/art/tiles.tsx", "grass.png"));
    choose_from_menu(s, "grid > grass.png", "context-menu > What Uses This?");
    screen_find(s, "picker > art/tiles.tsx");
    screen_keys(s, "Escape");
    SCREEN_AWAIT(s, screen_peek("picker") == NULL);
    choose_from_menu(s, "grid > grass.png", "context-menu > Delete");
    screen_click(s, "Delete Anyway");
    SCREEN_AWAIT(s, screen_peek("grid > grass.png") == NULL && screen_peek("question") == NULL);
    screen_keys(s, "ctrl+z");
    screen_find(s, "grid > grass.png");

    screen_click(s, "folders > assets");
    screen_keys(s, "ctrl+shift+f");
    screen_type(s, "hero\n");
    screen_keys(s, "ctrl+d");
    screen_find(s, "grid > hero_2.png");
    screen_keys(s, "ctrl+x");
    screen_find(s, "picker");
    screen_type(s, "art\n");
    SCREEN_AWAIT(s, exists(s->desk, "assets/art/hero_2.png"));
    screen_click(s, "assets.compact");
    screen_find(s, "grid > art/hero_2.png");
    screen_click(s, "kind");
    screen_click(s, "picker > Prefab");
    screen_find(s, "Nothing matches");
}

static GdkContentProvider *offer_file(GFile *file) {
    return gdk_content_provider_new_typed(G_TYPE_FILE, file);
}

static void the_create_menu_and_a_drop_from_outside_fill_the_folder_that_shows(void **state) {
    screen *s = *state;
    write_picture(s->desk, ".elsewhere/new one.png", RK_STRINGS("r"), 4);
    open_panel(s);
    screen_click(s, "panel:assets > create");
    screen_click(s, "context-menu > New Folder\u2026");
    screen_find(s, "New Folder");
    screen_type(s, "foes\n");
    screen_double_click(s, "grid > foes");
    screen_click(s, "panel:assets > create");
    screen_click(s, "context-menu > Prefab\u2026");
    screen_find(s, "New Prefab");
    screen_type(s, "bat\n");
    screen_find(s, "grid > bat.prefab");
    assert_true(exists(s->desk, "assets/foes/bat.prefab"));

    // As a file manager's icon would.
    GtkWidget *icon = screen_find(s, "assets/foes");
    g_autoptr(GFile) file = g_file_new_for_path(test_path(s->desk->space, ".elsewhere/new one.png"));
    GtkDragSource *source = gtk_drag_source_new();
    g_signal_connect_swapped(source, "prepare", G_CALLBACK(offer_file), file);
    gtk_widget_add_controller(icon, GTK_EVENT_CONTROLLER(source));
    drag_to(s, "assets/foes", "grid", "grid");
    screen_find(s, "grid > new one.png");
    assert_true(exists(s->desk, ".elsewhere/new one.png"));
}

static void inspectors_change_import_settings_and_play_a_sound(void **state) {
    screen *s = *state;
    write_picture(s->desk, "assets/flag.png", RK_STRINGS("bbr", "brr"), 8);
    write_sound(s->desk, "assets/hum.wav");
    open_panel(s);
    screen_click(s, "grid > flag.png");
    screen_find(s, "24 \u00d7 16");
    screen_click(s, "has-key");
    SCREEN_AWAIT(s, file_has(s, "assets/flag.png.meta", "#0000ff"));
    screen_shoot(s, "assets-image");
    screen_keys(s, "ctrl+z");
    SCREEN_AWAIT(s, !gtk_check_button_get_active(GTK_CHECK_BUTTON(screen_find(s, "has-key"))));

    screen_click(s, "grid > hum.wav");
    screen_find(s, "1.00 s, 8000 Hz, mono");
    screen_click(s, "panel:inspector > Loop");
    screen_click(s, "panel:inspector > Play");
    screen_shoot(s, "assets-sound");
    screen_click(s, "panel:inspector > Stop");
    screen_click(s, "loop_start");
    screen_type(s, "0,25\n");
    SCREEN_AWAIT(s, file_has(s, "assets/hum.wav.meta", "0.25"));
    assert_string_equal(desk_console(s->desk), "");
}

static void asset_health_lists_what_is_wrong_and_fixes_it(void **state) {
    screen *s = *state;
    write_level(s->desk);
    test_write_quoted(s->desk->space, "assets/foe.prefab",
                      "{'root': {'components': {'rk_sprite': {'image': 'hero.png'}}}}");
    write_sound(s->desk, "assets/hum.wav");
    open_panel(s);
    screen_click(s, "panel.asset_health");
    screen_find(s, "Missing 1");
    screen_shoot(s, "assets-health");
    screen_click(s, "findings > Use That");
    screen_find(s, "Missing 0");
    screen_click(s, "findings > Delete");
    screen_find(s, "All is well");
    assert_true(file_has(s, "assets/foe.prefab", "art/hero.png") && !exists(s->desk, "assets/hum.wav"));
}

int main(void) {
    setenv("ALSOFT_DRIVERS", "null", 1);
    const struct CMUnitTest tests[] = {
        TEST_ON_SCREEN(an_asset_is_dragged_into_the_scene_onto_the_hierarchy_and_onto_a_field),
        TEST_ON_SCREEN(assets_are_moved_renamed_found_and_deleted),
        TEST_ON_SCREEN(the_create_menu_and_a_drop_from_outside_fill_the_folder_that_shows),
        TEST_ON_SCREEN(inspectors_change_import_settings_and_play_a_sound),
        TEST_ON_SCREEN(asset_health_lists_what_is_wrong_and_fixes_it),
    };
    return cmocka_run_group_tests(tests, screen_start, screen_stop);
}

#include "scenes/scene_desk.h"
#include "screen.h"

#include "editor/core/history.h"
#include "editor/hierarchy/entity_commands.h"
#include "editor/inspector/inspection.h"
#include "editor/project/edit_game.h"
#include "editor/scenes/selection.h"

static const char script[] = "#include <retick/retick.h>\n"
                             "RK_COMPONENT(Health) { RK_FIELD(default = 10, max = 500) int left; %s };\n";

static void write_script(screen *s, const char *more_fields) {
    g_autoptr(GString) text = g_string_new(script);
    g_string_replace(text, "%s", more_fields, 1);
    test_write(s->desk->space, "scripts/health.c", text->str);
}

static rk_document *open_scene(screen *s, const char *scene, bool is_trusted) {
    test_write_quoted(s->desk->space, "assets/main.scene", scene);
    rk_editor *editor = screen_open(s, is_trusted);
    SCREEN_AWAIT(s, rk_editor_code_state(editor) != RK_CODE_IS_BUILDING);
    return rk_editor_active_document(editor);
}

static bool scene_has(screen *s, const char *text) {
    return strstr(desk_text(s->desk, rk_editor_active_document(s->desk->editor)), text) != NULL;
}

static GtkWidget *entry_in(screen *s, const char *field) {
    GtkWidget *child = gtk_widget_get_first_child(screen_find(s, field));
    return GTK_IS_ENTRY(child) ? child : gtk_widget_get_next_sibling(child);
}

static bool shows(screen *s, const char *field, const char *text) {
    return strcmp(gtk_editable_get_text(GTK_EDITABLE(entry_in(s, field))), text) == 0;
}

static void type_into(screen *s, const char *field, const char *text) {
    screen_click(s, field);
    SCREEN_AWAIT(s, gtk_widget_get_focus_child(entry_in(s, field)) != NULL);
    screen_type(s, text);
}

static void pick(screen *s, const char *opener, const char *search) {
    screen_click(s, opener);
    screen_find(s, "picker");
    screen_type(s, search);
    screen_keys(s, "Return");
    SCREEN_AWAIT(s, screen_peek("picker") == NULL);
}

static void open_menu(screen *s, const char *what) {
    const screen_point at = screen_place(s, what, 0.3, 0.5);
    screen_xdotool(s, "mousemove %d %d click 3", at.x, at.y);
    screen_find(s, "context-menu");
}

static void an_entity_is_made_named_moved_given_a_component_and_saved(void **state) {
    screen *s = *state;
    write_script(s, "");
    rk_document *scene = open_scene(s, "{'entities': [{'name': 'ship'}]}\n", true);
    rk_editor *editor = s->desk->editor;
    screen_click(s, "panel:hierarchy > create");
    screen_click(s, "context-menu > Sprite");
    screen_find(s, "tree > sprite");
    screen_keys(s, "F2");
    screen_find(s, "rename");
    screen_type(s, "hero\n");
    screen_drag(s, screen_place(s, "tree > hero", 0.2, 0.5), screen_place(s, "tree > ship", 0.2, 0.5));
    SCREEN_AWAIT(s, rk_outline_parent(scene, named(scene, "hero")) == named(scene, "ship"));

    screen_click(s, "rk_sprite > Sprite");
    SCREEN_AWAIT(s, screen_peek("rk_sprite.layer") == NULL);
    pick(s, "Add Component", "health");
    const screen_point from = screen_place(s, "Health.left", 0.2, 0.5);
    const rk_undo_history *history = RK_EDITOR_SERVICE(editor, rk_undo_history);
    const size_t steps = history->done_count;
    screen_drag(s, from, (screen_point){from.x + 40, from.y});
    SCREEN_AWAIT(s, scene_has(s, "'left': 50") && history->done_count == steps + 1);
    screen_keys(s, "ctrl+z");
    SCREEN_AWAIT(s, shows(s, "Health.left", "10"));
    type_into(s, "rk_transform.rotation", "90\n");
    type_into(s, "Health.left", "9999\n");
    SCREEN_AWAIT(s, scene_has(s, "'left': 500"));
    screen_keys(s, "ctrl+s");
    SCREEN_AWAIT(s, !rk_document_has_unsaved_edits(scene));
    assert_contains(test_read(s->desk->space, "assets/main.scene"), "\"left\": 500");
    assert_contains(test_read(s->desk->space, "assets/main.scene"), "1.57079");

    write_script(s, "bool is_cursed; RK_BOUNDED_LIST(int, 2) scars;");
    screen_click(s, "Health.is_cursed");
    SCREEN_AWAIT(s, scene_has(s, "'is_cursed': true"));
    screen_click(s, "Health.scars+");
    type_into(s, "Health.scars[0]", "7\n");
    SCREEN_AWAIT(s, strcmp(property_text(s->desk, scene, named(scene, "hero"), "Health.scars"), "[7]") == 0);
    screen_shoot(s, "list");
    open_menu(s, "Health.scars[0]");
    screen_click(s, "Remove Item");
    screen_find(s, "0 items");
    assert_string_equal(desk_console(s->desk), "");
}

static void typing_stays_with_its_entity_and_menus_act_on_fields(void **state) {
    screen *s = *state;
    test_write_quoted(s->desk->space, "assets/eye.prefab", "{'root': {'components': {'rk_camera': {}}}}");
    rk_document *scene = open_scene(
        s, "{'entities': [{'name': 'left', 'prefab': 'eye.prefab'}, {'name': 'right', 'prefab': 'eye.prefab'}]}\n",
        false);
    screen_click(s, "tree > left");
    type_into(s, "rk_camera.zoom", "3");
    rk_select_entities(scene, ONE(scene, "right"));
    SCREEN_AWAIT(s, scene_has(s, "zoom") && shows(s, "rk_camera.zoom", "1"));
    assert_contains(property_text(s->desk, scene, named(scene, "left"), "rk_camera.zoom"), "3");
    pick(s, "rk_camera.follow", "left");
    SCREEN_AWAIT(s, reference_in(scene, named(scene, "right"), "rk_camera.follow") == named(scene, "left"));

    screen_click(s, "tree > right");
    SCREEN_AWAIT(s, gtk_widget_is_focus(screen_find(s, "tree")));
    screen_keys(s, "shift+Up");
    SCREEN_AWAIT(s, shows(s, "rk_camera.zoom", ""));
    open_menu(s, "Zoom");
    screen_click(s, "Revert to Prefab");
    SCREEN_AWAIT(s, !scene_has(s, "zoom") && shows(s, "rk_camera.zoom", "1"));

    open_menu(s, "tree > left");
    screen_click(s, "context-menu > Cut");
    SCREEN_AWAIT(s, screen_peek("tree > left") == NULL && screen_peek("context-menu") == NULL);
    screen_keys(s, "ctrl+v");
    screen_find(s, "tree > right");
    assert_int_equal(reference_in(scene, named(scene, "right"), "rk_camera.follow"), named(scene, "left"));
}

static bool is_zoom(void *user, const rk_type *type, const rk_field *field) {
    (void)user;
    (void)type;
    return strcmp(field->name, "zoom") == 0;
}

static void zoom_in(rk_inspected *property) {
    rk_inspected_set(property, json_integer(8));
}

static GtkWidget *create_zoom(rk_editor *editor, void *user, rk_inspected *property) {
    (void)editor;
    (void)user;
    return rk_button_new("", G_CALLBACK(zoom_in), property);
}

static void show_zoom(void *user, GtkWidget *widget, json_t *value, bool is_mixed) {
    (void)user;
    (void)is_mixed;
    gtk_button_set_label(GTK_BUTTON(widget), json_number_value(value) == 8 ? "Near" : "Far");
}

static void a_later_property_editor_takes_a_field_over(void **state) {
    screen *s = *state;
    open_scene(s, "{'entities': [{'name': 'eye', 'components': {'rk_camera': {}}}]}\n", false);
    screen_click(s, "tree > eye");
    screen_find(s, "rk_camera.zoom");
    rk_editor_add_property_editor(s->desk->editor,
                                  &(rk_property_editor_desc){"zoom", NULL, is_zoom, create_zoom, show_zoom});
    screen_click(s, "Far");
    screen_find(s, "Near");
    assert_true(scene_has(s, "'zoom': 8"));
}

static GtkWidget *create_for_asset(rk_editor *editor, void *user, const char *path) {
    (void)editor;
    (void)user;
    return rk_named(gtk_label_new(path), "about");
}

static void an_asset_gets_its_inspector_until_an_entity_is_selected(void **state) {
    screen *s = *state;
    open_scene(s, "{'entities': [{'name': 'eye'}]}\n", false);
    rk_editor_add_asset_inspector(s->desk->editor,
                                  &(rk_asset_inspector_desc){"about", NULL, "scene", create_for_asset});
    rk_select_assets(s->desk->editor, (const char *const[]){"main.scene"}, 1, RK_SELECT_ONLY);
    assert_string_equal(gtk_label_get_text(GTK_LABEL(screen_find(s, "about"))), "assets/main.scene");
    screen_click(s, "tree > eye");
    SCREEN_AWAIT(s, screen_peek("about") == NULL);
}

static void while_playing_both_panels_are_of_the_game(void **state) {
    screen *s = *state;
    write_script(s, "rk_vec2 home;");
    rk_document *scene =
        open_scene(s, "{'entities': [{'name': 'hero', 'components': {'Health': {'home': [1, 2]}}}]}\n", true);
    rk_editor *editor = s->desk->editor;
    const rk_live *live = RK_EDITOR_SERVICE(editor, rk_live);
    screen_keys(s, "F5");
    SCREEN_AWAIT(s, live->can_edit && live->entities.count > 0);
    screen_click(s, "tree > hero");
    SCREEN_AWAIT(s, live->selection.count == 1);
    type_into(s, "Health.home.y", "77\n");
    const uint32_t id = live->selection.items[0];
    SCREEN_AWAIT(s, json_number_value(json_array_get(
                        json_object_get(json_object_get(rk_live_components(live, id), "Health"), "home"), 1)) == 77);
    assert_true(shows(s, "Health.home.x", "1"));
    assert_false(rk_document_has_unsaved_edits(scene));
    open_menu(s, "Left");
    screen_find(s, "context-menu > Who changed this?");
    screen_click(s, "context-menu > Plot");
    screen_find(s, "panel:timeline");
    screen_shoot(s, "live");
    assert_true(rk_editor_run_command(editor, "play.stop"));
    screen_find(s, "Scene resources");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_SCREEN(an_entity_is_made_named_moved_given_a_component_and_saved),
        TEST_ON_SCREEN(typing_stays_with_its_entity_and_menus_act_on_fields),
        TEST_ON_SCREEN(a_later_property_editor_takes_a_field_over),
        TEST_ON_SCREEN(an_asset_gets_its_inspector_until_an_entity_is_selected),
        TEST_ON_SCREEN(while_playing_both_panels_are_of_the_game),
    };
    return cmocka_run_group_tests(tests, screen_start, screen_stop);
}

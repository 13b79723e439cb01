#include "play/play_desk.h"

#include "editor/documents/recovery.h"
#include "editor/lighting/editing.h"
#include "editor/particles/editing.h"
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EDITED_FILES = 3, NIGHT = 3, MORE_LIGHTS_THAN_LOW_SHADES = 9 };

static const char script[] =
    "#include <retick/retick.h>\n"
    "RK_FRAME_SYSTEM(phase = scene_start)\n"
    "void tell(rk_assets *assets, rk_logger *logger) {\n"
    "    const rk_loaded_asset *style = rk_assets_load(assets, \"a.data\", NULL, &(rk_report){0});\n"
    "    RK_LOG(logger, RK_LOG_WARNING, \"test\", \"rate %d\", (int)((const rk_particle_style *)style->value)->rate);\n"
    "    rk_asset_release(style);\n"
    "}\n";

static size_t count_copies(desk *d) {
    rk_strings files = {0};
    rk_list_files(&d->space->arena, test_path(d->space, ".retick/editor/unsaved"), &files, NULL);
    size_t count = 0;
    for (size_t i = 0; i < files.count; i++) {
        count += rk_ends_with_ignoring_case(files.items[i], ".json");
    }
    rk_array_free(&files);
    return count;
}

static void edit_and_die(desk *d) {
    desk_open(d, false);
    rk_document_activate(rk_editor_open_document(d->editor, "assets/main.scene", NULL));
    rk_ambient_use(d->editor, &rk_ambient_choices(d->editor, &d->space->arena, &(size_t){0})[NIGHT]);
    for (size_t i = 0; i < MORE_LIGHTS_THAN_LOW_SHADES; i++) {
        rk_editor_add_light(d->editor, RK_LIGHT_LAMP);
    }
    rk_editor_set_light_quality(d->editor, RK_LIGHTING_LOW);
    rk_property_set(rk_editor_open_document(d->editor, "assets/a.data", NULL), &(rk_handle){0}, 1, "rate",
                    json_integer(77), NULL);
    DESK_AWAIT(d, count_copies(d) == EDITED_FILES);
    kill(getpid(), SIGKILL);
}

static void a_style_and_the_lighting_outlive_a_kill_and_play_unsaved(void **state) {
    desk *d = *state;
    test_write_quoted(d->space, "game.json", "{'start_scene': 'main.scene', 'audio': {'output': 'silent'}}\n");
    test_write_quoted(d->space, "assets/a.data", "{'format': 1, 'type': 'rk_particle_style', 'fields': {}}\n");
    test_write(d->space, "scripts/game.c", script);
    const pid_t child = fork();
    if (child == 0) {
        edit_and_die(d);
    }
    assert_int_equal(waitpid(child, NULL, 0), child);

    desk_open(d, true);
    rk_recovery_accept(d->editor);
    assert_int_equal(rk_editor_light_quality(d->editor), RK_LIGHTING_LOW);
    assert_int_equal(rk_open_style(d->editor, rk_editor_open_document(d->editor, "assets/a.data", NULL))->rate, 77);
    assert_true(rk_editor_run_command(d->editor, "play.start"));
    // Nothing here draws the scene, so the warning is the game's own.
    DESK_AWAIT(d, play_find_entry(d, "rate 77") != NULL && play_find_entry(d, "only the 8 lights") != NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST_AT_DESK(a_style_and_the_lighting_outlive_a_kill_and_play_unsaved)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "toolchain/templates.h"

#include "base/check.h"
#include "base/os/file.h"
#include "base/os/path.h"
#include "host/codes.h"
#include "toolchain/scripts.h"

const char *const rk_template_names[] = {"empty", NULL};

static const char settings_after_name[] =
    ",\n"
    "  \"start_scene\": \"main.scene\",\n"
    "  \"history\": { \"rewind_seconds\": 30, \"rewind_key\": \"R\" },\n"
    "  \"actions\": {\n"
    "    \"move_x\": { \"type\": \"axis\", \"negative\": [\"A\", \"Left\"], \"positive\": [\"D\", \"Right\"] },\n"
    "    \"move_y\": { \"type\": \"axis\", \"negative\": [\"W\", \"Up\"], \"positive\": [\"S\", \"Down\"] }\n"
    "  }\n"
    "}\n";

static const char scene[] =
    "{\n"
    "  \"format\": 1,\n"
    "  \"entities\": [\n"
    "    {\n"
    "      \"name\": \"player\",\n"
    "      \"components\": {\n"
    "        \"rk_transform\": {},\n"
    "        \"rk_sprite\": { \"size\": [32, 32], \"color\": [255, 200, 80, 255] },\n"
    "        \"Player\": {}\n"
    "      }\n"
    "    },\n"
    "    { \"name\": \"camera\", \"local\": true, \"components\": { \"rk_transform\": {}, \"rk_camera\": {} } }\n"
    "  ]\n"
    "}\n";

static const char script[] =
    "#include <retick/retick.h>\n"
    "\n"
    "/// Steered by one player.\n"
    "RK_COMPONENT(Player) {\n"
    "    uint32_t index;\n"
    "    RK_FIELD(unit = \"px/s\", default = 240) float speed;\n"
    "};\n"
    "\n"
    "RK_SYSTEM()\n"
    "void steer(rk_transform *transform, const Player *player, const rk_tick *tick) {\n"
    "    transform->position.x += rk_axis_value(tick, player->index, ACTION_MOVE_X) * player->speed * tick->dt;\n"
    "    transform->position.y += rk_axis_value(tick, player->index, ACTION_MOVE_Y) * player->speed * tick->dt;\n"
    "}\n";

static const char test[] = "#include <retick/test.h>\n"
                           "\n"
                           "// `retick test` runs this.\n"
                           "RK_TEST(the_player_moves_at_its_speed) {\n"
                           "    const rk_entity player = RK_TEST_FIND(test, \"player\");\n"
                           "    rk_test_axis(test, 0, ACTION_MOVE_X, 1);\n"
                           "    rk_test_run_seconds(test, 0.5f);\n"
                           "    RK_EXPECT_NEAR(test, RK_TEST_GET(test, player, rk_transform).position.x, 120, 0.1);\n"
                           "}\n";

static bool write_into(rk_arena *arena, const char *folder, const char *name, const char *text, rk_error *err) {
    const char *path = rk_path_join(arena, folder, name);
    return rk_make_folder(rk_path_folder(arena, path), err) && rk_write_file(path, text, strlen(text), err);
}

static bool check_empty(rk_arena *arena, const char *folder, rk_error *err) {
    rk_strings files = {0};
    const bool is_listed = rk_make_folder(folder, err) && rk_list_files(arena, folder, &files, err);
    const char *first = files.count > 0 ? files.items[0] : NULL;
    rk_array_free(&files);
    return is_listed && (first == NULL || rk_fail(err, RK_CODE_FOLDER_NOT_EMPTY, (rk_place){.file = folder},
                                                  "the folder already holds %s; name a new or empty one", first));
}

static bool write_project(rk_arena *arena, const char *folder, rk_error *err) {
    rk_text settings = {0};
    rk_text_append(&settings, "{\n  \"format\": 1,\n  \"name\": ");
    rk_text_append_json_string(&settings, rk_path_name(rk_path_absolute(arena, folder)));
    rk_text_append(&settings, settings_after_name);
    const bool ok = write_into(arena, folder, "game.json", settings.items, err) &&
                    write_into(arena, folder, "assets/main.scene", scene, err) &&
                    write_into(arena, folder, "scripts/game.c", script, err) &&
                    write_into(arena, folder, "tests/player.c", test, err) &&
                    rk_scripts_write_editor_files(folder, err);
    rk_array_free(&settings);
    return ok;
}

bool rk_template_write(const char *name, const char *folder, rk_error *err) {
    RK_ASSERT(rk_is_among(name, rk_template_names));
    rk_arena arena = {0};
    const bool ok = check_empty(&arena, folder, err) && write_project(&arena, folder, err);
    rk_arena_free(&arena);
    return ok;
}

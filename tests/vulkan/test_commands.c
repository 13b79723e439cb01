// The renderers and a project's shaders, through the real command.
#include "cli/cli.h"
#include "render/pictures.h"

#define SHEET_SPRITE "\"rk_transform\": {}, \"rk_sprite\": {\"image\": \"sheet.png\", \"source\": [8, 8, 16, 16]}"

static void write_shaded_game(test_space *space, const char *entities) {
    write_game(space, "", entities);
    test_write_sheet(space, "game/assets/sheet.png", 32, 32, 50);
}

/// The picture is 96 pixels square, and a sprite's corner is at (40, 40).
static outcome shoot(test_space *space, const char *renderer) {
    return RETICK(space, "run", "game", "--headless", "--ticks", "256", "--renderer", renderer, "--screenshot",
                  "shot.png", "--set", "window.width=96", "--set", "window.height=96", "--set",
                  "window.background=#102030", "--set", "render.validate=true");
}

static rk_image picture_of(test_space *space, outcome result) {
    assert_status(result, 0);
    assert_lacks(result.err, "render.validation");
    return test_load_image(space, test_path(space, "shot.png"));
}

static void render_gives_one_picture_with_either_renderer(void **state) {
    test_space *space = *state;
    test_write_sheet(space, "sheet.png", 32, 32, 50);
    test_write(space, "map.tmx",
               "<map width='3' height='1' tilewidth='16' tileheight='16'><tileset firstgid='1' tilewidth='16' "
               "tileheight='16'><image source='sheet.png'/></tileset><layer width='3' height='1'>"
               "<data encoding='csv'>4,0,2684354562</data></layer></map>");
    const rk_image software = picture_of(space, RETICK(space, "render", "map.tmx", "-o", "shot.png"));
    assert_texel(software, 1, 2, 17, 18, 50);
    assert_images_equal(
        software, picture_of(space, RETICK(space, "render", "map.tmx", "-o", "shot.png", "--renderer", "vulkan")));

    assert_status(RETICK(space, "render", "map.tmx", "-o", "shot.png", "--renderer", "metal"), 2);
    assert_status(RETICK(space, "run", "map.tmx", "--renderer", "metal"), 2);
    setenv("VK_DRIVER_FILES", test_path(space, "none.json"), 1);
    const outcome without = RETICK(space, "render", "map.tmx", "-o", "shot.png", "--renderer", "vulkan");
    unsetenv("VK_DRIVER_FILES");
    assert_status(without, 1);
    assert_contains(without.err, "error RK1600: there is no Vulkan driver");
}

static void a_material_and_post_processes_show_on_vulkan_only(void **state) {
    test_space *space = *state;
    write_shaded_game(space, "{\"components\": {" SHEET_SPRITE ", \"rk_material\": {\"shader\": \"mirror.frag\", "
                             "\"parameters\": [0, 0, 0, 0, 0, 0, 0, 0.4]}}},"
                             "{\"components\": {\"rk_post_process\": {\"shader\": \"swap.frag\", \"order\": 2}}},"
                             "{\"components\": {\"rk_post_process\": {\"shader\": \"mark.frag\", \"order\": 1}}}");
    test_write(space, "game/assets/mirror.frag",
               "\xef\xbb\xbfvec4 shade(vec4 color) {\r\n"
               "    return vec4(rk_sample(vec2(1 - rk_uv.x, rk_uv.y)).r, color.g, rk_parameter(7) * rk_time, 1);\r\n}");
    test_write(space, "game/assets/mark.frag",
               "vec4 shade(vec4 color) { return rk_pixel.x > rk_view_size.x - 1 ? vec4(1, 0, 0, 1) : color; }");
    test_write(space, "game/assets/swap.frag", "vec4 shade(vec4 color) { return color.bgra; }");
    const rk_image shaded = picture_of(space, shoot(space, "vulkan"));
    assert_pixel(shaded, 41, 42, 51, 10, 22, 255);
    assert_pixel(shaded, 94, 0, 0x30, 0x20, 0x10, 255);
    assert_pixel(shaded, 95, 0, 0, 0, 255, 255);

    const outcome without = shoot(space, "software");
    assert_contains(without.err, "the software renderer draws without the game's shaders");
    const rk_image plain = picture_of(space, without);
    assert_texel(plain, 41, 42, 9, 10, 50);
    assert_pixel(plain, 95, 0, 0x10, 0x20, 0x30, 255);
}

static void a_damaged_cache_is_compiled_again(void **state) {
    test_space *space = *state;
    write_shaded_game(space, "{\"components\": {" SHEET_SPRITE ", \"rk_material\": {\"shader\": \"red.frag\"}}}");
    test_write(space, "game/assets/red.frag", "vec4 shade(vec4 color) { return vec4(1, 0, 0, 1); }");
    assert_status(RETICK(space, "check", "game"), 0);
    rk_strings cached = {0};
    assert_true(rk_list_files(&space->arena, test_path(space, "game/.retick/shaders"), &cached, NULL));
    assert_int_equal(cached.count, 1);
    test_write(space, rk_arena_format(&space->arena, "game/.retick/shaders/%s", cached.items[0]), "this is not SPIR-V");
    rk_array_free(&cached);
    assert_pixel(picture_of(space, shoot(space, "vulkan")), 41, 42, 255, 0, 0, 255);
}

static void each_mistake_in_a_shader_is_named_and_the_game_goes_on(void **state) {
    test_space *space = *state;
    static const struct {
        const char *name, *source, *expected;
    } mistakes[] = {
        {"typo", "// One.\nvec4 shade(vec4 color) {\n    return colour;\n}", ":3: error RK1610: 'colour' : undeclared"},
        {"empty", "", ": error RK1611: a function is declared but not defined"},
        {"version", "#version 330\n", ":1: error RK1611: Retick supplies"},
        {"main", "\nvoid main() {}", ":2: error RK1611: Retick supplies"},
        {"include", "\n # include \"typo.frag\"", ":2: error RK1611: a shader cannot include"},
        {"double", "vec4 shade(vec4 c) { return vec4(dvec4(c) * 2); }", ": error RK1611: the shader uses what"},
        {"uniform", "layout(binding = 1) uniform sampler2D other;\nvec4 shade(vec4 c) { return texture(other, c.xy); }",
         ": error RK1611: a shader cannot have inputs"},
    };
    write_shaded_game(space, "{\"components\": {" SHEET_SPRITE ", \"rk_material\": {\"shader\": \"typo.frag\"}}}");
    for (size_t i = 0; i < RK_COUNT(mistakes); i++) {
        test_write(space, rk_arena_format(&space->arena, "game/assets/%s.frag", mistakes[i].name), mistakes[i].source);
    }
    const outcome checked = RETICK(space, "check", "game");
    assert_status(checked, 1);
    for (size_t i = 0; i < RK_COUNT(mistakes); i++) {
        assert_contains(checked.err,
                        rk_arena_format(&space->arena, "assets/%s.frag%s", mistakes[i].name, mistakes[i].expected));
    }
    assert_status(shoot(space, "vulkan"), 1);
    assert_texel(test_load_image(space, test_path(space, "shot.png")), 41, 42, 9, 10, 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(render_gives_one_picture_with_either_renderer),
        TEST_IN_SPACE(a_material_and_post_processes_show_on_vulkan_only),
        TEST_IN_SPACE(a_damaged_cache_is_compiled_again),
        TEST_IN_SPACE(each_mistake_in_a_shader_is_named_and_the_game_goes_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

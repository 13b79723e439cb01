// `retick convert`, and the writer that it shares with the editor.
#include "maps.h"

#include "cli/cli.h"
#include "modules/tilemap/tree/tree.h"

/// As Tiled lays a file out, with parts that neither it nor Retick knows.
static const char everything[] =
    "<?xml version='1.0' encoding='UTF-8'?>\n"
    "<!-- before -->\n"
    "<map version='1.10' orientation='orthogonal' width='2' height='2' tilewidth='4' tileheight='4' mood='calm'>\n"
    " <properties>\n"
    "  <property name='story'>one &amp;\ntwo</property>\n"
    "  <property name='far' type='float' value='0.1'/>\n"
    "  <property name='song' type='file' value='music/a.ogg'/>\n"
    "  <property name='door' type='class' propertytype='Door'>\n"
    "   <properties>\n"
    "    <property name='tint' type='color' value='#ff102030'/>\n"
    "   </properties>\n"
    "  </property>\n"
    " </properties>\n"
    " <tileset firstgid='1' name='sheet' tilewidth='4' tileheight='4'>\n"
    "  <image source='sheet.png' trans='ff00ff'/>\n"
    "  <tile id='1' probability='0.5'>\n"
    "   <animation>\n"
    "    <frame tileid='1' duration='100'/>\n"
    "   </animation>\n"
    "  </tile>\n"
    "  <wangsets>\n"
    "   <wangset name='land' type='corner' tile='-1'>\n"
    "    <wangcolor name='grass' color='#00ff00' tile='-1' probability='1'/>\n"
    "    <wangtile tileid='0' wangid='0,1,0,1,0,1,0,1'/>\n"
    "   </wangset>\n"
    "  </wangsets>\n"
    " </tileset>\n"
    " <weather kind='rain'><drop/></weather>\n"
    " <group id='3' name='all'>\n"
    "  <!-- inside -->\n"
    "  <layer id='1' name='ground' width='2' height='2'>\n"
    "   <data encoding='csv'>\n1,0,\n6,2147483650\n</data>\n"
    "  </layer>\n"
    " </group>\n"
    " <objectgroup id='2' name='things'>\n"
    "  <object id='1' name='&lt;a&gt;' x='1.5' y='2'>\n"
    "   <polygon points='0,0 4,0 2,-3.25'/>\n"
    "  </object>\n"
    " </objectgroup>\n"
    "</map>\n";

static void convert(test_space *space, const char *from, const char *to) {
    assert_status(RETICK(space, "convert", from, "-o", to), 0);
}

static void assert_same_picture(test_space *space, const char *first, const char *second) {
    rk_image a = test_render_file(space, test_path(space, first));
    rk_image b = test_render_file(space, test_path(space, second));
    assert_int_equal(a.width, b.width);
    assert_int_equal(a.height, b.height);
    assert_memory_equal(a.pixels, b.pixels, (size_t)a.width * a.height * 4);
}

static void xml_is_written_back_byte_for_byte(void **state) {
    test_space *space = *state;
    test_write_quoted(space, "a.tmx", everything);
    convert(space, "a.tmx", "b.tmx");
    assert_string_equal(test_read(space, "b.tmx"), test_read(space, "a.tmx"));
}

static void what_is_unknown_survives_the_other_syntax(void **state) {
    test_space *space = *state;
    test_write_quoted(space, "a.tmx", everything);
    convert(space, "a.tmx", "b.tmj");
    convert(space, "b.tmj", "c.tmx");
    assert_same_picture(space, "a.tmx", "b.tmj");
    assert_contains(test_read(space, "c.tmx"), "<weather kind=\"rain\"><drop/></weather>");
    assert_contains(test_read(space, "c.tmx"), "<!-- inside -->");
    assert_contains(test_read(space, "c.tmx"), "mood=\"calm\"");

    test_write_quoted(space, "d.json", JSON_MAP("'width': 1, 'height': 1, 'layers': [], 'mine': {'a': [1, null]}"));
    convert(space, "d.json", "e.tmx");
    convert(space, "e.tmx", "f.tmj");
    assert_contains(test_read(space, "f.tmj"), "\"mine\": {\"a\": [1, null]}");
}

static void each_encoding_is_kept(void **state) {
    test_space *space = *state;
    static const char *const kinds[][2] = {{"encoding='base64'", PLAIN_IDS},
                                           {"encoding='base64' compression='zlib'", ZLIB_IDS},
                                           {"encoding='base64' compression='gzip'", GZIP_IDS},
                                           {"encoding='base64' compression='zstd'", ZSTD_IDS},
                                           {"", "<tile gid='1'/><tile/><tile gid='6'/><tile gid='2'/>"}};
    for (size_t i = 0; i < RK_COUNT(kinds); i++) {
        test_write_quoted(space, "a.tmx",
                          rk_arena_format(&space->arena,
                                          MAP("width='2' height='2'", SHEET "<layer><data %s>%s</data></layer>"),
                                          kinds[i][0], kinds[i][1]));
        convert(space, "a.tmx", "b.tmx");
        convert(space, "b.tmx", "c.tmj");
        assert_same_picture(space, "a.tmx", "b.tmx");
        assert_same_picture(space, "a.tmx", "c.tmj");
        test_write_quoted(space, "part", kinds[i][0][0] != '\0' ? kinds[i][0] : "<tile gid='6'/>");
        assert_contains(test_read(space, "b.tmx"), test_read(space, "part"));
    }
}

static void paths_lead_from_the_new_folder(void **state) {
    test_space *space = *state;
    test_write_quoted(space, "a.tmx", everything);
    test_write(space, "out/deep/keep", "");
    convert(space, "a.tmx", "out/deep/b.tmj");
    assert_same_picture(space, "a.tmx", "out/deep/b.tmj");
    assert_contains(test_read(space, "out/deep/b.tmj"), "\"../../music/a.ogg\"");
}

static void what_cannot_be_converted_is_refused_and_nothing_is_written(void **state) {
    test_space *space = *state;
    test_write_quoted(space, "a.tmx", everything);
    test_write_quoted(space, "short.tmx", MAP("width='2' height='2'", SHEET LAYER("1,2,3")));
    test_write_quoted(space, "world.ldtk", "{'jsonVersion': '1.5.3'}");
    test_write(space, "kept.tmj", "mine");
    static const char *const cases[][3] = {
        {"a.tmx", "b.png", "RK2401"}, {"world.ldtk", "kept.tmj", "RK2400"}, {"short.tmx", "kept.tmj", "short.tmx:1:"}};
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        const outcome result = RETICK(space, "convert", cases[i][0], "-o", cases[i][1]);
        assert_status(result, 1);
        assert_contains(result.err, cases[i][2]);
    }
    assert_string_equal(test_read(space, "kept.tmj"), "mine");
    assert_status(RETICK(space, "convert", "a.tmx"), 2);
}

static void count_block(void *count, rk_coords corner, const uint32_t *cells) {
    (void)corner;
    (void)cells;
    ++*(size_t *)count;
}

static void an_edit_shares_every_block_that_it_leaves_alone(void **state) {
    (void)state;
    rk_gids_edit edit = {0};
    for (int32_t i = 0; i < 200 * 200; i++) {
        *rk_gids_edit_cell(&edit, (rk_coords){i % 200 - 100, i / 200 - 100}) = 1;
    }
    json_t *before = rk_gids_edit_finish(&edit);
    edit = (rk_gids_edit){before};
    *rk_gids_edit_cell(&edit, (rk_coords){-3, 40}) = 2;
    *rk_gids_edit_cell(&edit, (rk_coords){70, 70}) = 1;
    json_t *after = rk_gids_edit_finish(&edit);

    size_t changed = 0;
    rk_gids_compare(before, after, count_block, &changed);
    assert_int_equal(changed, 1);
    assert_int_equal(rk_gids_at(before, (rk_coords){-3, 40}), 1);
    assert_int_equal(rk_gids_at(after, (rk_coords){-3, 40}), 2);
    json_decref(before);
    json_decref(after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_SHEET(xml_is_written_back_byte_for_byte),
        TEST_WITH_SHEET(what_is_unknown_survives_the_other_syntax),
        TEST_WITH_SHEET(each_encoding_is_kept),
        TEST_WITH_SHEET(paths_lead_from_the_new_folder),
        TEST_WITH_SHEET(what_cannot_be_converted_is_refused_and_nothing_is_written),
        cmocka_unit_test(an_edit_shares_every_block_that_it_leaves_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

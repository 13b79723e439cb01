// Bad maps get a message with the file, the position, the cause and a remedy.
#include "tilemap/maps.h"

#define ONE "width='1' height='1'"
#define FOUR "width='2' height='2'"
#define PACKED(size, compression, data)                                                                                \
    MAP(size, SHEET "\n<layer><data encoding='base64' compression='" compression "'>" data "</data></layer>")
#define JSON_ONE(members) JSON_MAP("'width': 1, 'height': 1, 'tilesets': [" JSON_SHEET "],\n" members)

typedef struct bad_map {
    const char *text;
    const char *start; ///< From the file's name to the code.
    const char *cause;
} bad_map;

static void assert_each_is_reported(test_space *space, const bad_map *maps, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *problems = test_map_problems(space, maps[i].text, strstr(maps[i].start, "warning") != NULL);
        assert_contains(problems, maps[i].start);
        assert_contains(problems, maps[i].cause);
        assert_contains(problems, "; ");
        assert_string_equal(strchr(problems, '\n'), "\n");
    }
}

static void broken_syntax_and_other_files_are_refused(void **state) {
    const bad_map maps[] = {
        {"<map>\n<layer>\n</map>", "map:3:3: error RK0300", "<layer> from line 2"},
        {"<map>\n<layer>", "map:2:8: error RK0300", "cut short"},
        {"<map a=1/>", "map:1:8: error RK0300", "broken"},
        {"{\n'layers': [}", "map:2:12: error RK0010", ""},
        {"", "map:1:1: error RK0301", "empty"},
        {"\x89PNG", "map:1:1: error RK0301", "neither XML nor"},
        {"<tileset/>", "map:1:1: error RK0301", "a Tiled tileset, not a map"},
        {"{'name': 'game'}", "map:1:1: error RK0301", "not a Tiled map"},
    };
    assert_each_is_reported(*state, maps, RK_COUNT(maps));
}

static void missing_and_wrong_values_are_located(void **state) {
    const bad_map maps[] = {
        {MAP("width='1'", ""), "map:1:1: error RK0302", "no \"height\""},
        {MAP(ONE, "\n<layer/>"), "map:2:1: error RK0302", "no <data>"},
        {MAP("width='wide' height='1'", ""), "map:1:1: error RK0303", "\"width\" is \"wide\""},
        {MAP("width='-1' height='1'", ""), "map:1:1: error RK0303", "from 1 to"},
        {MAP(ONE " orientation='round'", ""), "error RK0303", "\"staggered\" or \"hexagonal\""},
        {MAP(ONE, "\n <group opacity='0,5'/>"), "map:2:2: error RK0303", "such as 2.5"},
        {MAP(ONE, "<group tintcolor='#12'/>"), "error RK0303", "#RRGGBB"},
        {MAP(ONE, "<objectgroup><object><polygon points='1,2 3'/></object></objectgroup>"), "error RK0303", "pairs"},
        {JSON_ONE("'layers': 3"), "map:2:11: error RK0303", "make it a list"},
        {JSON_ONE("'layers': [true]"), "map:2:12: error RK0303", "this is true"},
        {JSON_ONE("'layers': [{'type': 'group', 'visible': 'no'}]"), "map:2:41: error RK0303", "the string \"no\""},
        {MAP(ONE, "<tileset firstgid='1'>\n<tile id='2'/>\n<tile id='2'/></tileset>"), "map:3:1: error RK0307",
         "line 2"},
    };
    assert_each_is_reported(*state, maps, RK_COUNT(maps));
}

static void bad_tile_data_is_located(void **state) {
    const bad_map maps[] = {
        {MAP(FOUR, SHEET LAYER("\n1,1,\n1,x")), "map:3:3: error RK0310", "\"x\""},
        {MAP(FOUR, SHEET LAYER("\n1,,1,1")), "map:2:3: error RK0310", "\"\""},
        {MAP(ONE, SHEET LAYER("\n4294967296")), "map:2:1: error RK0310", "4294967296"},
        {JSON_ONE("'layers': [{'type': 'tilelayer', 'data': [-1]}]"), "map:2:43: error RK0310", "whole number"},
        {PACKED(FOUR, "", "\nAQ?A"), "map:3:3: error RK0310", "not base64"},
        {PACKED(FOUR, "zlib", PLAIN_IDS), "map:2:8: error RK0310", "does not unpack"},
        {PACKED(FOUR, "zlib", "eJxjZA=="), "error RK0310", "cut short"},
        {PACKED(FOUR, "zstd", ZLIB_IDS), "error RK0310", "does not unpack"},
        {PACKED(FOUR, "lzma", ""), "error RK0303", "\"zstd\""},
        {MAP(FOUR, SHEET LAYER("1,1,1")), "error RK0311", "holds 3 tile ids, but 2 by 2 cells need 4"},
        {MAP(ONE, SHEET LAYER("1,1,1")), "error RK0311", "holds 3 tile ids"},
        {PACKED("width='5' height='1'", "gzip", GZIP_IDS), "error RK0311", "holds 4 tile ids"},
        {PACKED(ONE, "zlib", ZLIB_IDS), "error RK0311", "more than 1"},
        {PACKED(ONE, "zstd", ZSTD_IDS), "error RK0311", "more than 1"},
        {MAP(ONE, LAYER("\n 7")), "map:2:2: error RK0312", "tile id 7 belongs to no tileset"},
        {MAP(FOUR, SHEET LAYER("\n1,9,\n9,2147483657")), "map:2:3: error RK0312", "no tile 8 in tileset \"sheet\""},
        {MAP(ONE, "<tileset firstgid='1'/><objectgroup>\n<object gid='3'/></objectgroup>"), "map:2:1: error RK0312",
         "no image for tile 2"},
        {MAP(ONE,
             "<tileset firstgid='1'>\n<tile id='0' x='14' width='4'><image source='sheet.png'/></tile></tileset>" LAYER(
                 "1")),
         "map:2:1: error RK0313", "16 by 8"},
    };
    assert_each_is_reported(*state, maps, RK_COUNT(maps));
}

static void a_problem_in_another_file_names_that_file(void **state) {
    test_write(*state, "broken.tsx", "<tileset>\n<");
    test_write(*state, "broken.png", "\x89PNG\r\n");
    test_write_quoted(*state, "sets/lost.tsx",
                      "<tileset tilewidth='4' tileheight='4'>\n<image source='sheet.png'/></tileset>");
    test_write_quoted(*state, "loop.tsj", "{'type': 'tileset', 'source': 'sets/../loop.tsj'}");
    test_write_quoted(*state, "a.tx", "<template><object template='b.tx'/></template>");
    test_write_quoted(*state, "b.tx", "<template>\n<object template='a.tx'/></template>");
    const bad_map maps[] = {
        {MAP(ONE, "\n<tileset firstgid='1' source='gone.tsx'/>"), "map:2:1: error RK0304", "gone.tsx"},
        {MAP(ONE, "<objectgroup>\n<object template='gone.tx'/></objectgroup>"), "map:2:1: error RK0304", "no template"},
        {MAP(FOUR, "<tileset firstgid='1' source='sets/lost.tsx'/>" LAYER("1,2,3,4")), "lost.tsx:2:1: error RK0304",
         "sets/sheet.png"},
        {MAP(ONE, "<tileset firstgid='1' source='broken.tsx'/>"), "broken.tsx:2:1: error RK0300", "cut short"},
        {MAP(ONE, "<imagelayer><image source='broken.png'/></imagelayer>"), "broken.png: error RK0381", "cut short"},
        {MAP(ONE, "<tileset firstgid='1' source='map'/>"), "map:1:1: error RK0301", "a Tiled map, not a tileset"},
        {MAP(ONE, "<tileset firstgid='1' source='loop.tsj'/>"), "loop.tsj:1:31: error RK0305", "back to itself"},
        {MAP(ONE, "<objectgroup><object template='a.tx'/></objectgroup>"), "b.tx:2:1: error RK0305", "a.tx"},
    };
    assert_each_is_reported(*state, maps, RK_COUNT(maps));
}

static const char *nested(test_space *space, const char *open, const char *close, int depth) {
    const char *text = "";
    for (int i = 0; i < depth; i++) {
        text = rk_arena_format(&space->arena, "%s%s%s", open, text, close);
    }
    return rk_arena_format(&space->arena, MAP(ONE, "%s"), text);
}

static void limits_refuse_at_once(void **state) {
    const bad_map maps[] = {
        {PACKED("width='1000000' height='1000000'", "zlib", ZLIB_IDS), "map:2:1: error RK0306", "67108864 cells"},
        {MAP("width='100000' height='1'", ""), "map: error RK0382", "400000 by 4"},
        {nested(*state, "<group>", "</group>", 65), "error RK0306", "groups are nested more than 64"},
        {nested(*state, "<properties><property type='class'>", "</property></properties>", 70), "error RK0306",
         "properties are nested"},
        {nested(*state, "<a>", "</a>", 600), "error RK0306", "elements are nested"},
    };
    assert_each_is_reported(*state, maps, RK_COUNT(maps));
    assert_string_equal(test_map_problems(*state, nested(*state, "<group>", "</group>", 64), true), "");
}

static void what_would_be_drawn_or_read_otherwise_than_meant_is_said(void **state) {
    const bad_map maps[] = {
        {MAP(ONE " orientation='oblique'", ""), "error RK0320", "oblique"},
        {MAP(ONE, "<imagelayer mode='add'/>"), "warning RK0320", "blend mode \"add\""},
        {MAP(ONE, "<group tintcolor='123456'/>"), "warning RK0303", "\"#123456\""},
        {MAP(ONE, "<group><properties>\n<property name='solid' value='true'/></properties></group>"),
         "map:2:1: warning RK0321", "not bool"},
        {MAP(ONE,
             "<tileset firstgid='1' tilewidth='4' tileheight='4'><image source='sheet.png' width='8'/></tileset>" LAYER(
                 "1")),
         "warning RK0314", "16 pixels wide, not the 8"},
    };
    assert_each_is_reported(*state, maps, RK_COUNT(maps));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_SHEET(broken_syntax_and_other_files_are_refused),
        TEST_WITH_SHEET(missing_and_wrong_values_are_located),
        TEST_WITH_SHEET(bad_tile_data_is_located),
        TEST_WITH_SHEET(a_problem_in_another_file_names_that_file),
        TEST_WITH_SHEET(limits_refuse_at_once),
        TEST_WITH_SHEET(what_would_be_drawn_or_read_otherwise_than_meant_is_said),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

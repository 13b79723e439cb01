// One map, however it is written.
#include "tilemap/maps.h"

#include "base/os/process.h"
#include <locale.h>

#define SIZE "width='2' height='2'"
#define IDS "1,0,6,2147483650"
#define XML_WITH(data) MAP(SIZE, SHEET "<layer>" data "</layer>")
#define JSON_WITH(tileset, data)                                                                                       \
    JSON_MAP("'width': 2, 'height': 2, 'tilesets': [" tileset "], 'layers': [{'type': 'tilelayer', " data "}]")

static void assert_is_the_usual_picture(rk_image image) {
    assert_int_equal(image.width, 8);
    assert_int_equal(image.height, 8);
    assert_texel(image, 1, 2, 1, 2, 1);
    assert_clear(image, 4, 0);
    assert_texel(image, 0, 4, 4, 4, 1);
    assert_texel(image, 4, 4, 7, 0, 1);
}

static void every_encoding_gives_the_same_picture(void **state) {
    const char *maps[] = {
        XML_WITH(CSV("\n1,0,\n6,2147483650\n")),
        XML_WITH(CSV("1, 0\r\n6, 2147483650,")),
        XML_WITH("<data><tile gid='1'/><tile/><tile gid='6'/><tile gid='2147483650'/></data>"),
        XML_WITH("<data encoding='base64'>\n   " PLAIN_IDS "\n</data>"),
        XML_WITH("<data encoding='base64' compression='zlib'>" ZLIB_IDS "</data>"),
        XML_WITH("<data encoding='base64' compression='gzip'>" GZIP_IDS "</data>"),
        XML_WITH("<data encoding='base64' compression='zstd'>" ZSTD_IDS "</data>"),
        JSON_WITH(JSON_SHEET, "'data': [" IDS "]"),
        JSON_WITH(JSON_SHEET, "'encoding': 'base64', 'compression': '', 'data': '" PLAIN_IDS "'"),
        JSON_WITH(JSON_SHEET, "'encoding': 'base64', 'compression': 'zlib', 'data': '" ZLIB_IDS "'"),
        JSON_WITH(JSON_SHEET, "'encoding': 'base64', 'compression': 'gzip', 'data': '" GZIP_IDS "'"),
        JSON_WITH(JSON_SHEET, "'encoding': 'base64', 'compression': 'zstd', 'data': '" ZSTD_IDS "'"),
    };
    for (size_t i = 0; i < RK_COUNT(maps); i++) {
        assert_is_the_usual_picture(test_render(*state, maps[i]));
    }
}

static void either_syntax_can_name_a_tileset_in_the_other_and_paths_start_from_their_own_file(void **state) {
    test_write_quoted(*state, "tile sets/é.tsx",
                      "<tileset tilewidth='4' tileheight='4'><image source='..\\sheet.png'/></tileset>");
    test_write_quoted(*state, "tile sets/é.tsj",
                      "{'type': 'tileset', 'tilewidth': 4, 'tileheight': 4, 'image': '../sheet.png'}");
    assert_is_the_usual_picture(
        test_render(*state, MAP(SIZE, "<tileset firstgid='1' source='tile sets\\é.tsj'/>" LAYER(IDS))));
    assert_is_the_usual_picture(
        test_render(*state, JSON_WITH("{'firstgid': 1, 'source': 'tile sets/é.tsx'}", "'data': [" IDS "]")));
}

static const char *write_utf16(test_space *space, const char *ascii) {
    rk_text bytes = {0};
    rk_text_append(&bytes, "\xff\xfe");
    for (; *ascii != '\0'; ascii++) {
        rk_text_append_bytes(&bytes, (const char[]){*ascii == '\'' ? '"' : *ascii, 0}, 2);
    }
    assert_true(rk_write_file(test_path(space, "wide"), bytes.items, bytes.count, NULL));
    rk_array_free(&bytes);
    return test_path(space, "wide");
}

static void a_byte_order_mark_utf16_latin1_and_a_doctype_change_nothing(void **state) {
    assert_is_the_usual_picture(test_render(*state, "\xef\xbb\xbf" XML_WITH(CSV(IDS))));
    assert_is_the_usual_picture(test_render(*state, "\xef\xbb\xbf" JSON_WITH(JSON_SHEET, "'data': [" IDS "]")));
    assert_is_the_usual_picture(test_render(
        *state, "<?xml version='1.0' encoding='ISO-8859-1'?>\r\n<!DOCTYPE map SYSTEM 'map.dtd'><!-- \xe9 -->" XML_WITH(
                    CSV(IDS))));
    assert_is_the_usual_picture(
        test_render_file(*state, write_utf16(*state, "<?xml version='1.0' encoding='UTF-16'?>" XML_WITH(CSV(IDS)))));
    assert_is_the_usual_picture(
        test_render_file(*state, write_utf16(*state, JSON_WITH(JSON_SHEET, "'data': [" IDS "]"))));
}

static void assert_has_every_kind_of_property(test_space *space, const char *text) {
    rk_map_model *model = test_load_map(space, text);
    const rk_properties properties = model->properties;
    assert_string_equal(rk_properties_find(properties, "text")->text, "two\nlines");
    assert_int_equal(rk_properties_find(properties, "count")->integer, -3);
    assert_true(rk_properties_find(properties, "speed")->number == 2.5);
    assert_true(rk_properties_find(properties, "on")->flag);
    assert_memory_equal(&rk_properties_find(properties, "color")->color, "\x02\x03\x04\x01", 4);
    assert_string_equal(rk_properties_find(properties, "file")->text, test_path(space, "a/b.ogg"));
    assert_int_equal(rk_properties_find(properties, "door")->kind, RK_PROPERTY_OBJECT);
    const rk_property *body = rk_properties_find(properties, "body");
    assert_string_equal(body->custom_type, "Body");
    assert_true(rk_properties_find(body->members, "mass")->number == 1.5);
    assert_int_equal(rk_properties_find(properties, "list")->members.items[0].integer, 7);
    assert_null(rk_properties_find(properties, "other"));
    rk_map_model_destroy(model);
}

static void properties_keep_their_types_in_both_syntaxes(void **state) {
    assert_has_every_kind_of_property(
        *state,
        MAP(SIZE,
            "<properties><property name='text'>two\r\nlines</property>"
            "<property name='count' type='int' value='-3'/><property name='speed' type='float' value='2.5'/>"
            "<property name='on' type='bool' value='true'/><property name='color' type='color' value='#01020304'/>"
            "<property name='file' type='file' value='a/b.ogg'/><property name='door' type='object' value='4'/>"
            "<property name='body' type='class' propertytype='Body'>"
            "<properties><property name='mass' type='float' value='1.5'/></properties></property>"
            "<property name='list' type='list'><item type='int' value='7'/></property></properties>"));
    assert_has_every_kind_of_property(
        *state,
        JSON_MAP(
            "'width': 1, 'height': 1, 'layers': [], 'properties': ["
            "{'name': 'text', 'type': 'string', 'value': 'two\\nlines'}, {'name': 'count', 'type': 'int', 'value': -3},"
            "{'name': 'speed', 'type': 'float', 'value': 2.5}, {'name': 'on', 'type': 'bool', 'value': true},"
            "{'name': 'color', 'type': 'color', 'value': '#01020304'}, {'name': 'file', 'type': 'file', 'value': "
            "'a/b.ogg'},"
            "{'name': 'door', 'type': 'object', 'value': 4},"
            "{'name': 'body', 'type': 'class', 'propertytype': 'Body', 'value': {'mass': 1.5}},"
            "{'name': 'list', 'type': 'list', 'value': [{'type': 'int', 'value': 7}]}]"));
}

static void json_from_before_tiled_1_2_keeps_its_tiles_and_properties(void **state) {
    rk_map_model *model =
        test_load_map(*state, JSON_WITH("{'firstgid': 1, 'tilewidth': 4, 'tileheight': 4, 'image': 'sheet.png',"
                                        "'tiles': {'5': {'animation': [{'tileid': 2, 'duration': 9}]}}, "
                                        "'tileproperties': {'5': {'solid': true}, '1': {'cost': 3}}}",
                                        "'properties': {'layer': 2}, 'data': [" IDS "]"));
    const rk_map_tile *tile = rk_tileset_find_tile(model->tilesets.items[0], 5);
    assert_int_equal(tile->frames[0].milliseconds, 9);
    assert_true(rk_properties_find(tile->properties, "solid")->flag);
    assert_int_equal(rk_tileset_find_tile(model->tilesets.items[0], 1)->properties.items[0].integer, 3);
    assert_int_equal(rk_layer_find_property(model->layers.items[0], "layer")->integer, 2);
    rk_map_model_destroy(model);
}

static void assert_has_every_shape(test_space *space, const char *text) {
    rk_map_model *model = test_load_map(space, text);
    const rk_map_objects objects = model->layers.items[0]->objects;
    assert_int_equal(objects.count, 7);
    for (size_t i = 0; i < objects.count; i++) {
        assert_int_equal(objects.items[i].shape, i);
    }
    assert_string_equal(objects.items[0].class_name, "Door");
    assert_true(objects.items[0].position.x == 1.5 && objects.items[0].size.y == 4);
    assert_int_equal(objects.items[RK_SHAPE_POLYGON].point_count, 2);
    assert_true(objects.items[RK_SHAPE_POLYGON].points[1].y == -2.5);
    assert_string_equal(objects.items[RK_SHAPE_TEXT].text, "a < b");
    rk_map_model_destroy(model);
}

static void objects_keep_their_shapes_in_both_syntaxes(void **state) {
    assert_has_every_shape(
        *state,
        MAP(SIZE, "<objectgroup><object class='Door' x='1.5' height='4'/><object><ellipse/></object>"
                  "<object><capsule/></object><object><point/></object><object><polygon points='0,0 3,-2.5'/></object>"
                  "<object><polyline points='0,0'/></object><object><text>a &lt; b</text></object></objectgroup>"));
    assert_has_every_shape(
        *state,
        JSON_MAP(
            "'width': 1, 'height': 1, 'layers': [{'type': 'objectgroup', 'objects': ["
            "{'type': 'Door', 'x': 1.5, 'height': 4, 'ellipse': false}, {'ellipse': true}, {'capsule': true}, "
            "{'point': true},"
            "{'polygon': [{'x': 0, 'y': 0}, {'x': 3, 'y': -2.5}]}, {'polyline': []}, {'text': {'text': 'a < b'}}]}]"));
}

static void a_locale_with_a_decimal_comma_changes_nothing(void **state) {
    test_space *space = *state;
    const char *const command[] = {"localedef", "-i", "de_DE", "-f", "ISO-8859-1", test_path(space, "comma"), NULL};
    rk_text output = {0};
    int status = -1;
    assert_true(rk_process_run(command, &output, &status, NULL));
    rk_array_free(&output);
    setenv("LOCPATH", space->folder, 1);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    assert_string_equal(localeconv()->decimal_point, ",");

    properties_keep_their_types_in_both_syntaxes(state);
    objects_keep_their_shapes_in_both_syntaxes(state);
    setlocale(LC_NUMERIC, "C");
    unsetenv("LOCPATH");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_SHEET(every_encoding_gives_the_same_picture),
        TEST_WITH_SHEET(either_syntax_can_name_a_tileset_in_the_other_and_paths_start_from_their_own_file),
        TEST_WITH_SHEET(a_byte_order_mark_utf16_latin1_and_a_doctype_change_nothing),
        TEST_WITH_SHEET(properties_keep_their_types_in_both_syntaxes),
        TEST_WITH_SHEET(json_from_before_tiled_1_2_keeps_its_tiles_and_properties),
        TEST_WITH_SHEET(objects_keep_their_shapes_in_both_syntaxes),
        TEST_WITH_SHEET(a_locale_with_a_decimal_comma_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

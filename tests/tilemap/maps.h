#pragma once
#include "render/pictures.h"

#include "modules/tilemap/model.h"

// Small maps for tests. Their text has ' where the file is to have ", in XML and JSON alike.

/// Eight 4 by 4 tiles in two rows, numbered from 1, from the image that `test_map_space` writes with the mark 1.
#define SHEET "<tileset firstgid='1' name='sheet' tilewidth='4' tileheight='4'><image source='sheet.png'/></tileset>"
#define JSON_SHEET "{'firstgid': 1, 'name': 'sheet', 'tilewidth': 4, 'tileheight': 4, 'image': 'sheet.png'}"
/// A map of 4 by 4 cells. `attributes` has its width and height.
#define MAP(attributes, body) "<map tilewidth='4' tileheight='4' " attributes ">" body "</map>"
#define JSON_MAP(members) "{'tilewidth': 4, 'tileheight': 4, " members "}"
#define CSV(ids) "<data encoding='csv'>" ids "</data>"
#define LAYER(ids) "<layer name='ground'>" CSV(ids) "</layer>"

/// A set-up that also writes sheet.png.
int test_map_space(void **state);
#define TEST_WITH_SHEET(test) cmocka_unit_test_setup_teardown(test, test_map_space, test_space_destroy)

/// Renders a map file as `retick render` does. Fails the test on any problem.
rk_image test_render_file(test_space *space, const char *path);
rk_image test_render(test_space *space, const char *text);
/// Fails the test on any problem. Destroy the result.
rk_map_model *test_load_map(test_space *space, const char *text);
/// Tries to render the text as the file "map", and returns the problems, one to a line.
const char *test_map_problems(test_space *space, const char *text, bool should_render);

// The ids 1, 0, 6 and a flipped 2, in base64.
#define PLAIN_IDS "AQAAAAAAAAAGAAAAAgAAgA=="
#define ZLIB_IDS "eJxjZIAANiBmYmBoAAAA2ACK"
#define GZIP_IDS "H4sIAAAAAAACA2NkgAA2IGZiYGgAAOiYDcMQAAAA"
#define ZSTD_IDS "KLUv/SAQgQAAAQAAAAAAAAAGAAAAAgAAgA=="

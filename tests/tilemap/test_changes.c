// Cells that ticks read and set.
#include "tilemap/quarry.h"

#include "base/hash.h"
#include "sim/sync_test.h"

/// Tile 1 is a solid wall, and 2 a ramp with a collision shape.
#define QUARRY_SHEET                                                                                                   \
    "<tileset firstgid='1' name='sheet' tilewidth='4' tileheight='4'><image source='sheet.png'/>"                      \
    "<tile id='1' class='wall'><properties><property name='solid' type='bool' value='true'/>"                          \
    "<property name='health' type='int' value='7'/><property name='sound' type='file' value='a/b.ogg'/>"               \
    "<property name='loot' type='class'><properties><property name='odds' type='float' value='0.25'/>"                 \
    "</properties></property></properties></tile>"                                                                     \
    "<tile id='2'><objectgroup><object class='ramp' x='0.5' y='0.5'><polygon points='0,0 2,0 3,1'/></object>"          \
    "<object x='1' y='1' width='2' height='1' rotation='90'/></objectgroup></tile></tileset>"

enum { SIDE = 20 };

static const char *const layouts[] = {
    "orientation='orthogonal'",
    "orientation='isometric'",
    "orientation='staggered' staggeraxis='y' staggerindex='odd'",
    "orientation='staggered' staggeraxis='x' staggerindex='even'",
    "orientation='hexagonal' hexsidelength='2' staggeraxis='y' staggerindex='even'",
    "orientation='hexagonal' hexsidelength='2' staggeraxis='x' staggerindex='odd'",
};

/// Its cells are those that `tiles` has now, or with none a pattern.
static void write_map(theatre *self, const char *file, const char *layout, int32_t side, const rk_tiles *tiles) {
    rk_text text = {0};
    rk_text_printf(&text,
                   "<map tilewidth='4' tileheight='4' width='%d' height='%d' %s>" QUARRY_SHEET
                   "<layer name='ground' offsetx='3' offsety='-5'><data encoding='csv'>",
                   side, side, layout);
    for (int32_t i = 0; i < side * side; i++) {
        const rk_tile tile =
            tiles != NULL ? rk_tiles_get(tiles, rk_tiles_cell(tiles, "ground", i % side, i / side)) : RK_NO_TILE;
        rk_text_printf(&text, "%u,", tiles == NULL ? (uint32_t)i % 3 : tile.id + (tile.tileset != 0));
    }
    rk_text_append(&text, "</data></layer></map>");
    test_write_quoted(self->space, file, text.items);
    rk_array_free(&text);
}

static void assert_solid_follows_cells(const rk_tiles *tiles) {
    size_t solid_count = 0;
    for (uint64_t i = 0; i < 4000; i++) {
        const uint64_t bits = rk_hash_combine(7, i);
        // No such point lies on a cell's edge.
        const rk_vec2 point = {(float)(bits & 1023) / 8 - 20.03f, (float)(bits >> 10 & 1023) / 8 - 20.07f};
        const rk_map_cell cell = rk_tiles_cell_at(tiles, "ground", point);
        const uint32_t id = rk_tiles_get(tiles, cell).id;
        assert_int_equal(rk_tiles_solid_at(tiles, point), id == 1 || id == 2);
        solid_count += id == 1;
        const rk_vec2 center = rk_tiles_center(tiles, cell);
        assert_true(rk_abs(center.x - point.x) <= 2 && rk_abs(center.y - point.y) <= 2);
        const rk_map_cell again = rk_tiles_cell_at(tiles, "ground", center);
        assert_memory_equal(&again, &cell, sizeof cell);
    }
    assert_true(solid_count > 50);
}

static void what_is_solid_and_drawn_follows_changes_and_rollbacks_in_every_orientation(void **state) {
    theatre *self = *state;
    for (size_t i = 0; i < RK_COUNT(layouts); i++) {
        write_map(self, "a.tmx", layouts[i], SIDE, NULL);
        const rk_tiles *tiles = quarry_open(self, "a.tmx", "");
        assert_solid_follows_cells(tiles);
        const rk_image first = theatre_picture(self);
        SPAWN(self, RK_VALUE(Digger));
        SPAWN(self, RK_VALUE(Digger));
        for (int tick = 0; tick < 100; tick++) {
            rk_sim_tick(self->sim);
        }
        assert_memory_not_equal(theatre_picture(self).pixels, first.pixels, (size_t)64 * 64 * 4);
        assert_true(rk_sim_rewind(self->sim, 0, NULL));
        assert_images_equal(theatre_picture(self), first);
        for (int tick = 0; tick < 100; tick++) {
            rk_sim_tick(self->sim);
            assert_true(rk_sync_test_run((rk_sync_test){11, true}, self->sim, NULL));
            theatre_frame(self, 1);
        }
        assert_solid_follows_cells(tiles);
        const rk_image dug = theatre_picture(self);
        write_map(self, "b.tmx", layouts[i], SIDE, tiles);
        size_t size = 0;
        uint8_t *save = rk_sim_save(self->sim, &size);

        quarry_open(self, "b.tmx", "");
        assert_images_equal(theatre_picture(self), dug);
        tiles = quarry_open(self, "a.tmx", "");
        assert_true(rk_sim_load(self->sim, save, size, "save", &self->problems.report));
        free(save);
        assert_images_equal(theatre_picture(self), dug);
        assert_solid_follows_cells(tiles);
    }
    assert_string_equal(theatre_problems(self), "");
}

static void only_a_changed_chunk_gets_a_new_edition_and_an_older_frame_stays_whole(void **state) {
    theatre *self = *state;
    write_map(self, "a.tmx", "", 48, NULL);
    const rk_tiles *tiles = quarry_open(self, "a.tmx", "");
    quarry_look_at(self, (rk_vec2){32, 32});
    quarry_set(self, rk_tiles_cell(tiles, "ground", 12, 12), rk_tile_of("sheet", 5));
    quarry_set(self, rk_tiles_cell(tiles, "ground", 20, 20), rk_tile_of("sheet", 5));
    const rk_image before = theatre_picture(self);
    rk_render_frame held = self->frame;
    self->frame = (rk_render_frame){0};

    quarry_set(self, rk_tiles_cell(tiles, "ground", 20, 20), rk_tile_of("sheet", 6));
    assert_true(rk_sync_test_run((rk_sync_test){1, true}, self->sim, NULL));
    const rk_render_frame *frame = theatre_frame(self, 1);
    assert_int_equal(frame->chunks.count, 4);
    for (size_t i = 0; i < 4; i++) {
        assert_int_not_equal(frame->chunks.items[i].edition, 0);
        assert_int_equal(frame->chunks.items[i].edition != held.chunks.items[i].edition, i == 3);
    }
    assert_texel(theatre_picture(self), 51, 43, 8, 4, 1);
    assert_images_equal(test_draw(self->space, &held), before);
    rk_render_frame_free(&held);
}

static void the_copy_of_a_changed_chunk_is_dropped_far_from_the_view_and_made_again(void **state) {
    theatre *self = *state;
    write_map(self, "a.tmx", "", 16, NULL);
    const rk_tiles *tiles = quarry_open(self, "a.tmx", "");
    quarry_set(self, rk_tiles_cell(tiles, "ground", 2, 2), rk_tile_of("sheet", 5));
    quarry_look_at(self, (rk_vec2){0, 0});
    const rk_image near = theatre_picture(self);
    const uint64_t edition = self->frame.chunks.items[0].edition;
    for (int frames = 10; frames <= 1000; frames *= 100) {
        quarry_look_at(self, (rk_vec2){5000, 0});
        for (int i = 0; i < frames; i++) {
            assert_int_equal(theatre_frame(self, 1)->chunks.count, 0);
        }
        quarry_look_at(self, (rk_vec2){0, 0});
        assert_images_equal(theatre_picture(self), near);
        assert_int_equal(self->frame.chunks.items[0].edition == edition, frames == 10);
    }
}

static void a_cell_gives_its_class_and_typed_properties(void **state) {
    theatre *self = *state;
    test_write_quoted(self->space, "a.tmx",
                      MAP("width='2' height='1'", "<properties><property name='health' type='int' value='1'/><property "
                                                  "name='sky' type='color' value='#102030'/>"
                                                  "</properties>" QUARRY_SHEET LAYER("2,0")));
    const rk_tiles *tiles = quarry_open(self, "a.tmx", "");
    const rk_map_cell wall = rk_tiles_cell(tiles, "ground", 0, 0);
    const rk_map_cell empty = rk_tiles_cell(tiles, "ground", 1, 0);
    assert_true(rk_tiles_is(tiles, wall, "wall") && !rk_tiles_is(tiles, empty, "wall"));
    assert_int_equal(rk_tiles_property(tiles, wall, "health").integer, 7);
    assert_int_equal(rk_tiles_property(tiles, empty, "health").integer, 1);
    assert_int_equal(rk_tiles_property(tiles, wall, "sky").color.g, 0x20);
    assert_true(rk_tiles_property(tiles, wall, "loot.odds").number == 0.25f);
    assert_string_equal(rk_tiles_property(tiles, wall, "sound").text, "a/b.ogg");
    assert_false(rk_tiles_property(tiles, wall, "loot.size").exists);

    quarry_set(self, empty, rk_tiles_find(tiles, "wall"));
    assert_string_equal(rk_tiles_class(tiles, empty), "wall");
    const uint32_t count = rk_world_count(self->world);
    quarry_set(self, rk_tiles_cell(tiles, "ground", 2, 0), rk_tile_of("sheet", 1));
    quarry_set(self, rk_tiles_cell(tiles, "sky", 0, 0), rk_tile_of("sheet", 1));
    quarry_set(self, wall, rk_tile_of("other", 1));
    quarry_set(self, empty, RK_NO_TILE);
    assert_int_equal(rk_world_count(self->world), count);
    assert_true(rk_tiles_is(tiles, wall, "wall"));
    assert_int_equal(rk_tiles_cell_at(&(rk_tiles){0}, "ground", (rk_vec2){0}).layer, 0);
}

static void collision_shapes_flip_with_the_picture(void **state) {
    theatre *self = *state;
    test_write_quoted(self->space, "a.tmx", MAP("width='2' height='1'", QUARRY_SHEET LAYER("0,3")));
    const rk_tiles *tiles = quarry_open(self, "a.tmx", "");
    const rk_map_cell cell = rk_tiles_cell(tiles, "ground", 1, 0);
    const rk_outline box = rk_tiles_outline(tiles, cell, 1);
    assert_true(box.point_count == 4 && box.points[2].x == 0 && box.points[2].y == 3);
    assert_int_equal(rk_tiles_outline(tiles, cell, 2).kind, RK_OUTLINE_NONE);
    quarry_look_at(self, (rk_vec2){0, 0});
    for (uint32_t flips = 0; flips < 16; flips += 2) {
        quarry_set(self, cell, (rk_tile){rk_tiles_get(tiles, cell).tileset, 2, flips});
        const rk_outline ramp = rk_tiles_outline(tiles, cell, 0);
        assert_true(ramp.kind == RK_OUTLINE_POLYGON && ramp.point_count == 3);
        assert_string_equal(ramp.class_name, "ramp");
        const rk_vec2 point = rk_vec2_add(ramp.origin, ramp.points[2]);
        assert_texel(theatre_picture(self), (uint32_t)point.x, (uint32_t)point.y, 8 + 3, 1, 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_THEATRE(what_is_solid_and_drawn_follows_changes_and_rollbacks_in_every_orientation),
        TEST_IN_THEATRE(only_a_changed_chunk_gets_a_new_edition_and_an_older_frame_stays_whole),
        TEST_IN_THEATRE(the_copy_of_a_changed_chunk_is_dropped_far_from_the_view_and_made_again),
        TEST_IN_THEATRE(a_cell_gives_its_class_and_typed_properties),
        TEST_IN_THEATRE(collision_shapes_flip_with_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

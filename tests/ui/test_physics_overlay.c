#include "ui/booth.h"

#include "modules/physics/view/sketch.h"
#include <retick/sim.h>

// The picture's middle, (200, 150), shows the origin, and a pixel of the world is two of its own.
static void write_scene(booth *self) {
    const rk_image sheet = {.width = 1, .height = 1, .pixels = (uint8_t[4]){0}};
    assert_true(rk_image_save_png(&sheet, test_path(self->space, "assets/t.png"), NULL));
    test_write(self->space, "assets/a.tmx",
               "<map orientation='orthogonal' width='2' height='1' tilewidth='16' tileheight='16'>"
               "<tileset firstgid='1' name='t' tilewidth='1' tileheight='1' tilecount='1' columns='1'>"
               "<image source='t.png' width='1' height='1'/>"
               "<tile id='0'><properties><property name='solid' type='bool' value='true'/></properties></tile>"
               "</tileset><layer name='ground'><data encoding='csv'>1,1</data></layer></map>");
    test_write_quoted(
        self->space, "assets/main.scene",
        "{'entities': [{'local': true, 'components': {'rk_transform': {}, 'rk_camera': {'zoom': 2}}},"
        "{'components': {'rk_tilemap': {'map': 'a.tmx'}}},"
        "{'components': {'rk_transform': {'position': [10, -5]}, 'rk_body': {}, 'rk_collider': {'box': [10, 10]}}},"
        "{'components': {'rk_transform': {'position': [-50, 0]}, 'rk_collider': {'box': [30, 10], 'radius': 5}}},"
        "{'components': {'rk_transform': {'position': [-50, 40]}, 'rk_collider': {'radius': 9, 'is_trigger': true}}},"
        "{'components': {'rk_transform': {'position': [0, 50]}, 'rk_collider': {'box': [8, 8]},"
        " 'rk_body': {'kind': 'RK_BODY_KINEMATIC', 'velocity': [50, 0]}}},"
        "{'components': {'rk_transform': {'position': [-80, -30]}, 'rk_body': {},"
        " 'rk_joint': {'kind': 'RK_JOINT_DISTANCE', 'other_anchor': [-80, -60]}}}]}");
}

/// Where a part is drawn, in the world. The legend, on the right, is left out.
static rk_rect bounds_of(booth *self, rk_sketch_part part) {
    const rk_image picture = booth_picture(self);
    for (size_t y = 0; y < picture.height; y++) {
        memset(picture.pixels + (y * picture.width + 290) * 4, 0, (size_t)(picture.width - 290) * 4);
    }
    const rk_rect found = color_bounds(picture, rk_sketch_inks[part].color);
    return (rk_rect){{found.min.x / 2 - 100, found.min.y / 2 - 75}, {found.max.x / 2 - 100, found.max.y / 2 - 75}};
}

static void assert_drawn(booth *self, rk_sketch_part part, rk_rect expected) {
    const rk_rect found = bounds_of(self, part);
    if (rk_vec2_distance(found.min, expected.min) > 1.1f || rk_vec2_distance(found.max, expected.max) > 1.1f) {
        fail_msg("%s is drawn from (%g, %g) to (%g, %g)", rk_sketch_inks[part].name, found.min.x, found.min.y,
                 found.max.x, found.max.y);
    }
}

static void run_frames(booth *self, int count) {
    for (int i = 0; i < count; i++) {
        booth_frame(self);
    }
}

static void each_part_is_drawn_where_it_is_in_its_own_colour(void **state) {
    booth *self = *state;
    write_scene(self);
    booth_start(self, RK_STRINGS("debug.physics=true"));
    run_frames(self, 12);

    assert_string_equal(booth_problems(self), "");
    assert_drawn(self, RK_SKETCH_TILES, (rk_rect){{-2, -2}, {34, 18}});
    assert_drawn(self, RK_SKETCH_AWAKE, (rk_rect){{5, -10}, {15, 0}});
    assert_drawn(self, RK_SKETCH_CONTACT, (rk_rect){{4, -4.5f}, {16, 1}});
    assert_drawn(self, RK_SKETCH_STATIC, (rk_rect){{-65, -5}, {-35, 5}});
    assert_drawn(self, RK_SKETCH_TRIGGER, (rk_rect){{-59, 31}, {-41, 49}});
    assert_drawn(self, RK_SKETCH_JOINT, (rk_rect){{-82, -61}, {-78, -28}});
    // The second step has taken it to 8, and it is on its way there.
    assert_drawn(self, RK_SKETCH_KINEMATIC, (rk_rect){{2, 46}, {10, 54}});

    run_frames(self, 70);
    assert_true(rk_rect_is_empty(bounds_of(self, RK_SKETCH_AWAKE)));
    assert_drawn(self, RK_SKETCH_ASLEEP, (rk_rect){{5, -10}, {15, 0}});
    assert_drawn(self, RK_SKETCH_CONTACT, (rk_rect){{4, -4.5f}, {16, 1}});
}

static void a_key_shows_and_hides_it_and_the_hash_does_not_notice(void **state) {
    booth *self = *state;
    write_scene(self);
    booth_start(self, NULL);
    TAP(self, RK_KEY_F2);
    run_frames(self, 20);
    assert_false(rk_rect_is_empty(bounds_of(self, RK_SKETCH_CONTACT)));
    TAP(self, RK_KEY_F2);
    assert_true(rk_rect_is_empty(ink_bounds(booth_picture(self))));
    const uint64_t hash = rk_sim_hash(rk_game_sim(self->game));

    booth_start(self, RK_STRINGS("debug.physics_key="));
    TAP(self, RK_KEY_F2);
    run_frames(self, 21);
    assert_true(rk_rect_is_empty(ink_bounds(booth_picture(self))));
    assert_true(rk_sim_hash(rk_game_sim(self->game)) == hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_BOOTH(each_part_is_drawn_where_it_is_in_its_own_colour),
        TEST_IN_BOOTH(a_key_shows_and_hides_it_and_the_hash_does_not_notice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

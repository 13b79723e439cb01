#include "terrain/ground.h"

#include "ecs/world.h"

#define OBJECTS(list) "<objectgroup>" list "</objectgroup>"
#define assert_vec2(v, ...) assert_true(rk_vec2_distance((v), (rk_vec2){__VA_ARGS__}) < 1e-3f)

static void objects_become_colliders_of_their_shapes(void **state) {
    project *self = *state;
    ground_open(self, ORTHOGONAL, 1, 1,
                OBJECTS("<object id='1' name='door' type='trigger' x='10' y='20' width='8' height='4' rotation='90'/>"
                        "<object id='2' name='ball' type='solid' width='6' height='6'><ellipse/></object>"
                        "<object id='3' name='egg' type='Solid' width='6' height='9'><ellipse/></object>"
                        "<object id='4' name='pill' type='solid' width='6' height='9'><capsule/></object>"
                        "<object id='5' name='hill' type='solid' x='5'><polygon points='0,0 9,0 3,3 0,9'/></object>"
                        "<object id='6' name='rail' type='solid'><polyline points='0,0 9,0 20,5'/>"
                        "<properties><property name='one_way' type='bool' value='true'/>"
                        "<property name='rk_collider.friction' type='float' value='2'/></properties></object>"
                        "<object id='7' name='block' type='solid' gid='1' y='32' width='32' height='32'/>"
                        "<object id='8' name='pair' type='trigger' gid='2147483661' y='16'/>"));
    const rk_collider door = AT(self, "door", rk_collider);
    assert_true(door.is_trigger && door.box.x == 8 && door.box.y == 4 && door.friction == 0.6f);
    assert_placed(self, "door", 8, 24);
    const rk_collider ball = AT(self, "ball", rk_collider);
    assert_true(!ball.is_trigger && ball.radius == 3 && ball.box.x == 0);
    assert_int_equal(AT(self, "egg", rk_polygon).points.count, 32);
    assert_true(AT(self, "pill", rk_collider).radius == 3 && AT(self, "pill", rk_collider).box.y == 9);
    assert_vec2(AT(self, "hill", rk_polygon).points.items[2], 3, 3);
    assert_int_equal(AT(self, "rail", rk_chain).points.count, 3);
    assert_true(AT(self, "rail", rk_collider).is_one_way && AT(self, "rail", rk_collider).friction == 2);
    assert_vec2(AT(self, "block", rk_collider).box, 32, 32);
    assert_vec2(AT(self, "pair", rk_collider).offset, -6, 0);
    assert_vec2(AT(self, "pair", rk_transform).scale, -1, 1);
    rk_entity child = project_find(self, "pair");
    child.index++;
    assert_same_entity(GET(self, child, rk_parent).entity, project_find(self, "pair"));
    assert_true(GET(self, child, rk_collider).is_trigger && GET(self, child, rk_collider).radius == 4);
    project_reopen_dump(self);
}

static void an_isometric_rectangle_is_a_diamond(void **state) {
    project *self = *state;
    ground_open(self, orientations[1], 1, 1, OBJECTS("<object id='1' name='a' type='solid' width='16' height='16'/>"));
    assert_placed(self, "a", 8, 8);
    assert_vec2(AT(self, "a", rk_polygon).points.items[0], 0, -8);
    assert_vec2(AT(self, "a", rk_polygon).points.items[1], 8, 0);
}

static void a_prefab_without_a_shape_takes_its_objects(void **state) {
    project *self = *state;
    project_write_prefab(self, "lava.prefab", "{'components': {'rk_collider': {}, 'rk_transform': {'scale': [2, 2]}}}");
    project_write_prefab(self, "solid.prefab", "{'components': {'rk_collider': {'radius': 1}}}");
    ground_open(self, ORTHOGONAL, 1, 1,
                OBJECTS("<object id='1' name='a' type='lava' width='40' height='10'/>"
                        "<object id='2' name='b' type='solid' width='40' height='10'/>"));
    assert_vec2(AT(self, "a", rk_collider).box, 20, 5);
    assert_vec2(AT(self, "b", rk_collider).box, 0, 0);
}

static const char *problems_of(project *self, const char *object, bool loads) {
    ground_write(self, ORTHOGONAL, 1, 1,
                 rk_arena_format(&self->space->arena, OBJECTS("<object id='1' type='solid' %s</object>"), object));
    assert_int_equal(project_try(self, LEVEL), loads);
    assert_contains(project_problems(self), "a.tmx:2:");
    return project_problems(self);
}

static void shapes_that_cannot_collide_are_named(void **state) {
    project *self = *state;
    assert_contains(problems_of(self, "><polygon points='0,0 9,9 9,0 0,9'/>", false), "crosses itself");
    assert_contains(problems_of(self, "width='9'>", false), "has no area");
    assert_contains(problems_of(self, "width='5e8' height='1'>", false), "too large");
    assert_contains(problems_of(self, "><point/>", true), "has no size");
    rk_text points = {0};
    for (int i = 0; i <= RK_MAX_POLYGON_POINTS; i++) {
        rk_text_printf(&points, "%s%d,%d", i > 0 ? " " : "", i, i * i);
    }
    const char *object = rk_arena_format(&self->space->arena, "><polygon points='%s'/>", rk_text_string(&points));
    assert_contains(problems_of(self, object, false), "has 65 points, but a collider may have 64");
    rk_array_free(&points);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_PROJECT(objects_become_colliders_of_their_shapes),
        TEST_IN_PROJECT(an_isometric_rectangle_is_a_diamond),
        TEST_IN_PROJECT(a_prefab_without_a_shape_takes_its_objects),
        TEST_IN_PROJECT(shapes_that_cannot_collide_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "prefab/project.h"

#include "base/hash.h"

#define MAP_ENTITY "{'components': {'rk_tilemap': {'map': 'maps/a.tmx'}, 'rk_transform': {'position': [1000, 0]}}}"

/// Tile 2 has the class "bat". The objects start on line 4.
static void write_map(project *self, const char *objects) {
    project_write_prefab(self, "foes/bat.prefab", BAT_ROOT);
    project_write(
        self, "maps/a.tmx",
        rk_arena_format(
            &self->space->arena,
            "<map orientation='orthogonal' width='4' height='4' tilewidth='16' tileheight='16'>\n"
            "<tileset firstgid='1' name='t' tilewidth='16' tileheight='16' tilecount='4' columns='2'>"
            "<image source='t.png' width='32' height='32'/><tile id='1' type='bat'><properties>"
            "<property name='Health.max' type='int' value='11'/><property name='solid' type='bool' value='true'/>"
            "<property name='Health.left' type='float' value='0.5'/></properties></tile></tileset>\n"
            "<group offsetx='100'><objectgroup offsety='200'>\n%s</objectgroup></group></map>",
            objects));
}

static void objects_spawn_at_their_centres_in_the_order_of_the_map(void **state) {
    project *self = *state;
    project_write(self, "maps/bat.tx", "<template><object type='foes/bat' width='2' height='2'/></template>");
    write_map(self, "<object id='9' name='box' type='bat' x='10' y='20' width='8' height='4'/>"
                    "<object id='2' name='turned' class='Bat' x='10' y='20' width='8' height='4' rotation='90'/>"
                    "<object id='3' name='tile' gid='2147483650' x='16' y='32'/>"
                    "<object id='4' template='bat.tx' x='1' y='1'/>"
                    "<object id='5' name='dot' type='foes/bat.prefab' x='5' y='6'><point/></object>"
                    "<object id='6' name='zone' type='region'/><object id='7' gid='2' type='scenery'/>");

    project_open(self, MAP_ENTITY);

    assert_int_equal(rk_world_count(self->world), 16);
    assert_true(project_find(self, "box").index == 1 && project_find(self, "turned").index == 4);
    assert_placed(self, "box", 1114, 222);
    assert_placed(self, "turned/gun", 1108, 228);
    assert_placed(self, "tile", 1124, 224);
    assert_placed(self, "tile/gun", 1120, 224);
    assert_placed(self, "bat", 1102, 202);
    assert_placed(self, "dot", 1105, 206);
    project_reopen_dump(self);
}

static void properties_become_overrides(void **state) {
    project *self = *state;
    write_map(
        self,
        "<object id='1' name='a' gid='2'><properties><property name='Health.max' type='int' value='5'/>"
        "<property name='Health.pal' type='object' value='2'/><property name='note' value='mine'/>"
        "<property name='gun/Weapon.shot' type='file' value='../foes/bat.prefab'/>"
        "<property name='gun/Weapon.glow' type='color' value='#80102030'/></properties></object>"
        "<object id='2' name='b' type='bat'><properties><property name='active' type='bool' value='false'/>"
        "<property name='rk_transform' type='class' propertytype='T'><properties><property name='scale' type='class'>"
        "<properties><property name='y' type='float' value='2.5'/></properties></property></properties></property>"
        "</properties></object>");

    project_open(self, MAP_ENTITY);

    const Health health = AT(self, "a", Health);
    assert_true(health.max == 5 && health.left == 0.5f && rk_entity_equal(health.pal, project_find(self, "b")));
    const Weapon weapon = AT(self, "a/gun", Weapon);
    assert_int_equal(weapon.shot.id, rk_hash_name("foes/bat.prefab"));
    assert_memory_equal(&weapon.glow, (&(rk_color){0x10, 0x20, 0x30, 0x80}), sizeof(rk_color));
    assert_float_equal(AT(self, "b", rk_transform).scale.y, 2.5, 0);
    assert_true(HAS(self, "b/gun", rk_under_inactive));
}

static void the_untyped_members_of_a_json_map_take_the_types_of_their_fields(void **state) {
    project *self = *state;
    project_write_prefab(self, "foes/bat.prefab", BAT_ROOT);
    project_write(self, "maps/b.tmj",
                  "{'orientation': 'orthogonal', 'width': 1, 'height': 1, 'tilewidth': 8, 'tileheight': 8,"
                  " 'tilesets': [], 'layers': [{'type': 'objectgroup', 'objects': [{'id': 7, 'type': 'bat',"
                  " 'properties': [{'name': 'gun/Weapon', 'type': 'class', 'value': {'glow': '#ff0000',"
                  " 'shot': '../foes/bat.prefab', 'slots[1]': {'owner': 7}}}]}]}]}");

    project_open(self, "{'local': true, 'components': {'rk_tilemap': {'map': 'maps/b.tmj'}}}");

    const Weapon weapon = AT(self, "bat/gun", Weapon);
    assert_true(weapon.glow.r == 255 && weapon.glow.a == 255 && weapon.shot.id == rk_hash_name("foes/bat.prefab"));
    assert_same_entity(weapon.slots[1].owner, project_find(self, "bat"));
    assert_int_equal(rk_world_count(self->world), 0);
}

static void a_class_that_names_no_prefab_is_a_warning_only_with_overrides(void **state) {
    project *self = *state;
    write_map(self, "<object id='1' type='door'><properties><property name='door.to' value='cave'/>"
                    "<property name='Health' value='good'/></properties></object>");
    project_open(self, MAP_ENTITY);

    write_map(self, "<object id='1' type='bta'><properties><property name='gun/Weapon.shot' value=''/>"
                    "</properties></object>");
    assert_true(project_try(self, MAP_ENTITY));
    assert_contains(project_problems(self), "a.tmx:4:1: warning RK1422");
    assert_contains(project_problems(self), "'gun/Weapon.shot', but its class 'bta'");
}

static void problems_point_into_the_map(void **state) {
    project *self = *state;
    write_map(self, "<object id='1' type='bat'><properties>\n<property name='Health.mx' type='int' value='5'/>\n"
                    "<property name='Health.pal' type='object' value='2'/></properties></object><object id='2'/>");
    assert_true(project_try(self, MAP_ENTITY));
    assert_contains(project_problems(self), "a.tmx:5:1: warning RK1415");
    assert_contains(project_problems(self), "a.tmx:6:1: warning RK1421");

    write_map(self, "<object id='1' type='bat'><properties>\n<property name='Health.max' value='many'/>\n"
                    "<property name='Health.pal' value='nobody'/></properties></object>");
    assert_false(project_try(self, MAP_ENTITY));
    assert_contains(project_problems(self), "a.tmx:5:1: error RK0201");
    assert_contains(project_problems(self), "a.tmx:6:1: error RK0211");

    write_map(self, "<object id='1' type='bat'/>\n<object id='2' type='rat.prefab'/>");
    project_write_prefab(self, "pets/bat.prefab", "{}");
    assert_false(project_try(self, MAP_ENTITY));
    assert_contains(project_problems(self), "a.tmx:4:1: error RK1420");
    assert_contains(project_problems(self), "'foes/bat.prefab' or 'pets/bat.prefab'");
    assert_contains(project_problems(self), "a.tmx:5:1: error RK0150");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_PROJECT(objects_spawn_at_their_centres_in_the_order_of_the_map),
        TEST_IN_PROJECT(properties_become_overrides),
        TEST_IN_PROJECT(the_untyped_members_of_a_json_map_take_the_types_of_their_fields),
        TEST_IN_PROJECT(a_class_that_names_no_prefab_is_a_warning_only_with_overrides),
        TEST_IN_PROJECT(problems_point_into_the_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "base/hash.h"
#include "fixtures/sides.h"
#include "sides_module.h"
#include "support.h"

static void data_starts_from_its_defaults_with_no_null_string(void **state) {
    (void)state;
    assert_ptr_equal(sides_module.types[0], RK_TYPE(Weapon));
    assert_int_equal(RK_TYPE(Weapon)->role, RK_ROLE_DATA);
    const Weapon *weapon = RK_TYPE(Weapon)->defaults;
    assert_true(weapon->damage == 1.5f);
    assert_string_equal(weapon->title, "unnamed");
    assert_string_equal(weapon->sounds[0], "one");
    assert_string_equal(weapon->sounds[1], "");
    assert_string_equal(weapon->first.banner, "");
    assert_int_equal(weapon->waves.count, 0);
}

static void references_name_their_kind(void **state) {
    (void)state;
    const rk_field *fields = RK_TYPE(Weapon)->fields;
    assert_int_equal(fields[3].type->kind, RK_KIND_ASSET);
    assert_string_equal(fields[3].type->asset_kind, "data:Weapon");
    assert_string_equal(fields[4].type->asset_kind, "prefab");
    const Armed *armed = RK_TYPE(Armed)->defaults;
    assert_int_equal(armed->weapon.id, rk_hash_name("bow.data"));
}

static void lists_describe_their_items_and_give_them_defaults(void **state) {
    (void)state;
    const rk_field *fields = RK_TYPE(Weapon)->fields;
    assert_int_equal(fields[5].type->kind, RK_KIND_LIST);
    assert_int_equal(fields[5].type->element->kind, RK_KIND_STRING);
    assert_string_equal(*(const char *const *)fields[5].type->element->defaults, "");
    assert_true(fields[6].has_min && fields[6].type->element->is_tuple);

    const rk_type *wave = fields[7].type->element;
    const Wave *fresh = wave->defaults;
    assert_int_equal(wave->size, sizeof(Wave));
    assert_int_equal(fresh->size, 3);
    assert_string_equal(fresh->banner, "");
    assert_string_equal(wave->fields[2].type->element->element->name, "uint64_t");
    assert_ptr_equal(wave->fields[3].type->element, wave);
}

static void types_may_lead_back_to_themselves_through_lists(void **state) {
    (void)state;
    const rk_field *fields = RK_TYPE(Talk)->fields;
    assert_ptr_equal(fields[0].type->fields[0].type->element->fields[0].type, fields[0].type);
    assert_string_equal(((const char *const *)fields[1].type->element->defaults)[1], "");
    assert_int_equal(fields[2].type->element->size, sizeof(Talk));
}

static void a_tick_reads_data_and_gets_defaults_for_the_zero_reference(void **state) {
    (void)state;
    const Weapon bow = {.damage = 10};
    const rk_resident_asset slots[2] = {[1] = {7, RK_TYPE(Weapon), &bow}};
    const rk_tick tick = {.engine.resident = &(rk_resident){slots, 1}};
    Weapon_ref weapon = {7};
    float dealt = 0;
    const uint32_t id = 1;
    const rk_system *attack = sides_module.systems[0];
    assert_false(attack->columns[0].writes);
    attack->baseline(&(rk_batch){
        .count = 1, .indices = &id, .generations = &id, .columns = (void *[]){&weapon, &dealt}, .tick = &tick});
    assert_true(dealt == 11.5f);
}

static void a_frame_system_is_described_and_called(void **state) {
    (void)state;
    const rk_frame_system *shine = sides_module.frame_systems[0];
    assert_string_equal(shine->system.name, "shine");
    assert_int_equal(shine->phase, RK_PHASE_PRE_RENDER);
    assert_int_equal(shine->modes, RK_MODE_PLAY | RK_MODE_EDIT);
    assert_int_equal(shine->system.order, -2);
    assert_ptr_equal(shine->system.with[1], RK_TYPE(Armed));
    assert_ptr_equal(shine->system.without[0], RK_TYPE(Hidden));
    assert_string_equal(shine->system.after[0], "music");
    const rk_parameter_kind kinds[] = {RK_PARAMETER_COMPONENT, RK_PARAMETER_COMPONENT, RK_PARAMETER_ENTITY,
                                       RK_PARAMETER_SHARED, RK_PARAMETER_FRAME};
    assert_int_equal(shine->parameter_count, RK_COUNT(kinds));
    for (size_t i = 0; i < RK_COUNT(kinds); i++) {
        assert_int_equal(shine->parameters[i].kind, kinds[i]);
        assert_int_equal(shine->parameters[i].writes, i == 0);
    }
    Shine glow = {0};
    shine->call((void *[]){&glow, &(Armed){.dealt = 1}, &(rk_entity){20, 1}, &(Weather){300}, &(rk_frame){.dt = 0.5f}});
    assert_true(glow.strength == 321.5f);
}

static void any_other_struct_is_the_service_of_that_name(void **state) {
    (void)state;
    const rk_frame_system *music = sides_module.frame_systems[1];
    assert_null(sides_module.frame_systems[2]);
    assert_null(music->system.with);
    assert_int_equal(music->phase, RK_PHASE_UPDATE);
    assert_int_equal(music->modes, 0);
    assert_string_equal(music->parameters[0].service, "jukebox");
    jukebox box = {0};
    music->call((void *[]){&box});
    assert_int_equal(box.plays, 1);
}

static void setups_come_in_the_order_written(void **state) {
    (void)state;
    assert_true(sides_module.setups[0](NULL, NULL));
    assert_false(sides_module.setups[1](NULL, NULL));
    assert_null(sides_module.setups[2]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(data_starts_from_its_defaults_with_no_null_string),
        cmocka_unit_test(references_name_their_kind),
        cmocka_unit_test(lists_describe_their_items_and_give_them_defaults),
        cmocka_unit_test(types_may_lead_back_to_themselves_through_lists),
        cmocka_unit_test(a_tick_reads_data_and_gets_defaults_for_the_zero_reference),
        cmocka_unit_test(a_frame_system_is_described_and_called),
        cmocka_unit_test(any_other_struct_is_the_service_of_that_name),
        cmocka_unit_test(setups_come_in_the_order_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

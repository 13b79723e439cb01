#include "base/hash.h"
#include "fixture_module.h"
#include "fixtures/kinds.h"
#include "support.h"

static const rk_field *field_of(const rk_type *type, const char *name) {
    for (uint32_t i = 0; i < type->count; i++) {
        if (strcmp(type->fields[i].name, name) == 0) {
            return &type->fields[i];
        }
    }
    fail_msg("no field %s", name);
    return type->fields;
}

static void a_module_lists_each_of_its_types_once(void **state) {
    (void)state;
    size_t count = 0;
    for (const rk_type *const *type = fixture_module.types; *type; type++, count++) {
        assert_int_equal((*type)->id, rk_hash_name((*type)->name));
    }
    assert_int_equal(count, 14);
    assert_int_equal(RK_TYPE(Ghost)->role, RK_ROLE_TAG);
    assert_int_equal(RK_TYPE(Ghost)->count, 0);
    assert_int_equal(RK_TYPE(Terrain)->role, RK_ROLE_VIEW);
    assert_int_equal(RK_TYPE(Rules)->role, RK_ROLE_RESOURCE);
    assert_int_equal(RK_TYPE(Table)->tier, RK_TIER_COLD);
    assert_ptr_equal(RK_TYPE(Glow)->from, RK_TYPE(Speed));
}

static void fields_have_their_kinds_and_offsets(void **state) {
    (void)state;
    const rk_type *kinds = RK_TYPE(Kinds);
    assert_int_equal(kinds->size, sizeof(Kinds));
    assert_int_equal(field_of(kinds, "large")->offset, offsetof(Kinds, large));
    assert_int_equal(field_of(kinds, "large")->type->kind, RK_KIND_UINT);
    assert_int_equal(field_of(kinds, "small")->type->size, 2);
    assert_int_equal(field_of(kinds, "friend")->type->kind, RK_KIND_ENTITY);
    assert_string_equal(field_of(kinds, "picture")->type->asset_kind, "image");
    assert_true(field_of(field_of(kinds, "hand")->type, "at")->type->is_tuple);

    const rk_type *feeling = field_of(kinds, "feeling")->type;
    assert_string_equal(feeling->name, "mood");
    assert_string_equal(feeling->constants[2].name, "MOOD_LOST");
    assert_int_equal(feeling->constants[2].value, -1);

    const rk_type *board = field_of(kinds, "board")->type;
    assert_null(board->name);
    assert_int_equal(board->fields[0].type->count, 2);
    assert_int_equal(board->fields[0].type->element->count, 3);
    assert_int_equal(board->fields[0].type->element->element->kind, RK_KIND_INT);
}

static void marks_and_doc_comments_describe_fields(void **state) {
    (void)state;
    const rk_type *kinds = RK_TYPE(Kinds);
    const rk_field *small = field_of(kinds, "small");
    assert_true(small->has_min && small->min == -10 && small->has_max && small->max == 10);
    assert_string_equal(small->unit, "m, roughly");
    assert_null(small->tooltip);
    assert_string_equal(kinds->tooltip, "One field of every kind.");
    assert_string_equal(field_of(kinds, "flag")->header, "Basics");
    assert_string_equal(field_of(kinds, "flag")->tooltip, "Says \"yes\" or \"no\".");
    assert_string_equal(field_of(kinds, "large")->tooltip, "Comes after.");
    assert_null(field_of(kinds, "feeling")->tooltip);
    assert_string_equal(field_of(kinds, "hand")->tooltip, "Stands before braces.");
}

static void check_defaults(const Kinds *kinds) {
    assert_true(kinds->flag);
    assert_int_equal(kinds->small, -9);
    assert_int_equal(kinds->feeling, MOOD_ANGRY);
    assert_int_equal(kinds->picture.id, rk_hash_name("sprites/hero.png"));
    assert_int_equal(kinds->hand.count, 7);
    assert_true(kinds->hand.at.y == 0.2f);
    assert_int_equal(kinds->pockets[1].count, 3);
    assert_int_equal(kinds->board.grid[1][0], 4);
    assert_string_equal(kinds->name, "bob");
}

static void values_start_from_the_defaults_nested_ones_included(void **state) {
    (void)state;
    check_defaults(RK_TYPE(Kinds)->defaults);
    const Kinds *changed = RK_VALUE(Kinds, .hand.at.x = 5).data;
    check_defaults(changed);
    assert_true(changed->hand.at.x == 5);
    const rk_transform *transform = RK_VALUE(rk_transform, .rotation = 1).data;
    assert_true(transform->scale.y == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_module_lists_each_of_its_types_once),
        cmocka_unit_test(fields_have_their_kinds_and_offsets),
        cmocka_unit_test(marks_and_doc_comments_describe_fields),
        cmocka_unit_test(values_start_from_the_defaults_nested_ones_included),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "base/os/thread.h"
#include "runtime/services.h"
#include "support.h"

/// A service that needs at most one other, and writes its name to a diary: as it is when made, after a '~' when
/// destroyed.
typedef struct recipe {
    const char *name, *needs;
    rk_text *diary;
} recipe;

static void *cook(rk_services *services, void *user, rk_error *err) {
    const recipe *dish = user;
    if (dish->needs && !rk_services_get(services, dish->needs, err)) {
        return NULL;
    }
    if (dish->diary) {
        rk_text_append(dish->diary, dish->name);
    }
    return rk_copy_string(dish->name);
}

static void clear_away(void *instance, void *user) {
    const recipe *dish = user;
    if (dish->diary) {
        rk_text_printf(dish->diary, "~%s", dish->name);
    }
    free(instance);
}

#define SERVICE(name, lifetime, ...)                                                                                   \
    {                                                                                                                  \
        name, RK_LIFETIME_##lifetime, cook, clear_away, &(recipe) {                                                    \
            name, __VA_ARGS__                                                                                          \
        }                                                                                                              \
    }

static void each_lifetime_is_made_when_asked_for_and_ends_in_reverse(void **state) {
    (void)state;
    rk_text diary = {0};
    const rk_service_desc descs[] = {SERVICE("a", SINGLETON, NULL, &diary), SERVICE("s", SCENE, "t", &diary),
                                     SERVICE("t", TRANSIENT, "a", &diary), SERVICE("unused", SINGLETON, NULL, &diary)};
    rk_services *root = rk_services_create(descs, RK_COUNT(descs), NULL);
    rk_services *first = rk_services_create_scope(root);
    rk_services *second = rk_services_create_scope(root);
    assert_ptr_equal(rk_services_get(first, "s", NULL), rk_services_get(first, "s", NULL));
    assert_ptr_not_equal(rk_services_get(first, "s", NULL), rk_services_get(second, "s", NULL));
    assert_ptr_equal(rk_services_get(first, "a", NULL), rk_services_get(root, "a", NULL));
    assert_string_equal(diary.items, "atsts");

    diary.count = 0;
    rk_services_release(first, rk_services_get(first, "t", NULL));
    rk_services_release(first, rk_services_get(first, "s", NULL));
    assert_string_equal(diary.items, "t~t");
    rk_services_destroy(first);
    rk_services_destroy(second);
    rk_services_destroy(root);
    assert_string_equal(diary.items, "t~t~s~t~s~t~a");
    rk_array_free(&diary);
}

static void the_last_counts_and_defaults_only_fill_gaps(void **state) {
    (void)state;
    int values[4];
    const rk_service_desc descs[] = {{"int", .instance = &values[0]},
                                     {"int", .instance = &values[1]},
                                     {"int", .instance = &values[2], .is_default = true},
                                     {"gap", .instance = &values[3], .is_default = true},
                                     {"world", RK_LIFETIME_SCENE}};
    rk_services *root = rk_services_create(descs, RK_COUNT(descs), NULL);
    rk_services *scope = rk_services_create_scope(root);
    assert_ptr_equal(RK_SERVICE(scope, int, NULL), &values[1]);
    assert_ptr_equal(rk_services_get(root, "gap", NULL), &values[3]);
    assert_null(rk_services_get(scope, "world", NULL));
    rk_services_provide(scope, "world", &values[0]);
    assert_ptr_equal(rk_services_get(scope, "world", NULL), &values[0]);
    rk_services_destroy(scope);
    rk_services_destroy(root);
}

static void *fail_to_cook(rk_services *services, void *user, rk_error *err) {
    (void)services;
    if (user) {
        rk_fail(err, 7, (rk_place){"oven.json", 3}, "%s", (const char *)user);
    }
    return NULL;
}

static void each_mistake_is_named(void **state) {
    (void)state;
    const rk_service_desc descs[] = {
        SERVICE("shop", SCENE, "till"),
        SERVICE("till", TRANSIENT, "walet"),
        SERVICE("wallet", SINGLETON, NULL),
        SERVICE("farm", SCENE, "hen"),
        SERVICE("hen", SINGLETON, "egg"),
        SERVICE("egg", TRANSIENT, "hen"),
        SERVICE("music", SINGLETON, "voice"),
        SERVICE("voice", TRANSIENT, "world"),
        {"world", RK_LIFETIME_SCENE},
        {"silent", .create = fail_to_cook},
        {"cake", .create = fail_to_cook, .user = "it is cold"},
    };
    static const char *const cases[][2] = {
        {"shop",
         "RK1100: there is no service 'walet', which 'till' needs (shop -> till -> walet); did you mean 'wallet'?"},
        {"farm", "RK1101: services need each other in a circle (hen -> egg -> hen)"},
        {"music", "RK1102: the singleton 'music' would hold the per-scene service 'world'"},
        {"music", "(music -> voice -> world)"},
        {"silent", "RK1103: the factory of the service 'silent'"},
        {"cake", "oven.json:3: error RK0007: the service 'cake' cannot be made: it is cold"},
    };
    rk_services *root = rk_services_create(descs, RK_COUNT(descs), NULL);
    rk_services *scope = rk_services_create_scope(root);
    rk_error err;
    for (size_t i = 0; i < RK_COUNT(cases); i++) {
        assert_null(rk_services_get(scope, cases[i][0], &err));
        char text[RK_ERROR_TEXT_SIZE];
        rk_error_format(&err, text);
        assert_contains(text, cases[i][1]);
    }
    assert_null(rk_services_get(root, "shop", &err));
    assert_contains(err.message, "'shop' was asked for outside any scene");
    rk_services_destroy(scope);
    rk_services_destroy(root);
    assert_null(rk_services_create(&(rk_service_desc){"idle", RK_LIFETIME_TRANSIENT}, 1, &err));
    assert_contains(err.message, "'idle' is transient but has no factory");
}

typedef struct loading {
    rk_services *scope;
    rk_semaphore *has_begun, *may_end;
    void *shared;
} loading;

static void *load_slowly(rk_services *services, void *user, rk_error *err) {
    loading *load = user;
    rk_semaphore_post(load->has_begun);
    load->shared = rk_services_get(services, "shared", err);
    rk_semaphore_wait(load->may_end);
    return load;
}

static void fill_scope(void *argument) {
    rk_services_get(((loading *)argument)->scope, "slow", NULL);
}

static void a_scope_that_loads_holds_up_neither_the_root_nor_another_scope(void **state) {
    (void)state;
    loading load = {.has_begun = rk_semaphore_create(), .may_end = rk_semaphore_create()};
    const rk_service_desc descs[] = {SERVICE("shared", SINGLETON, NULL),
                                     SERVICE("quick", SCENE, "shared"),
                                     {"slow", RK_LIFETIME_SCENE, load_slowly, .user = &load}};
    rk_services *root = rk_services_create(descs, RK_COUNT(descs), NULL);
    rk_services *current = rk_services_create_scope(root);
    load.scope = rk_services_create_scope(root);
    rk_thread *loader = rk_thread_start("loader", fill_scope, &load);
    rk_semaphore_wait(load.has_begun);
    assert_non_null(rk_services_get(current, "quick", NULL));
    rk_semaphore_post(load.may_end);
    rk_thread_join(loader);
    assert_ptr_equal(load.shared, rk_services_get(root, "shared", NULL));
    rk_services_destroy(load.scope);
    rk_services_destroy(current);
    rk_services_destroy(root);
    rk_semaphore_destroy(load.has_begun);
    rk_semaphore_destroy(load.may_end);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_lifetime_is_made_when_asked_for_and_ends_in_reverse),
        cmocka_unit_test(the_last_counts_and_defaults_only_fill_gaps),
        cmocka_unit_test(each_mistake_is_named),
        cmocka_unit_test(a_scope_that_loads_holds_up_neither_the_root_nor_another_scope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

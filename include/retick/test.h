#pragma once
#include <retick/retick.h>

// For the C files in a project's tests/ folder, which `retick test` builds together with the scripts. Each test has a
// process and a game of its own, with no window, sound, saves or profile. The first thing that fails ends it.

typedef struct rk_test rk_test;

/// `RK_TEST(the_hero_falls) { ... }`. The body has `rk_test *test`.
#define RK_TEST(name)                                                                                                  \
    static void rk_test_##name##_(rk_test *test);                                                                      \
    RK_SETUP static bool rk_test_##name##_setup_(rk_builder *builder, rk_error *err) {                                 \
        (void)err;                                                                                                     \
        rk_test_add_(builder, #name, RK_HERE_, rk_test_##name##_);                                                     \
        return true;                                                                                                   \
    }                                                                                                                  \
    static void rk_test_##name##_(rk_test *test)

typedef struct rk_test_desc {
    const char *scene; ///< A path from `assets/`, or a named scene. NULL means `play_scene`, or else the first.
    const char *const *parameters; ///< Of a named scene, as RK_STRINGS makes them.
    uint32_t players;              ///< 0 means the option `players.local`.
    uint64_t seed;
} rk_test_desc;

/// Starts the game. Without it, the first other call does so with the defaults.
RK_API void rk_test_start(rk_test *test, const rk_test_desc *desc);
/// For sending commands, joining, rewinding and so on.
RK_API rk_game *rk_test_game(rk_test *test);
/// The running scene's. A test may change anything in it.
RK_API rk_world *rk_test_world(rk_test *test);

// What is set stays so until it is set again.
RK_API void rk_test_button(rk_test *test, uint32_t player, rk_button button, bool is_down);
/// From -1 to 1.
RK_API void rk_test_axis(rk_test *test, uint32_t player, rk_axis axis, float value);
RK_API void rk_test_pointer(rk_test *test, uint32_t player, rk_pointer pointer, rk_vec2 position);

/// Lets that many ticks' time pass, with its frames. An `rk_assert` that fails meanwhile fails the test.
RK_API void rk_test_run(rk_test *test, uint32_t ticks);
RK_API void rk_test_run_seconds(rk_test *test, float seconds);

/// `RK_TEST_SPAWN(test, RK_VALUE(Health, .left = 3), RK_VALUE(rk_transform))` gives the entity.
#define RK_TEST_SPAWN(test, ...) rk_test_spawn_((test), RK_HERE_, (const rk_value[]){__VA_ARGS__, {0}})
/// The entity of that name, or path of names.
#define RK_TEST_FIND(test, name) rk_test_find_((test), RK_HERE_, (name))
/// A copy of a component: `RK_TEST_GET(test, hero, Health).left`.
#define RK_TEST_GET(test, entity, type) (*(const type *)rk_test_get_((test), RK_HERE_, (entity), RK_TYPE(type)))
#define RK_TEST_RESOURCE(test, type) RK_TEST_GET(test, (rk_entity){0}, type)

#define RK_EXPECT(test, ...) rk_test_expect_((test), RK_HERE_, (__VA_ARGS__), #__VA_ARGS__, NULL)
/// For numbers, whose values a failure shows: `RK_EXPECT_THAT(test, health.left, <=, 3)`.
#define RK_EXPECT_THAT(test, a, comparison, b)                                                                         \
    do {                                                                                                               \
        const double rk_both_[] = {(double)(a), (double)(b)};                                                          \
        rk_test_expect_((test), RK_HERE_, rk_both_[0] comparison rk_both_[1], #a " " #comparison " " #b, rk_both_);    \
    } while (0)
#define RK_EXPECT_NEAR(test, a, b, margin)                                                                             \
    do {                                                                                                               \
        const double rk_both_[] = {(double)(a), (double)(b)};                                                          \
        rk_test_expect_((test), RK_HERE_, __builtin_fabs(rk_both_[0] - rk_both_[1]) <= (double)(margin),               \
                        #a " within " #margin " of " #b, rk_both_);                                                    \
    } while (0)

#define RK_HERE_ ((rk_place){__FILE__, __LINE__, 0})
RK_API void rk_test_add_(rk_builder *builder, const char *name, rk_place place, void (*body)(rk_test *test));
RK_API rk_entity rk_test_spawn_(rk_test *test, rk_place place, const rk_value *values);
RK_API rk_entity rk_test_find_(rk_test *test, rk_place place, const char *name);
RK_API const void *rk_test_get_(rk_test *test, rk_place place, rk_entity entity, const rk_type *type);
RK_API void rk_test_expect_(rk_test *test, rk_place place, bool holds, const char *text, const double *both);

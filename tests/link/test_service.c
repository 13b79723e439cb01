#include "support.h"

#include "base/os/library.h"
#include <retick/builder.h>
#include <retick/game.h>
#include <retick/host.h>
#include <retick/transport.h>

static rk_builder *start_builder(test_space *space) {
    test_write_quoted(space, "game.json", "{'format': 1, 'name': 'Empty', 'start_scene': 'main.scene'}");
    test_write_quoted(space, "assets/main.scene", "{'format': 1, 'entities': []}");
    rk_builder *builder = rk_builder_create(&(rk_builder_desc){.project = space->folder});
    assert_non_null(builder);
    return builder;
}

static rk_game *build(rk_builder *builder) {
    rk_builder_add_standard(builder);
    rk_game *game = rk_builder_build(builder, &(rk_game_desc){.ignores_user = true});
    assert_non_null(game);
    return game;
}

static void a_game_has_enet_and_loads_it_only_to_open_a_transport(void **state) {
    rk_game *game = build(start_builder(*state));
    rk_network *network = RK_SERVICE(rk_game_services(game), rk_network, NULL);
    const char *library = TEST_BUILD_DIR "/lib/retick/librk_backend_enet.so";
    assert_false(rk_library_is_open(library));

    rk_transport *transport = network->open(network, &(rk_transport_desc){"127.0.0.1:0", .listens = true}, NULL);

    assert_non_null(transport);
    assert_true(rk_library_is_open(library));
    transport->destroy(transport);
    rk_game_destroy(game);
}

static void another_network_takes_its_place(void **state) {
    rk_network own = {0};
    rk_builder *builder = start_builder(*state);

    rk_builder_add_service(builder, &(rk_service_desc){.name = "rk_network", .instance = &own});

    rk_game *game = build(builder);
    assert_ptr_equal(RK_SERVICE(rk_game_services(game), rk_network, NULL), &own);
    rk_game_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_SPACE(a_game_has_enet_and_loads_it_only_to_open_a_transport),
        TEST_IN_SPACE(another_network_takes_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "quarry_couch.h"

#define SCENE                                                                                                          \
    "{'resources': {'rk_physics': {'gravity': [0, 300]}}, 'entities': [{'name': 'clerk', 'components': {'Clerk': "     \
    "{}}},"                                                                                                            \
    " {'components': {'rk_transform': {'position': [20, 10]}, 'rk_collider': {'box': [200, 10]}}}]}"

void quarry_start(couch *c, const char *const *settings, rk_session_desc session) {
    couch_write(c, "assets/main.scene", SCENE);
    couch_write(c, "assets/next.scene", SCENE);
    couch_start(c, &quarry_module, settings, session);
}

uint64_t quarry_hash(couch *c) {
    return rk_sim_hash(rk_game_sim(c->game));
}

uint64_t quarry_tick(couch *c) {
    return rk_sim_now(rk_game_sim(c->game));
}

Tally quarry_tally(couch *c) {
    Tally tally;
    assert_true(rk_world_get_resource(rk_sim_world(rk_game_sim(c->game)), RK_TYPE(Tally), &tally));
    return tally;
}

Memory quarry_memory(couch *c) {
    Memory memory;
    assert_true(rk_world_get_resource(rk_sim_world(rk_game_sim(c->game)), RK_TYPE(Memory), &memory));
    return memory;
}

uint64_t quarry_position(const couch *c) {
    return rk_game_timeline(c->game).position;
}

void quarry_follow(couch *c, uint32_t ticks, quarry_hashes *hashes) {
    for (uint32_t i = 0; i <= ticks; i++) {
        couch_run(c, i > 0);
        while (hashes->count <= quarry_position(c)) {
            rk_array_push(hashes, 0);
        }
        hashes->items[quarry_position(c)] = quarry_hash(c);
    }
}

void quarry_press(couch *c) {
    couch_key(c, RK_KEY_SPACE, true);
    couch_run(c, 1);
    couch_key(c, RK_KEY_SPACE, false);
    couch_run(c, 1);
}

uint64_t quarry_verify(couch *c, const char *path) {
    assert_int_equal(couch_stop(c), 0);
    rk_tape tape;
    assert_true(rk_tape_load(&tape, RK_TAPE_RECORDING, path, NULL));
    // With no time to rewind, which a recording of rewinds must not depend on.
    quarry_start(c, RK_STRINGS("history.enabled=false"), (rk_session_desc){.replay = &tape, .verify = true});
    for (int frame = 0; frame < 10000 && !rk_game_is_over(c->game); frame++) {
        couch_frame(c, 50000000);
    }
    assert_true(rk_game_is_over(c->game));
    const uint64_t hash = quarry_hash(c);
    assert_int_equal(couch_stop(c), 0);
    assert_string_equal(couch_problems(c), "");
    rk_tape_free(&tape);
    return hash;
}

#include "stage.h"

static void write_down(void *user, const rk_message *message) {
    stage *on = user;
    rk_text_printf(&on->said, "%s;", message->text);
}

void stage_start(stage *on, rk_sim_desc desc) {
    desc.modules = (const rk_module *const[]){&actors_module, NULL};
    desc.actions = (const rk_action_desc[]){{"fire"}};
    desc.action_count = 1;
    desc.player_count = 1;
    desc.on_message = write_down;
    desc.user = on;
    *on = (stage){.sim = rk_sim_create(&desc, NULL)};
    assert_non_null(on->sim);
    on->world = rk_sim_world(on->sim);
}

void stage_stop(stage *on) {
    rk_sim_destroy(on->sim);
    rk_array_free(&on->said);
    rk_array_free(&on->heard);
}

int stage_create(void **state) {
    *state = RK_NEW(stage, 1);
    stage_start(*state, (rk_sim_desc){.tick_rate = 64});
    return 0;
}

int stage_destroy(void **state) {
    stage_stop(*state);
    free(*state);
    return 0;
}

const char *stage_run(stage *on, uint32_t ticks) {
    for (uint32_t i = 0; i < ticks; i++) {
        rk_sim_tick(on->sim);
    }
    on->heard.count = 0;
    rk_text_append(&on->heard, on->said.count > 0 ? on->said.items : "");
    on->said.count = 0;
    return rk_text_string(&on->heard);
}

const char *stage_do(stage *on, Doer deed, rk_entity *made) {
    const rk_entity doer = SPAWN(on, RK_VALUE_OF(Doer, deed));
    const char *log = stage_run(on, 1);
    if (made != NULL) {
        *made = READ(on, doer, Doer).made;
    }
    return log;
}

void *stage_read(const stage *on, rk_entity entity, const rk_type *type, void *out) {
    assert_true(rk_world_get(on->world, entity, type, out));
    return out;
}

Tally stage_tally(const stage *on) {
    Tally tally;
    assert_true(rk_world_get_resource(on->world, RK_TYPE(Tally), &tally));
    return tally;
}

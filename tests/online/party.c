#include "party.h"

#include "base/hash.h"
#include "runtime/online/online.h"

#define STEP_MS 2
#define FRAME_NS (16 * MS)

static void sample(rk_input_source *self, uint64_t tick, uint32_t player, int16_t *levels) {
    machine *own = (machine *)self;
    (void)tick;
    (void)player;
    own->presses_sampled += own->levels[JUMP] > levels[JUMP];
    levels[JUMP] = own->levels[JUMP];
    levels[STICK] = own->levels[STICK];
}

static bool load_ring(rk_scene *scene, rk_report *report) {
    const machine *own = RK_SERVICE(rk_scene_services(scene), machine, NULL);
    rk_world *world = rk_scene_world(scene);
    (void)report;
    rk_world_spawn(world, &RK_VALUE(Referee), 1, NULL);
    rk_world_set_name(world, rk_world_spawn(world, &RK_VALUE(Banner, .colour = own->banner_colour), 1, NULL), "banner");
    for (uint32_t i = 0; i < own->crowd_size; i++) {
        rk_world_spawn(world, &RK_VALUE(Banner, .colour = (uint32_t)rk_hash_combine(i, 1)), 1, NULL);
    }
    return true;
}

static void keep_log(void *user, rk_log_level level, const char *category, const char *text) {
    machine *own = user;
    (void)level;
    rk_text_printf(&own->log, "%s: %s\n", category, text);
}

static void note_start(void *user, const rk_online_started *event, rk_delivery *delivery) {
    machine *own = user;
    (void)event;
    (void)delivery;
    own->starts++;
}

static void note_end(void *user, const rk_online_ended *event, rk_delivery *delivery) {
    machine *own = user;
    (void)delivery;
    own->ends++;
    own->end_code = event->code;
    rk_text_printf(&own->log, "ended: %s\n", event->reason);
}

static void note_chat(void *user, const rk_chat_received *event, rk_delivery *delivery) {
    machine *own = user;
    (void)delivery;
    rk_text_printf(&own->log, "%u <%s> %s\n", event->player, event->name, event->text);
}

void machine_switch_on(machine *own, const char *const *settings) {
    rk_builder *builder =
        rk_builder_create(&(rk_builder_desc){.project = own->party->space->folder, .report = &own->problems.report});
    assert_non_null(builder);
    assert_true(rk_builder_add_module(builder, &bout_module));
    rk_builder_add_service(builder, &(rk_service_desc){.name = "machine", .instance = own});
    rk_builder_add_service(builder, &(rk_service_desc){.name = "thumps", .instance = &own->thumps});
    rk_builder_add_service(builder, &(rk_service_desc){.name = "rk_network", .instance = own->network});
    rk_builder_add_service(builder, &(rk_service_desc){.name = "rk_input_source", .instance = &own->source});
    rk_builder_add_scene(builder, &(rk_scene_desc){.name = "menu"});
    rk_builder_add_scene(builder, &(rk_scene_desc){.name = "ring", .load = load_ring});
    own->game = rk_builder_build(builder,
                                 &(rk_game_desc){.settings = settings, .ignores_user = true, .waits_for_scenes = true});
    if (own->game == NULL) {
        fail_msg("the game was not built:\n%s", rk_text_string(&own->problems.lines));
        return;
    }
    rk_logger_set_sink(own->game->logger, keep_log, own);
    RK_SUBSCRIBE(own->game->events, rk_online_started, note_start, .user = own);
    RK_SUBSCRIBE(own->game->events, rk_online_ended, note_end, .user = own);
    RK_SUBSCRIBE(own->game->events, rk_chat_received, note_chat, .user = own);
}

int machine_switch_off(machine *own) {
    const int status = rk_game_destroy(own->game);
    own->game = NULL;
    return status;
}

machine *party_add_on(party *self, rk_network *network, const char *const *settings) {
    assert_true(self->count < MOST_MACHINES);
    machine *own = &self->machines[self->count++];
    // No two clocks agree, and no two frames start together.
    *own = (machine){.source = {sample}, .party = self, .clock_ns = self->count * 987654321987, .clock_speed = 1};
    own->next_frame_ns = own->clock_ns + self->count * 5 % 16 * MS;
    own->network = network != NULL ? network : rk_simulated_network_add_machine(self->network);
    test_report_start(&own->problems);
    machine_switch_on(own, settings);
    return own;
}

int party_create(void **state) {
    test_space_create(state);
    party *self = RK_NEW(party, 1);
    self->space = *state;
    self->network = rk_simulated_network_create();
    test_write_quoted(
        self->space, "game.json",
        "{'name': 'bout', 'start_scene': 'menu', 'play_scene': 'ring', 'threads': 1, 'assets.watch': false,"
        " 'net.lan': '', 'actions': {'jump': {'type': 'button', 'keys': ['Space']},"
        " 'stick': {'type': 'axis', 'negative': ['A'], 'positive': ['D']}}}");
    *state = self;
    return 0;
}

int party_destroy(void **state) {
    party *self = *state;
    for (machine *own = self->machines; own < self->machines + self->count; own++) {
        machine_switch_off(own);
        rk_array_free(&own->problems.lines);
        rk_array_free(&own->log);
    }
    rk_simulated_network_destroy(self->network);
    *state = self->space;
    free(self);
    return test_space_destroy(state);
}

void machine_set_line(machine *own, float delay_ms, float jitter_ms, float loss) {
    const float mishaps = loss > 0 ? 0.02f : 0;
    rk_simulated_network_set_conditions(own->network, (rk_net_conditions){delay_ms, jitter_ms, loss, mishaps, mishaps,
                                                                          (uint64_t)(own - own->party->machines)});
}

static void step(machine *own) {
    own->clock_ns += (uint64_t)((double)(STEP_MS * MS) * own->clock_speed);
    if (own->game == NULL || own->is_frozen || rk_game_is_over(own->game)) {
        return;
    }
    if (own->clock_ns >= own->next_frame_ns) {
        own->next_frame_ns = own->clock_ns + FRAME_NS - MS;
        rk_game_frame(own->game, own->clock_ns);
    } else {
        rk_game_run_ticks(own->game, own->clock_ns, own->next_frame_ns);
    }
}

void party_run(party *self, uint64_t ms) {
    for (uint64_t passed = 0; passed < ms; passed += STEP_MS) {
        self->now += STEP_MS * MS;
        rk_simulated_network_set_time(self->network, self->now);
        if (self->meanwhile != NULL) {
            self->meanwhile(self);
        }
        for (size_t i = 0; i < self->count; i++) {
            step(&self->machines[i]);
        }
    }
}

machine *party_host(party *self, rk_online_desc desc) {
    machine *host = ADD_MACHINE(self);
    desc.address = "host";
    rk_game_host_online(host->game, &desc);
    RUN_UNTIL(self, host->starts > 0);
    return host;
}

void machine_join(machine *own, rk_online_desc desc) {
    const uint32_t ends = own->ends;
    desc.address = desc.address != NULL ? desc.address : "host";
    rk_game_join_online(own->game, &desc);
    RUN_UNTIL(own->party,
              own->ends > ends || (machine_status(own).state == RK_ONLINE_PLAYING &&
                                   (desc.spectates || rk_game_player_is_present(own->game, machine_seat(own)))));
}

machine *party_join(party *self, float ping_ms, rk_online_desc desc) {
    machine *guest = ADD_MACHINE(self);
    machine_set_line(guest, ping_ms / 2, 0, 0);
    machine_join(guest, desc);
    return guest;
}

rk_online_status machine_status(const machine *own) {
    return rk_game_online_status(own->game);
}

uint64_t machine_now(const machine *own) {
    return rk_sim_now(rk_game_sim(own->game));
}

uint32_t machine_seat(const machine *own) {
    uint32_t player = 0;
    while (player < RK_MAX_PLAYERS && !rk_game_player_is_local(own->game, player)) {
        player++;
    }
    return player;
}

Record machine_record(const machine *own, uint32_t player) {
    Record record = {0};
    assert_true(rk_world_get(own->game->frame.world, rk_game_player_soul(own->game, player), RK_TYPE(Record), &record));
    return record;
}

Crowd machine_crowd(const machine *own) {
    Crowd crowd = {0};
    assert_true(rk_world_get_resource(own->game->frame.world, RK_TYPE(Crowd), &crowd));
    return crowd;
}

void machine_tap(machine *own, uint64_t ms) {
    own->levels[JUMP] = 1;
    party_run(own->party, ms);
    own->levels[JUMP] = 0;
    party_run(own->party, ms);
}

void party_check_agreement(party *self) {
    party_run(self, 1500);
    const rk_online *host = self->machines[0].game->online;
    const rk_mark mark = host->marks[rk_mark_slot(host->settled)];
    assert_true(mark.tick > 0);
    party_run(self, 1000);
    for (const machine *own = self->machines; own < self->machines + self->count; own++) {
        if (own->game != NULL && rk_online_is_in_match(own->game)) {
            const rk_mark ours = own->game->online->marks[rk_mark_slot(mark.tick)];
            assert_string_equal(rk_text_string(&own->problems.lines), "");
            assert_int_equal(ours.tick, mark.tick);
            assert_int_equal(ours.hash, mark.hash);
            assert_int_equal(machine_status(own).repairs, 0);
        }
    }
}

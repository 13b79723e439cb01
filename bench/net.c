// What online play costs in bytes and time.
#include "net.h"

#include "base/hash.h"
#include "base/os/clock.h"
#include "base/os/file.h"
#include "pilots.h"
#include "roamers.h"
#include <pilots_module.h>

#define AXIS "{\"type\": \"axis\", \"negative\": [\"A\"], \"positive\": [\"D\"]}"

static const char project[] =
    "{\"start_scene\": \"menu\", \"play_scene\": \"field\", \"threads\": 1, \"assets.watch\": false, \"net.lan\": \"\","
    " \"log.level\": \"warning\", \"actions\": {\"move_x\": " AXIS ", \"move_y\": " AXIS ", \"aim_x\": " AXIS
    ", \"aim_y\": " AXIS "}}";

int16_t stick_level(uint64_t tick, uint32_t player, uint32_t action, int32_t steps) {
    const uint32_t thumb = 2 * player + action / 2;
    const float seconds = (float)tick / 512 + (float)thumb * 1.7f;
    const float angle = 2 * RK_PI * seconds + 2 * rk_sin(1.3f * seconds + (float)thumb);
    const float reach = 0.75f + 0.2f * rk_sin(2.9f * seconds);
    const int32_t tremble = (int32_t)(rk_hash_combine(rk_hash_combine(tick / 4, player), action) % 5) - 2;
    return (int16_t)((int32_t)(reach * (action % 2 == 0 ? rk_cos(angle) : rk_sin(angle)) * (float)steps) + tremble);
}

static void sample(rk_input_source *self, uint64_t tick, uint32_t player, int16_t *levels) {
    const machine *own = (const machine *)self;
    for (uint32_t action = 0; action < 2 * own->sticks; action++) {
        levels[action] = stick_level(tick, player, action, own->game->parts->project.actions[action].axis_steps);
    }
}

static bool load_field(rk_scene *scene, rk_report *report) {
    const machine *own = RK_SERVICE(rk_scene_services(scene), machine, NULL);
    rk_world *world = rk_scene_world(scene);
    (void)report;
    rk_world_spawn(world, &RK_VALUE(Airfield), 1, NULL);
    rk_rng rng = rk_rng_for(1, (rk_entity){0});
    for (uint32_t i = 0; i < own->roamers; i++) {
        rk_transform transform = {.scale = {1, 1}};
        transform.position.x = VIEW_LEFT + rk_rng_float(&rng) * VIEW_WIDTH;
        transform.position.y = VIEW_TOP + rk_rng_float(&rng) * VIEW_HEIGHT;
        const rk_vec2 velocity = rk_vec2_scale(rk_vec2_from_angle(rk_rng_range(&rng, 0, 2 * RK_PI)), 40);
        const rk_value values[] = {{RK_TYPE(rk_transform), &transform}, RK_VALUE(Roamer, .velocity = velocity)};
        rk_world_spawn(world, values, RK_COUNT(values), NULL);
    }
    return true;
}

void machine_start(machine *own, const char *const *settings) {
    own->source.sample = sample;
    rk_builder *builder = rk_builder_create(&(rk_builder_desc){.project = BENCH_FOLDER});
    require(builder != NULL && rk_builder_add_module(builder, &pilots_module), "the project loads");
    rk_builder_add_service(builder, &(rk_service_desc){.name = "machine", .instance = own});
    rk_builder_add_service(builder, &(rk_service_desc){.name = "rk_network", .instance = own->network});
    rk_builder_add_service(builder, &(rk_service_desc){.name = "rk_input_source", .instance = &own->source});
    rk_builder_add_scene(builder, &(rk_scene_desc){.name = "menu"});
    rk_builder_add_scene(builder, &(rk_scene_desc){.name = "field", .load = load_field});
    const bool waits = own->network->is_simulated;
    own->game = rk_builder_build(
        builder, &(rk_game_desc){.settings = settings, .ignores_user = true, .waits_for_scenes = waits});
    require(own->game != NULL, "the game starts");
}

uint64_t machine_step(machine *own, uint64_t now_ns) {
    if (now_ns >= own->next_frame_ns) {
        own->next_frame_ns = now_ns + FRAME_NS;
        rk_game_frame(own->game, now_ns);
    }
    rk_game_run_ticks(own->game, now_ns, own->next_frame_ns);
    return rk_earlier(own->next_frame_ns, rk_game_next_tick_at(own->game));
}

void machines_run(machine *machines, size_t count) {
    uint64_t next = UINT64_MAX;
    for (size_t i = 0; i < count; i++) {
        next = machines[i].game != NULL ? rk_earlier(next, machine_step(&machines[i], rk_clock_ns())) : next;
    }
    rk_sleep_ns(rk_since(next, rk_clock_ns()));
}

void machine_serve(machine *own, const char *address, uint32_t seats) {
    rk_game_host_online(own->game, &(rk_online_desc){.address = address, .spectates = true, .seats = seats});
    own->game->lobby.is_dedicated = true;
}

bool machine_plays(const machine *own) {
    const rk_online *online = own->game->online;
    return rk_online_is_in_match(own->game) &&
           rk_game_player_is_present(own->game, rk_lowest_player(online->news.welcome.seats));
}

int main(void) {
    require(rk_make_folder(BENCH_FOLDER, NULL) &&
                rk_write_file(BENCH_FOLDER "/game.json", project, strlen(project), NULL),
            "the project can be written");
    measure_bandwidth();
    measure_server();
    measure_joining();
    return 0;
}

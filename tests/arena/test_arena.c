// examples/arena, played through its menus with keys and the mouse. The machines share a simulated network.
#include "ui/booth.h"

#include "arena.h"
#include "base/hash.h"
#include "base/os/process.h"
#include "modules/ui/layout.h"
#include "runtime/online/online.h"
#include <arena_game_module.h>

enum { MACHINES = 3, FRAME_MS = 10 };

typedef struct room {
    booth *machines[MACHINES];
    rk_simulated_network *network;
    uint64_t frames;
} room;

static booth *create_machine(rk_simulated_network *network) {
    void *made = NULL;
    booth_create(&made);
    booth *own = made;
    own->module = &arena_game_module;
    own->network = rk_simulated_network_add_machine(network);
    own->has_no_picture = true;
    const char *const command[] = {"cp",
                                   "-r",
                                   "--no-preserve=mode",
                                   TEST_SOURCE_DIR "/examples/arena/game.json",
                                   TEST_SOURCE_DIR "/examples/arena/assets",
                                   own->space->folder,
                                   NULL};
    rk_text output = {0};
    int status = -1;
    assert_true(rk_process_run(command, &output, &status, NULL) && status == 0);
    rk_array_free(&output);
    return own;
}

static int create_room(void **state) {
    room *self = RK_NEW(room, 1);
    self->network = rk_simulated_network_create();
    for (size_t i = 0; i < MACHINES; i++) {
        self->machines[i] = create_machine(self->network);
    }
    *state = self;
    return 0;
}

static int destroy_room(void **state) {
    room *self = *state;
    int status = 0;
    for (size_t i = MACHINES; i-- > 0;) {
        assert_string_equal(booth_problems(self->machines[i]), "");
        status |= booth_destroy(&(void *){self->machines[i]});
    }
    rk_simulated_network_destroy(self->network);
    free(self);
    return status;
}

static booth *switch_on(room *self, size_t machine, const char *setting) {
    booth *own = self->machines[machine];
    booth_start(own, RK_STRINGS("net.lan=", "net.address=rink", "threads=1", "assets.watch=false", "log.level=warning",
                                setting));
    booth_frame(own);
    return own;
}

static void run(room *self, int ms) {
    for (int passed = 0; passed < ms; passed += FRAME_MS) {
        rk_simulated_network_set_time(self->network, ++self->frames * FRAME_MS * 1000000);
        for (size_t i = 0; i < MACHINES; i++) {
            if (self->machines[i]->game != NULL) {
                booth_frame(self->machines[i]);
            }
        }
    }
}

#define RUN_UNTIL(self, condition)                                                                                     \
    for (int waited = 0; !(condition); waited += FRAME_MS) {                                                           \
        assert_true(waited < 50000);                                                                                   \
        run((self), FRAME_MS);                                                                                         \
    }

static bool shows(booth *own, const char *words) {
    const rk_ui *ui = RK_SERVICE(rk_game_services(own->game), rk_ui, NULL);
    bool is_shown = false;
    for (size_t i = 0; i < ui->shown.widgets.count; i++) {
        is_shown |= strstr(ui->shown.widgets.items[i].desc.text, words) != NULL;
    }
    return is_shown;
}

static void click(room *self, booth *own, const char *text) {
    RUN_UNTIL(self, !rk_rect_is_empty(booth_find(own, text)));
    booth_click(own, text);
    run(self, 3 * FRAME_MS);
}

static void type(room *self, booth *own, const char *entry, const char *text) {
    click(self, own, entry);
    TAP(own, RK_KEY_END);
    rk_game_send_text(own->game, text, own->now);
    run(self, FRAME_MS);
}

static void hold(booth *own, rk_key key, bool is_down) {
    rk_game_send_key(own->game, key, is_down, own->now);
}

static Match match_of(booth *own) {
    Match match = {0};
    assert_true(rk_world_get_resource(own->game->frame.world, RK_TYPE(Match), &match));
    return match;
}

static Penguin penguin_of(booth *own, uint32_t place) {
    Penguin penguin = {0};
    assert_true(
        rk_world_get(own->game->frame.world, match_of(own).contenders[place].penguin, RK_TYPE(Penguin), &penguin));
    return penguin;
}

static float x_of(booth *own, uint32_t place) {
    rk_transform transform = {0};
    assert_true(rk_world_get(own->game->frame.world, match_of(own).contenders[place].penguin, RK_TYPE(rk_transform),
                             &transform));
    return transform.position.x;
}

static void start_brawl(room *self, booth *own) {
    click(self, own, "Start");
    RUN_UNTIL(self, match_of(own).phase.state == BRAWL);
}

/// Two players at one keyboard, of whom the first has slid up to the second.
static booth *face_off(room *self) {
    booth *own = switch_on(self, 0, "resources.Match.winning_score=1");
    TAP(own, RK_KEY_UP, RK_KEY_UP, RK_KEY_RIGHT);
    click(self, own, "Play offline");
    start_brawl(self, own);
    hold(own, RK_KEY_D, true);
    RUN_UNTIL(self, x_of(own, 1) - x_of(own, 0) < 90);
    hold(own, RK_KEY_D, false);
    return own;
}

static void a_dash_shoves_the_other_player_in_and_wins_the_match(void **state) {
    room *self = *state;
    booth *own = face_off(self);

    TAP(own, RK_KEY_SPACE);
    RUN_UNTIL(self, match_of(own).phase.state != BRAWL);

    assert_int_equal(match_of(own).contenders[0].score, 1);
    assert_int_equal(match_of(own).contenders[1].score, 0);
    RUN_UNTIL(self, match_of(own).phase.state == MATCH_OVER);
    click(self, own, "Leave");
    RUN_UNTIL(self, shows(own, "Play offline"));
}

static void a_brace_turns_a_dash_back(void **state) {
    room *self = *state;
    booth *own = face_off(self);

    TAP(own, RK_KEY_SPACE, RK_KEY_RIGHT_SHIFT);
    run(self, 300);

    assert_int_equal(penguin_of(own, 0).stance.state, DAZED);
    assert_int_equal(penguin_of(own, 1).bruises, 0);
    assert_float_equal(x_of(own, 1), 205, 20);
}

static void a_player_who_is_alone_gets_a_bot_and_can_pause(void **state) {
    room *self = *state;
    booth *own = switch_on(self, 0, NULL);
    click(self, own, "Play offline");
    RUN_UNTIL(self, shows(own, "Bots: 1"));
    start_brawl(self, own);
    TAP(own, RK_KEY_ESCAPE);
    run(self, 1000);
    assert_float_equal(x_of(own, 1), 205, 1);

    click(self, own, "Resume");
    RUN_UNTIL(self, match_of(own).phase.state != BRAWL);

    assert_int_equal(match_of(own).contenders[1].score, 1);
}

static booth *host(room *self, const char *setting) {
    booth *own = switch_on(self, 0, setting);
    click(self, own, "Host a game");
    click(self, own, "Host");
    RUN_UNTIL(self, shows(own, "Others join at rink"));
    return own;
}

static booth *join(room *self, size_t machine, const char *setting, rk_net_conditions line) {
    booth *own = switch_on(self, machine, setting);
    rk_simulated_network_set_conditions(own->network, line);
    click(self, own, "Join a game");
    type(self, own, "Address", "rink");
    click(self, own, "Join");
    return own;
}

static void the_menu_says_why_there_is_no_match_and_chat_stays_text(void **state) {
    room *self = *state;
    booth *first = host(self, "net.password=fish");
    booth *second = join(self, 1, "net.password=fi", (rk_net_conditions){20});
    RUN_UNTIL(self, shows(second, "No match: "));
    assert_true(shows(second, "password"));
    assert_false(shows(second, "Disconnected"));

    type(self, second, "Your name", " {1}");
    type(self, second, "Password", "sh");
    click(self, second, "Join");
    type(self, second, "Say", "<b>%s{0}");
    TAP(second, RK_KEY_ENTER);
    RUN_UNTIL(self, shows(first, "Player {1}: <b>%s{0}"));

    click(self, first, "Leave");
    RUN_UNTIL(self, shows(second, "No match: the host has left"));
    assert_false(shows(first, "No match"));
}

static void mash_keys(room *self, int ms) {
    static const rk_key keys[] = {RK_KEY_W, RK_KEY_A, RK_KEY_S, RK_KEY_D, RK_KEY_SPACE, RK_KEY_LEFT_SHIFT};
    for (int passed = 0; passed < ms; passed += FRAME_MS) {
        const uint64_t bits = rk_hash_combine(self->frames, 1);
        booth *own = self->machines[bits % MACHINES];
        if (own->game != NULL && match_of(own).phase.state == BRAWL && !match_of(own).is_exhibition &&
            (bits >> 8) % 3 == 0) {
            hold(own, keys[(bits >> 16) % RK_COUNT(keys)], (bits >> 32) % 2 == 0);
        }
        run(self, FRAME_MS);
    }
}

static void three_machines_on_bad_lines_agree_on_every_round(void **state) {
    room *self = *state;
    booth *first = host(self, NULL);
    booth *second = join(self, 1, "players.local=2", (rk_net_conditions){50, 10, 0.05f, .seed = 1});
    RUN_UNTIL(self, shows(second, "Start"));
    assert_true(rk_game_send_command(first->game, 0, RK_VALUE(SetRules, .bots = 2, .winning_score = 5)));
    run(self, 500);
    start_brawl(self, second);
    mash_keys(self, 1500);
    assert_true(rk_game_online_status(second->game).rollbacks_per_second > 0);
    booth *third = join(self, 2, NULL, (rk_net_conditions){30, 20, 0.1f, .seed = 2});

    RUN_UNTIL(self, (mash_keys(self, 50), match_of(first).round == 2));
    const rk_mark mark = first->game->online->marks[rk_mark_slot(first->game->online->settled)];
    run(self, 1000);

    assert_true(mark.tick > 2000);
    assert_true(rk_game_player_is_local(third->game, 3));
    for (size_t i = 1; i < MACHINES; i++) {
        const rk_game *game = self->machines[i]->game;
        assert_int_equal(game->online->marks[rk_mark_slot(mark.tick)].hash, mark.hash);
        assert_int_equal(rk_game_online_status(game).repairs, 0);
    }
}

/// The most that a guest sees the host's penguin move in one frame, as it sets off with a dash.
static float longest_leap(room *self, const char *setting) {
    self->machines[1]->has_no_picture = false;
    booth *first = host(self, NULL);
    booth *second = join(self, 1, setting, (rk_net_conditions){60});
    start_brawl(self, second);
    run(self, 300);
    TAP(first, RK_KEY_SPACE);
    rk_draw *draw = RK_SERVICE(second->game->frame.services, rk_draw, NULL);
    const rk_entity penguin = match_of(second).contenders[0].penguin;
    float longest = 0;
    float last = rk_draw_pose(draw, penguin).position.x;
    for (int frame = 0; frame < 40; frame++) {
        run(self, FRAME_MS);
        const float x = rk_draw_pose(draw, penguin).position.x;
        longest = rk_max(longest, x - last);
        last = x;
    }
    assert_true(last > -130);
    return longest;
}

static void a_mispredicted_dash_leaps_without_smoothing(void **state) {
    assert_true(longest_leap(*state, "net.smoothing_ms=0") > 40);
}

static void a_mispredicted_dash_eases_to_its_place(void **state) {
    assert_true(longest_leap(*state, NULL) < 22);
}

#define TEST_IN_ROOM(test) cmocka_unit_test_setup_teardown(test, create_room, destroy_room)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_ROOM(a_dash_shoves_the_other_player_in_and_wins_the_match),
        TEST_IN_ROOM(a_brace_turns_a_dash_back),
        TEST_IN_ROOM(a_player_who_is_alone_gets_a_bot_and_can_pause),
        TEST_IN_ROOM(the_menu_says_why_there_is_no_match_and_chat_stays_text),
        TEST_IN_ROOM(three_machines_on_bad_lines_agree_on_every_round),
        TEST_IN_ROOM(a_mispredicted_dash_leaps_without_smoothing),
        TEST_IN_ROOM(a_mispredicted_dash_eases_to_its_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

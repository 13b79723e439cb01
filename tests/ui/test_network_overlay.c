// The overlay and the notices, on two games that share a simulated network.
#include "ui/booth.h"

#include "base/hash.h"
#include "modules/ui/layout.h"
#include "runtime/online/keeper.h"
#include <math.h>
#include <retick/online.h>

typedef struct pair {
    booth *host, *guest;
    rk_simulated_network *network;
    uint64_t now;
    bool guest_is_frozen;
} pair;

static booth *create_booth(rk_simulated_network *network) {
    void *made = NULL;
    booth_create(&made);
    ((booth *)made)->network = rk_simulated_network_add_machine(network);
    return made;
}

static int create_pair(void **state) {
    pair *self = RK_NEW(pair, 1);
    self->network = rk_simulated_network_create();
    self->host = create_booth(self->network);
    self->guest = create_booth(self->network);
    *state = self;
    return 0;
}

static int destroy_pair(void **state) {
    pair *self = *state;
    void *booths[] = {self->guest, self->host};
    const int status = booth_destroy(&booths[0]) | booth_destroy(&booths[1]);
    rk_simulated_network_destroy(self->network);
    free(self);
    return status;
}

static void run(pair *self, int ms) {
    for (int passed = 0; passed < ms; passed += 10) {
        self->now += 10000000;
        rk_simulated_network_set_time(self->network, self->now);
        booth_frame(self->host);
        if (self->guest_is_frozen) {
            self->guest->now += 10000000;
        } else {
            booth_frame(self->guest);
        }
    }
}

static void set_line(pair *self, float delay_ms, float loss) {
    rk_simulated_network_set_conditions(self->guest->network, (rk_net_conditions){delay_ms, .loss = loss});
}

/// The guest has a ping of 100 ms, and sets out to join.
static void start(pair *self, rk_online_desc hosting, const char *guest_setting) {
    booth_start(self->host, RK_STRINGS("net.lan="));
    booth_start(self->guest, RK_STRINGS("net.lan=", "net.timeout_ms=4000", guest_setting));
    hosting.address = "host";
    rk_game_host_online(self->host->game, &hosting);
    run(self, 50);
    set_line(self, 50, 0);
    rk_game_join_online(self->guest->game, &(rk_online_desc){"host", "Resume {0}"});
}

static bool shows(booth *self, const char *text) {
    return !rk_rect_is_empty(booth_find(self, text));
}

/// The text of the widget that follows the one with `text`.
static const char *after(booth *self, const char *text) {
    const rk_ui *ui = RK_SERVICE(rk_game_services(self->game), rk_ui, NULL);
    const char *next = NULL;
    for (size_t i = 0; i + 1 < ui->shown.widgets.count; i++) {
        next =
            strcmp(ui->shown.widgets.items[i].desc.text, text) == 0 ? ui->shown.widgets.items[i + 1].desc.text : next;
    }
    assert_non_null(next);
    return next;
}

static long tenths_after(booth *self, const char *text) {
    return lround(strtod(after(self, text), NULL) * 10);
}

static void a_key_shows_the_figures_of_the_match(void **state) {
    pair *self = *state;
    start(self, (rk_online_desc){0}, NULL);
    run(self, 2500);
    assert_true(rk_rect_is_empty(ink_bounds(booth_picture(self->guest))));
    rk_game_send_key(self->guest->game, RK_KEY_F4, true, self->guest->now);
    for (int i = 0; i < 20; i++) {
        rk_game_send_key(self->host->game, RK_KEY_SPACE, i % 2 != 0, self->host->now);
        run(self, 100);
    }

    assert_true(shows(self->guest, "Playing"));
    assert_in_range(tenths_after(self->guest, "Ping"), 950, 1400);
    assert_in_range(tenths_after(self->guest, "Deepest rollback"), 500, 2500);
    assert_in_range(tenths_after(self->guest, "Sent"), 1, 100);
    assert_in_range(tenths_after(self->guest, "Received"), 1, 100);
    // It depends on how fast this machine is.
    assert_in_range(tenths_after(self->guest, "Highest affordable ping"), 0, 5000);
    assert_false(shows(self->host, "Network"));
}

static void an_option_shows_it_from_the_start(void **state) {
    pair *self = *state;
    booth_start(self->host, RK_STRINGS("debug.network=true"));
    assert_true(shows(self->host, "Offline"));
    assert_false(shows(self->host, "Ping"));
}

static void each_wait_before_play_has_its_notice(void **state) {
    pair *self = *state;
    start(self, (rk_online_desc){.starting_players = 4}, NULL);
    set_line(self, 50, 1);
    run(self, 200);
    assert_false(shows(self->guest, "Connecting"));
    run(self, 200);
    assert_true(shows(self->guest, "Connecting"));
    assert_true(shows(self->host, "Waiting for players"));

    set_line(self, 50, 0);
    run(self, 3000);
    assert_true(rk_rect_is_empty(ink_bounds(booth_picture(self->host))));
    assert_true(rk_rect_is_empty(ink_bounds(booth_picture(self->guest))));
}

static void a_host_that_vanishes_is_waited_for_and_then_named_as_the_reason(void **state) {
    pair *self = *state;
    start(self, (rk_online_desc){0}, NULL);
    run(self, 2000);

    set_line(self, 50, 1);
    run(self, 1500);
    assert_true(shows(self->guest, "Waiting for the connection"));
    run(self, 3500);
    assert_contains(after(self->guest, "Disconnected"), "host");
    run(self, 8000);
    assert_false(shows(self->guest, "Disconnected"));
}

static void a_match_that_its_server_ends_is_said_to_be_over(void **state) {
    pair *self = *state;
    start(self, (rk_online_desc){0}, NULL);
    run(self, 2000);
    rk_online_conclude(self->host->game);
    run(self, 2000);
    assert_int_equal(rk_game_online_status(self->guest->game).state, RK_OFFLINE);
    assert_true(shows(self->guest, "The match is over"));
    assert_false(shows(self->guest, "Disconnected"));
    run(self, 8000);
    assert_false(shows(self->guest, "The match is over"));
}

static void a_player_who_leaves_gets_no_notice(void **state) {
    pair *self = *state;
    start(self, (rk_online_desc){0}, NULL);
    run(self, 2000);
    rk_game_leave_online(self->guest->game);
    run(self, 500);
    assert_int_equal(rk_game_online_status(self->guest->game).state, RK_OFFLINE);
    assert_true(rk_rect_is_empty(ink_bounds(booth_picture(self->guest))));
}

static void a_machine_that_has_fallen_behind_says_that_it_is_catching_up(void **state) {
    pair *self = *state;
    start(self, (rk_online_desc){0}, "frame.max_catch_up_ticks=1");
    set_line(self, 0, 0);
    run(self, 2000);
    self->guest_is_frozen = true;
    run(self, 3000);
    self->guest_is_frozen = false;

    bool has_said_so = false;
    for (int frame = 0; frame < 300; frame++) {
        run(self, 10);
        has_said_so |= shows(self->guest, "Catching up");
    }
    assert_true(has_said_so);
    assert_false(shows(self->guest, "Catching up"));
}

static void a_wrong_password_and_a_full_match_each_show_their_reason(void **state) {
    pair *self = *state;
    start(self, (rk_online_desc){.password = "sesame"}, NULL);
    run(self, 1500);
    assert_contains(after(self->guest, "Disconnected"), "password");

    start(self, (rk_online_desc){.seats = 2}, NULL);
    run(self, 1500);
    assert_contains(after(self->guest, "Disconnected"), "The match is full");
}

static void cancel(void *user, const rk_online_ended *event, rk_delivery *delivery) {
    (void)user;
    (void)event;
    rk_delivery_cancel(delivery);
}

static void a_game_can_show_its_own_instead(void **state) {
    pair *self = *state;
    start(self, (rk_online_desc){.seats = 2}, "net.notices=false");
    run(self, 1500);
    assert_int_equal(rk_game_online_status(self->guest->game).state, RK_OFFLINE);
    assert_false(shows(self->guest, "Disconnected"));

    start(self, (rk_online_desc){.seats = 2}, NULL);
    RK_SUBSCRIBE(RK_SERVICE(rk_game_services(self->guest->game), rk_events, NULL), rk_online_ended, cancel);
    run(self, 1500);
    assert_int_equal(rk_game_online_status(self->guest->game).state, RK_OFFLINE);
    assert_false(shows(self->guest, "Disconnected"));
}

static void show_name(booth *self, const rk_frame *frame) {
    (void)self;
    rk_ui *ui = RK_SERVICE(frame->services, rk_ui, NULL);
    const char *name = rk_game_player_name(frame->game, 2);
    rk_ui_label(ui, name, .literal = true);
    rk_ui_label(ui, "{0}", .values = RK_STRINGS(name), .anchor = RK_ANCHOR_BOTTOM_LEFT);
}

static void a_peers_name_is_neither_translated_nor_filled_in(void **state) {
    pair *self = *state;
    test_write_quoted(self->host->space, "assets/fr.strings", "{'strings': {'Resume {0}': 'X'}}");
    self->host->show = show_name;
    start(self, (rk_online_desc){0}, NULL);
    run(self, 1500);
    const rk_image plain = booth_picture(self->host);

    rk_game_set_strings(self->host->game, (rk_strings_ref){rk_hash_name("fr.strings")});
    run(self, 100);

    assert_true(images_are_equal(booth_picture(self->host), plain));
    assert_string_equal(after(self->host, "Resume {0}"), "Resume {0}");
}

#define TEST_IN_PAIR(test) cmocka_unit_test_setup_teardown(test, create_pair, destroy_pair)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_PAIR(a_key_shows_the_figures_of_the_match),
        TEST_IN_PAIR(an_option_shows_it_from_the_start),
        TEST_IN_PAIR(each_wait_before_play_has_its_notice),
        TEST_IN_PAIR(a_host_that_vanishes_is_waited_for_and_then_named_as_the_reason),
        TEST_IN_PAIR(a_match_that_its_server_ends_is_said_to_be_over),
        TEST_IN_PAIR(a_player_who_leaves_gets_no_notice),
        TEST_IN_PAIR(a_machine_that_has_fallen_behind_says_that_it_is_catching_up),
        TEST_IN_PAIR(a_wrong_password_and_a_full_match_each_show_their_reason),
        TEST_IN_PAIR(a_game_can_show_its_own_instead),
        TEST_IN_PAIR(a_peers_name_is_neither_translated_nor_filled_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Effects in a bare sim, whose tolerance at 100 ticks a second is 10 ticks.
#include "couch.h"

#include "base/hash.h"
#include "din.h"
#include <din_module.h>

enum { PLAYERS = 3, TOLERANCE = 10 };

typedef struct fate {
    const rk_type *type;
    uint32_t endings;
} fate;

/// Holds a collector to its promises.
typedef struct ledger {
    RK_ARRAY(fate) fates; ///< By id, less one.
    rk_text confirmed;
    uint32_t counts[3]; ///< By news.
} ledger;

static void book(void *user, rk_effect_news news, rk_value value, const rk_effect *effect) {
    ledger *books = user;
    books->counts[news]++;
    if (news == RK_EFFECT_DELIVERED) {
        rk_array_push(&books->fates, (fate){value.type});
        assert_int_equal(effect->id, books->fates.count);
        return;
    }
    assert_in_range(effect->id, 1, books->fates.count);
    fate *known = &books->fates.items[effect->id - 1];
    assert_ptr_equal(known->type, value.type);
    assert_int_equal(known->endings++, 0);
    assert_false(news == RK_EFFECT_CANCELLED && value.type->waits);
    if (news == RK_EFFECT_CONFIRMED && value.type != RK_TYPE(Click)) {
        rk_text_printf(&books->confirmed, "%s%u@%u/%u:%u ", value.type->name, *(const uint32_t *)value.data,
                       (uint32_t)effect->tick, effect->emitter.index, effect->emitter.generation);
    }
}

static void close_books(ledger *books) {
    assert_int_equal(books->counts[RK_EFFECT_DELIVERED],
                     books->counts[RK_EFFECT_CONFIRMED] + books->counts[RK_EFFECT_CANCELLED]);
    rk_array_free(&books->fates);
    rk_array_free(&books->confirmed);
}

static void note_news(void *user, rk_effect_news news, rk_value value, const rk_effect *effect) {
    couch_note(user, "%c%s%u#%u@%u", "+=-"[news], value.type->name, *(const uint32_t *)value.data, (uint32_t)effect->id,
               (uint32_t)effect->tick);
}

static void assert_news(couch *c, const char *expected) {
    rk_sim_collect_effects(c->sim, note_news, c);
    assert_notes(c, expected);
}

static void start(couch *c, rk_sim_desc desc) {
    desc.player_count = PLAYERS;
    couch_start_sim(c, &din_module, desc);
    for (uint32_t player = 0; player < PLAYERS; player++) {
        rk_world_spawn(c->world, &RK_VALUE(Gun, .player = player), 1, NULL);
    }
}

static void set_shot(couch *c, uint64_t tick, uint8_t player, bool fires) {
    assert_true(rk_sim_set_input(c->sim, (rk_input_change){tick, player, 0, fires}, NULL));
    assert_true(rk_sim_set_input(c->sim, (rk_input_change){tick + 1, player, 0, 0}, NULL));
}

static void move_shot(couch *c, uint8_t player, uint64_t from, uint64_t to) {
    set_shot(c, from, player, false);
    set_shot(c, to, player, true);
}

static void correct(couch *c) {
    assert_true(rk_sim_rollback(c->sim, rk_sim_now(c->sim), NULL));
}

static void an_effect_is_delivered_once_however_often_its_tick_runs(void **state) {
    couch *c = *state;
    start(c, (rk_sim_desc){0});
    set_shot(c, 3, 1, true);
    couch_run(c, 5);
    couch_redo(c, 0);
    assert_news(c, "+Bang1#1@3 ");
    couch_redo(c, 2);
    rk_sim_confirm(c->sim, 3);
    assert_news(c, "");
    rk_sim_confirm(c->sim, 1000);
    assert_int_equal(rk_sim_confirmed(c->sim), 5);
    couch_redo(c, 0);
    assert_news(c, "=Bang1#1@3 ");
    couch_redo(c, 0);
    assert_news(c, "");
}

static void a_shifted_effect_keeps_its_identity_even_beyond_the_present(void **state) {
    couch *c = *state;
    start(c, (rk_sim_desc){0});
    set_shot(c, 3, 1, true);
    couch_run(c, 5);
    assert_news(c, "+Bang1#1@3 ");
    move_shot(c, 1, 3, 3 + TOLERANCE);
    correct(c);
    for (int tick = 5; tick <= 3 + TOLERANCE; tick++) {
        rk_sim_confirm(c->sim, UINT64_MAX);
        assert_news(c, "");
        couch_run(c, 1);
    }
    rk_sim_confirm(c->sim, UINT64_MAX);
    assert_news(c, "=Bang1#1@13 ");
}

static void one_that_is_shifted_too_far_or_to_another_emitter_is_another(void **state) {
    couch *c = *state;
    start(c, (rk_sim_desc){0});
    set_shot(c, 3, 1, true);
    couch_run(c, 5);
    assert_news(c, "+Bang1#1@3 ");
    move_shot(c, 1, 3, 4 + TOLERANCE);
    set_shot(c, 3, 2, true);
    correct(c);
    couch_run(c, 10);
    assert_news(c, "+Bang2#2@3 +Thud2#3@9 +Bang1#4@14 ");
    rk_sim_confirm(c->sim, 14);
    assert_news(c, "-Bang1#1@3 =Bang2#2@3 =Thud2#3@9 ");
}

static void the_nearest_of_several_takes_the_identity(void **state) {
    couch *c = *state;
    start(c, (rk_sim_desc){0});
    set_shot(c, 12, 1, true);
    couch_run(c, 14);
    assert_news(c, "+Bang1#1@12 ");
    move_shot(c, 1, 12, 13);
    set_shot(c, 8, 1, true);
    correct(c);
    assert_news(c, "+Bang1#2@8 ");
}

static void an_emitter_whose_id_has_changed_is_still_the_same(void **state) {
    couch *c = *state;
    start(c, (rk_sim_desc){0});
    set_shot(c, 10, 1, true);
    couch_run(c, 17);
    assert_news(c, "+Bang1#1@10 +Thud1#2@16 ");
    set_shot(c, 1, 0, true);
    correct(c);
    assert_news(c, "+Bang0#3@1 +Thud0#4@7 ");
    set_shot(c, 1, 0, false);
    move_shot(c, 1, 10, 9);
    set_shot(c, 8, 2, true);
    correct(c);
    rk_sim_collect_effects(c->sim, note_news, c);
    assert_lacks(couch_take_notes(c), "Thud1");
}

static void a_tick_that_awaits_its_correction_is_not_confirmed(void **state) {
    couch *c = *state;
    start(c, (rk_sim_desc){0});
    set_shot(c, 3, 1, true);
    couch_run(c, 5);
    move_shot(c, 1, 3, 2);
    rk_sim_confirm(c->sim, 5);
    assert_int_equal(rk_sim_confirmed(c->sim), 2);
    correct(c);
    assert_news(c, "+Bang1#1@2 ");
}

static void a_rewind_or_an_older_snapshot_lets_effects_play_again(void **state) {
    couch *c = *state;
    start(c, (rk_sim_desc){0});
    size_t size = 0;
    uint8_t *saved = rk_sim_save(c->sim, &size);
    set_shot(c, 3, 1, true);
    couch_run(c, 5);
    assert_news(c, "+Bang1#1@3 ");
    assert_true(rk_sim_rewind(c->sim, 2, NULL));
    set_shot(c, 3, 1, true);
    couch_run(c, 3);
    rk_sim_confirm(c->sim, 5);
    assert_news(c, "-Bang1#1@3 +Bang1#2@3 =Bang1#2@3 ");

    assert_true(rk_sim_load(c->sim, saved, size, NULL, &c->problems.report));
    set_shot(c, 3, 1, true);
    couch_run(c, 5);
    assert_news(c, "+Bang1#3@3 ");
    free(saved);
}

static void a_snapshot_of_an_unconfirmed_tick_is_a_correction(void **state) {
    couch *c = *state;
    start(c, (rk_sim_desc){0});
    set_shot(c, 1, 0, true);
    set_shot(c, 4, 1, true);
    couch_run(c, 3);
    size_t size = 0;
    uint8_t *saved = rk_sim_save(c->sim, &size);
    couch_run(c, 3);
    assert_news(c, "+Bang0#1@1 +Bang1#2@4 ");
    assert_true(rk_sim_load(c->sim, saved, size, NULL, &c->problems.report));
    set_shot(c, 5, 1, true);
    couch_run(c, 3);
    assert_news(c, "=Bang0#1@1 ");
    free(saved);
}

static void effects_are_bounded_and_a_burst_is_matched_whole(void **state) {
    couch *c = *state;
    enum { CLOCKS = 8192 };
    start(c, (rk_sim_desc){0});
    for (int i = 0; i < CLOCKS; i++) {
        rk_world_spawn(c->world, &RK_VALUE(Clock), 1, NULL);
    }
    couch_run(c, RK_MAX_EFFECTS / CLOCKS + 4);
    assert_notes(c, "");
    ledger books = {0};
    rk_sim_collect_effects(c->sim, book, &books);
    couch_run(c, 1);
    assert_contains(couch_take_notes(c), "too many effects are waiting");
    couch_redo(c, 0);
    rk_sim_confirm(c->sim, UINT64_MAX);
    rk_sim_collect_effects(c->sim, book, &books);
    assert_int_equal(books.counts[RK_EFFECT_CONFIRMED], RK_MAX_EFFECTS);
    assert_int_equal(books.counts[RK_EFFECT_CANCELLED], 0);
    close_books(&books);
}

static void only_an_effect_can_be_emitted(void **state) {
    couch *c = *state;
    start(c, (rk_sim_desc){0});
    rk_world_spawn(c->world, &RK_VALUE(Clock, .is_broken = true), 1, NULL);
    couch_run(c, 1);
    assert_news(c, "Gun is not an effect; declare it with RK_EFFECT ");
}

enum { SHOTS = 40, SHOT_SPACING = 25, LAG = 24, LAST_TICK = (SHOTS + 4) * SHOT_SPACING };

/// One shot as it was predicted and as it truly went. A tick of 0 means that there was none.
typedef struct shot {
    uint64_t predicted, real, corrected_at;
} shot;

static shot plan_shot(uint64_t seed, uint8_t player, uint64_t number, bool only_shifts) {
    const uint64_t bits = rk_hash_combine(rk_hash_combine(seed, player), number);
    const uint64_t slot = (number + 1) * SHOT_SPACING;
    shot planned = {slot + bits % 5, slot + (bits >> 8) % 5, slot + (bits >> 16) % LAG};
    planned.predicted = only_shifts || (bits >> 24) % 4 != 0 ? planned.predicted : 0;
    planned.real = only_shifts || (bits >> 32) % 4 != 0 ? planned.real : 0;
    return planned;
}

static void log_news(couch *c, uint64_t seed, bool only_shifts, bool mispredicts) {
    const uint64_t now = rk_sim_now(c->sim);
    for (uint8_t player = 0; player < (uint8_t)PLAYERS; player++) {
        for (uint64_t number = 0; number < SHOTS; number++) {
            const shot planned = plan_shot(seed, player, number, only_shifts);
            const uint64_t believed = mispredicts ? planned.predicted : planned.real;
            if (now == 0 && believed != 0) {
                set_shot(c, believed, player, true);
            }
            if (mispredicts && now == planned.corrected_at && planned.predicted != 0) {
                set_shot(c, planned.predicted, player, false);
            }
            if (mispredicts && now == planned.corrected_at && planned.real != 0) {
                set_shot(c, planned.real, player, true);
            }
        }
    }
}

static ledger play(couch *c, uint64_t seed, bool only_shifts, bool mispredicts) {
    const rk_history_desc history = {.checkpoint_interval = 1 + (uint32_t)seed % 9};
    start(c, (rk_sim_desc){.history = history, .thread_count = 1 + seed % 2, .always_parallel = true});
    ledger books = {0};
    for (uint64_t now = 0; now < LAST_TICK; now++) {
        log_news(c, seed, only_shifts, mispredicts);
        // Frames come unevenly, and only they roll back.
        if (rk_hash_combine(seed, now) % 3 == 0) {
            correct(c);
            rk_sim_confirm(c->sim, now > LAG ? now - LAG : 0);
            rk_sim_collect_effects(c->sim, book, &books);
        }
        rk_sim_tick(c->sim);
    }
    return books;
}

static void compare_with_the_truth(couch *c, bool only_shifts) {
    for (uint64_t seed = 1; seed <= 25; seed++) {
        ledger truth = play(c, seed, only_shifts, false);
        ledger seen = play(c, seed, only_shifts, true);
        assert_true(truth.counts[RK_EFFECT_CONFIRMED] > SHOTS * PLAYERS);
        assert_int_equal(truth.counts[RK_EFFECT_CANCELLED], 0);
        assert_string_equal(rk_text_string(&seen.confirmed), rk_text_string(&truth.confirmed));
        assert_int_equal(seen.counts[RK_EFFECT_CANCELLED] == 0, only_shifts);
        close_books(&truth);
        close_books(&seen);
    }
}

static void shifts_alone_never_repeat_or_cancel_an_effect(void **state) {
    compare_with_the_truth(*state, true);
}

static void what_is_confirmed_is_what_a_run_without_mispredictions_emits(void **state) {
    compare_with_the_truth(*state, false);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_ON_COUCH(an_effect_is_delivered_once_however_often_its_tick_runs),
        TEST_ON_COUCH(a_shifted_effect_keeps_its_identity_even_beyond_the_present),
        TEST_ON_COUCH(one_that_is_shifted_too_far_or_to_another_emitter_is_another),
        TEST_ON_COUCH(the_nearest_of_several_takes_the_identity),
        TEST_ON_COUCH(an_emitter_whose_id_has_changed_is_still_the_same),
        TEST_ON_COUCH(a_tick_that_awaits_its_correction_is_not_confirmed),
        TEST_ON_COUCH(a_rewind_or_an_older_snapshot_lets_effects_play_again),
        TEST_ON_COUCH(a_snapshot_of_an_unconfirmed_tick_is_a_correction),
        TEST_ON_COUCH(effects_are_bounded_and_a_burst_is_matched_whole),
        TEST_ON_COUCH(only_an_effect_can_be_emitted),
        TEST_ON_COUCH(shifts_alone_never_repeat_or_cancel_an_effect),
        TEST_ON_COUCH(what_is_confirmed_is_what_a_run_without_mispredictions_emits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

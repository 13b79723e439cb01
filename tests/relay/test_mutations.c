#include "mischief.h"
#include "net/relay/wire.h"
#include "support.h"
#include <retick/rng.h>

#define SAY(voice, size, kind, peer) (voice) | IS_RELIABLE, 5 + (size), (kind), (peer), 0, 0, 0
#define MUTTER(voice, size, kind, peer) (voice), 5 + (size), (kind), (peer), 0, 0, 0
// Three messages for a game: two in one piece, the second of which ends in the next, and a datagram.
#define TALK(voice, peer)                                                                                              \
    SAY(voice, 10, RK_FRAME_PIECE, peer), 1, 0, 0, 0, 'a', 2, 0, 0, 0, 'b', SAY(voice, 1, RK_FRAME_PIECE, peer), 'c',  \
        SAY(voice, 1, RK_FRAME_RECEIPT, peer), 1, MUTTER((voice) | IS_PADDED, 1, RK_FRAME_DATAGRAM, peer), 'd'

// clang-format off
static const uint8_t polite_script[] = {
    TALK(ROGUE_HOST, 1),
    TALK(ROGUE_JOINER, 1),
    MUTTER(ROGUE_JOINER | THEN_WAITS, 0, RK_FRAME_HEARTBEAT, 0),
    SAY(ROGUE_STRANGER, 16, RK_FRAME_HELLO, RK_RELAY_VERSION), 0, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 0, 9, 0, 0,
    SAY(RELAY_TO_HOST, 8, RK_FRAME_ROOM, 0), 7, 0, 0, 0, 0, 0, 0, 0,
    SAY(RELAY_TO_HOST, 0, RK_FRAME_JOINED, 1),
    SAY(RELAY_TO_HOST, 0, RK_FRAME_JOINED, 2),
    TALK(RELAY_TO_HOST, 2),
    SAY(RELAY_TO_HOST, 1, RK_FRAME_CLOSE, 1), RK_CLOSE_JOINER_SILENT,
    SAY(RELAY_TO_JOINER, 0, RK_FRAME_JOINED, 1),
    TALK(RELAY_TO_JOINER, 1),
    SAY(RELAY_TO_JOINER, 1, RK_FRAME_CLOSE, 0), RK_CLOSE_HOST_LEFT,
    SAY(ROGUE_HOST, 1, RK_FRAME_CLOSE, 1), RK_CLOSE_LEFT,
    SAY(ROGUE_JOINER, 1, RK_FRAME_CLOSE, 1), RK_CLOSE_LEFT,
};
// clang-format on

static void the_script_that_is_mutated_reaches_every_game(void **state) {
    (void)state;
    assert_int_equal(play_mischief(polite_script, sizeof polite_script), 4 * 3);
}

static void mutate(uint8_t *script, size_t size, rk_rng *rng) {
    const size_t at = rk_rng_bits(rng) % size;
    const size_t from = rk_rng_bits(rng) % size;
    const uint32_t choice = rk_rng_bits(rng);
    if (choice % 4 == 0) {
        script[at] ^= (uint8_t)(1u << choice / 4 % 8);
    } else if (choice % 4 == 1) {
        script[at] = (uint8_t)(choice / 4);
    } else if (choice % 4 == 2) {
        script[at] = script[from];
    } else {
        memmove(script + at, script + from, choice / 4 % (size - (at > from ? at : from)));
    }
}

static void no_mutation_harms_an_honest_pair_or_breaks_the_contract(void **state) {
    (void)state;
    rk_rng rng = {.key = 7};
    size_t disturbed = 0;
    enum { ROUNDS = 3000 };
    for (int round = 0; round < ROUNDS; round++) {
        uint8_t script[sizeof polite_script];
        memcpy(script, polite_script, sizeof script);
        for (int i = 0; i <= round % 4; i++) {
            mutate(script, sizeof script, &rng);
        }
        disturbed += play_mischief(script, sizeof script) != 4 * 3;
    }
    assert_in_range(disturbed, ROUNDS / 2, ROUNDS - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_script_that_is_mutated_reaches_every_game),
        cmocka_unit_test(no_mutation_harms_an_honest_pair_or_breaks_the_contract),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

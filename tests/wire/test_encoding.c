#include "compose.h"
#include "hall.h"
#include "net/bit_stream.h"
#include "net/spans.h"
#include "scripts.h"
#include "support.h"
#include <math.h>

enum { SCRIPT_SIZE = 3000 };

static rk_reader reader_of(const rk_text *bytes, size_t size) {
    return (rk_reader){(const uint8_t *)bytes->items, size};
}

static void numbers_come_back_from_their_bits(void **state) {
    (void)state;
    rk_text bytes = {0};
    rk_bit_writer writer = {&bytes};
    rk_rng rng = rk_rng_for(1, (rk_entity){0});
    for (uint32_t i = 0; i < 2000; i++) {
        const uint32_t bits = rk_rng_bits(&rng);
        rk_put_bits(&writer, bits, i % 33);
        rk_put_small(&writer, bits >> (1 + i % 31), i % 7);
        rk_put_signed(&writer, (int32_t)(bits % 131071) - 65535, i % 7);
    }
    rk_end_bits(&writer);

    rk_reader in = reader_of(&bytes, bytes.count);
    rk_bit_reader reader = {&in};
    rng = rk_rng_for(1, (rk_entity){0});
    for (uint32_t i = 0; i < 2000; i++) {
        const uint32_t bits = rk_rng_bits(&rng);
        assert_int_equal(rk_take_bits(&reader, i % 33), bits & ((UINT64_C(1) << i % 33) - 1));
        assert_int_equal(rk_take_small(&reader, i % 7, UINT32_MAX), bits >> (1 + i % 31));
        assert_int_equal(rk_take_signed(&reader, i % 7), (int32_t)(bits % 131071) - 65535);
    }
    assert_true(in.left == 0 && !in.is_spoilt);
    rk_array_free(&bytes);
}

static void assert_same_turns(const rk_ledger *a, const rk_ledger *b) {
    assert_true(a->first == b->first && a->end == b->end);
    assert_int_equal(a->inputs.count, b->inputs.count);
    for (size_t i = 0; i < a->inputs.count; i++) {
        const rk_input_change x = a->inputs.items[i];
        const rk_input_change y = b->inputs.items[i];
        assert_true(x.tick == y.tick && x.player == y.player && x.action == y.action && x.level == y.level);
    }
    assert_int_equal(a->entries.entries.count, b->entries.entries.count);
    for (size_t i = 0; i < a->entries.entries.count; i++) {
        const rk_log_entry *x = &a->entries.entries.items[i];
        const rk_log_entry *y = &b->entries.entries.items[i];
        assert_true(x->tick == y->tick && x->player == y->player && x->kind == y->kind && x->type == y->type);
        if (x->type != NULL) {
            assert_memory_equal(rk_command_log_value(&a->entries, x).data, rk_command_log_value(&b->entries, y).data,
                                x->type->size);
        }
    }
}

/// Two ledgers, and the bytes between them.
typedef struct trip {
    rk_rules rules;
    rk_ledger sent, received;
    rk_input_log scratch;
    rk_text bytes;
} trip;

static int trip_create(void **state) {
    trip *self = RK_NEW(trip, 1);
    self->rules = hall_rules();
    *state = self;
    return 0;
}

static int trip_destroy(void **state) {
    trip *self = *state;
    rk_array_free(&self->rules.sendable);
    rk_ledger_free(&self->sent);
    rk_ledger_free(&self->received);
    rk_array_free(&self->scratch);
    rk_array_free(&self->bytes);
    free(self);
    return 0;
}

static bool read_span(trip *self, size_t size) {
    rk_reader in = reader_of(&self->bytes, size);
    rk_span_read(&in, &self->rules, UINT64_MAX, &self->received);
    return !in.is_spoilt;
}

static bool carry(trip *self) {
    self->bytes.count = 0;
    rk_span_write(&self->bytes, &self->rules, &self->sent, self->sent.first, self->sent.end, &self->scratch);
    return read_span(self, self->bytes.count);
}

static void turns_come_back_from_a_span_and_not_from_part_of_one(void **state) {
    trip *self = *state;
    size_t turn_bytes = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        uint8_t script[SCRIPT_SIZE];
        make_script(seed, script, sizeof script);
        const uint64_t players = seed % 8 == 0 ? UINT64_MAX : seed * seed;
        compose_turns(&(composer){&(rk_reader){script, sizeof script}, &self->rules, seed << seed % 39, players},
                      &self->sent);
        assert_true(carry(self));
        assert_same_turns(&self->sent, &self->received);
        turn_bytes += rk_ledger_size(&self->sent);

        assert_false(read_span(self, seed % rk_later(self->bytes.count, 1)));
        assert_false(read_span(self, self->bytes.count - 1));
        rk_put_uint(&self->bytes, 0, 1);
        assert_false(read_span(self, self->bytes.count));
    }
    assert_true(turn_bytes > 100000);
}

static void a_level_that_the_action_does_not_have_is_refused(void **state) {
    trip *self = *state;
    self->sent.end = 1;
    rk_input_log_put(&self->sent.inputs, (rk_input_change){0, 0, AXIS, 127});
    assert_true(carry(self));
    rk_input_log_put(&self->sent.inputs, (rk_input_change){0, 0, AXIS, 128});
    assert_false(carry(self));
}

static void a_span_has_a_most_of_changes(void **state) {
    trip *self = *state;
    for (; self->sent.end < RK_MAX_SPAN_CHANGES; self->sent.end++) {
        rk_input_log_put(&self->sent.inputs, (rk_input_change){self->sent.end});
    }
    assert_true(carry(self));
    rk_input_log_put(&self->sent.inputs, (rk_input_change){self->sent.end++});
    assert_false(carry(self));
    assert_true(rk_span_reach(&self->sent, 0) < RK_MAX_SPAN_CHANGES);
}

static void a_turn_has_a_most_of_commands(void **state) {
    trip *self = *state;
    self->sent.end = 1;
    for (uint32_t count = 1; count <= RK_MAX_COMMANDS_PER_TICK + 1; count++) {
        memset(rk_command_log_add(&self->sent.entries, (rk_log_entry){0, 0, RK_ENTRY_COMMAND, RK_TYPE(Bow)}), 0,
               RK_TYPE(Bow)->size);
        assert_int_equal(carry(self), count <= RK_MAX_COMMANDS_PER_TICK);
    }
}

static void join_data_is_no_command_and_needs_a_join(void **state) {
    trip *self = *state;
    for (rk_entry_kind kind = RK_ENTRY_COMMAND; kind <= RK_ENTRY_JOIN_DATA; kind += 2) {
        rk_ledger_restart(&self->sent, 0);
        self->sent.end = 1;
        memset(rk_command_log_add(&self->sent.entries, (rk_log_entry){0, 0, kind, RK_TYPE(Costume)}), 0,
               sizeof(Costume));
        assert_false(carry(self));
    }
}

static void a_command_arrives_with_values_that_its_fields_allow(void **state) {
    trip *self = *state;
    self->sent.end = 1;
    uint8_t *bytes = rk_command_log_add(&self->sent.entries, (rk_log_entry){0, 0, RK_ENTRY_COMMAND, RK_TYPE(Heckle)});
    memset(bytes, 'x', sizeof(Heckle));
    memcpy(bytes + offsetof(Heckle, aim), &(float){NAN}, sizeof(float));
    assert_true(carry(self));

    const Heckle *heckle = (const Heckle *)self->received.entries.bytes.items;
    assert_true(heckle->aim == 0 && heckle->mood == MOOD_CALM && heckle->is_loud);
    assert_non_null(memchr(&heckle->words, '\0', sizeof heckle->words));
}

static bool read_message(const rk_text *bytes, size_t size, rk_net_message *message) {
    rk_reader in = reader_of(bytes, size);
    return rk_net_message_read(&in, message);
}

static bool has_text(rk_message_tag tag) {
    return tag == RK_SAY_HELLO || tag == RK_SAY_CHAT || tag == RK_SAY_ROSTER;
}

// Text is made plain the first time that it is read, and then stays as it is.
static void a_message_comes_back_and_not_from_part_of_itself(void **state) {
    trip *self = *state;
    rk_text again = {0};
    for (uint64_t seed = 0; seed < 1300; seed++) {
        uint8_t script[SCRIPT_SIZE];
        make_script(seed, script, sizeof script);
        const rk_message_tag tag = (rk_message_tag)(RK_SAY_HELLO + seed % RK_SAY_BEAT);
        rk_net_message message =
            compose_head(&(composer){&(rk_reader){script, sizeof script}, &self->rules, seed}, tag);
        rk_net_message_write(&self->bytes, &message);
        if (has_text(tag)) {
            assert_true(read_message(&self->bytes, self->bytes.count, &message));
            rk_net_message_write(&self->bytes, &message);
        }
        assert_true(read_message(&self->bytes, self->bytes.count, &message));
        rk_net_message_write(&again, &message);
        assert_int_equal(again.count, self->bytes.count);
        assert_memory_equal(again.items, self->bytes.items, again.count);

        assert_false(read_message(&self->bytes, seed % self->bytes.count, &message));
        assert_false(read_message(&self->bytes, self->bytes.count - 1, &message));
    }
    rk_array_free(&again);
}

static void a_state_comes_back_from_its_parts_and_from_nothing_else(void **state) {
    (void)state;
    static const size_t sizes[] = {1, 3, 4, 5, 65535, 65536, 65537, 140002};
    rk_packer packer = {0};
    rk_text sent = {0};
    rk_text part = {0};
    rk_text received = {0};
    for (size_t i = 0; i < RK_COUNT(sizes); i++) {
        rk_array_reserve(&sent, sizes[i]);
        make_script(i, (uint8_t *)sent.items, sizes[i]);
        sent.count = sizes[i];
        received.count = 0;
        while (received.count < sent.count) {
            part.count = 0;
            const size_t next = rk_packer_pack(&packer, &sent, received.count, &part);
            assert_false(rk_packer_unpack(&packer, reader_of(&part, part.count - 1), sent.count, &received));
            assert_false(rk_packer_unpack(&packer, reader_of(&part, part.count), next - 1, &received));
            assert_true(rk_packer_unpack(&packer, reader_of(&part, part.count), sent.count, &received));
            assert_int_equal(received.count, next);
        }
        assert_memory_equal(received.items, sent.items, sent.count);
        assert_false(rk_packer_unpack(&packer, reader_of(&part, part.count), sent.count, &received));
    }
    rk_array_free(&sent);
    rk_array_free(&part);
    rk_array_free(&received);
    rk_packer_free(&packer);
}

#define TEST_ON_TRIP(test) cmocka_unit_test_setup_teardown(test, trip_create, trip_destroy)

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_come_back_from_their_bits),
        TEST_ON_TRIP(turns_come_back_from_a_span_and_not_from_part_of_one),
        TEST_ON_TRIP(a_level_that_the_action_does_not_have_is_refused),
        TEST_ON_TRIP(a_span_has_a_most_of_changes),
        TEST_ON_TRIP(a_turn_has_a_most_of_commands),
        TEST_ON_TRIP(join_data_is_no_command_and_needs_a_join),
        TEST_ON_TRIP(a_command_arrives_with_values_that_its_fields_allow),
        TEST_ON_TRIP(a_message_comes_back_and_not_from_part_of_itself),
        cmocka_unit_test(a_state_comes_back_from_its_parts_and_from_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

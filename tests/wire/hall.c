#include "hall.h"

#include "net/peers.h"
#include "sim/players.h"

enum { STEP_MS = 8, HOST = 1 };

rk_rules hall_rules(void) {
    rk_rules rules = {{1, 2, 3, 4}, 512, 3, {{"button"}, {"axis", 127}, {"fine axis", INT16_MAX}}};
    rk_array_push(&rules.sendable, RK_TYPE(Bow));
    rk_array_push(&rules.sendable, RK_TYPE(Costume));
    rk_array_push(&rules.sendable, RK_TYPE(Heckle));
    return rules;
}

static rk_transport_event event_of(uint32_t peer, const rk_text *message, bool is_reliable) {
    return (rk_transport_event){RK_TRANSPORT_MESSAGE, peer, (const uint8_t *)message->items, message->count,
                                is_reliable};
}

void guest_forge(guest *own, const rk_text *message, bool is_reliable) {
    const rk_transport_event event = event_of(own->peer, message, is_reliable);
    rk_authority_hear(&own->hall->authority, &event);
}

void guest_deceive(guest *own, const rk_text *message) {
    const rk_transport_event event = event_of(HOST, message, true);
    rk_client_hear(&own->client, &event);
}

static void send_up(void *user, uint32_t peer, const rk_text *message, bool is_reliable) {
    guest *own = user;
    (void)peer;
    if (!own->is_mute) {
        guest_forge(own, message, is_reliable);
    }
}

static void send_down(void *user, uint32_t peer, const rk_text *message, bool is_reliable) {
    hall *self = user;
    (void)is_reliable;
    for (guest *own = self->guests; own < self->guests + MOST_GUESTS; own++) {
        own->is_closing |= own->peer == peer && message->count == 0;
        if (own->peer == peer && !own->is_closing && !own->is_deaf) {
            guest_deceive(own, message);
        }
    }
}

hall *hall_open(void) {
    hall *self = RK_NEW(hall, 1);
    self->rules = hall_rules();
    self->network = rk_simulated_network_create();
    // The authority only asks it for backlogs.
    rk_network *machine = rk_simulated_network_add_machine(self->network);
    self->link = machine->open(machine, &(rk_transport_desc){.address = "hall", .listens = true}, NULL);
    const rk_authority_desc desc = {
        .seat_count = HALL_SEATS, .most_spectators = 1, .wait_ms = 50, .rejoin_ms = 2000, .last_tick = RK_LAST_TICK};
    rk_authority_init(&self->authority, &desc, &self->rules, self->link, (rk_outlet){send_down, self});
    self->authority.host_is_ready = true;
    for (size_t i = 0; i < MOST_GUESTS; i++) {
        self->guests[i].hall = self;
    }
    hall_run(self, STEP_MS);
    return self;
}

void hall_close(hall *self) {
    for (size_t i = 0; i < MOST_GUESTS; i++) {
        rk_client_free(&self->guests[i].client);
    }
    rk_authority_free(&self->authority);
    self->link->destroy(self->link);
    rk_simulated_network_destroy(self->network);
    rk_array_free(&self->rules.sendable);
    free(self);
}

static void play_host(rk_authority *authority) {
    const uint64_t end = authority->sequencer.ledger.end;
    authority->host_settled = end - end % RK_TICKS_BETWEEN_MARKS;
    uint32_t peer = 0;
    uint64_t wish = 0;
    if (rk_authority_next_wish(authority, &peer, &wish)) {
        rk_shared_state *state = RK_NEW(rk_shared_state, 1);
        rk_text_printf(&state->bytes, "%*s", HALL_STATE_SIZE, "state");
        state->header = (rk_state_header){{authority->scene_serial}, {authority->host_settled}, HALL_STATE_SIZE};
        state->references = 1;
        rk_authority_give_state(authority, peer, state);
        rk_shared_state_release(state);
    }
}

void hall_run(hall *self, uint64_t ms) {
    for (uint64_t passed = 0; passed < ms; passed += STEP_MS) {
        self->now_ns += STEP_MS * RK_MILLISECOND_NS;
        rk_authority_count_time(&self->authority, self->now_ns);
        for (guest *own = self->guests; own < self->guests + MOST_GUESTS; own++) {
            own->client.now_ns = self->now_ns;
            if (own->is_closing) {
                guest_disconnect(own, false);
            } else if (own->peer != 0) {
                rk_client_speak(&own->client);
            }
        }
        play_host(&self->authority);
        rk_authority_speak(&self->authority);
    }
}

void guest_connect(guest *own, uint32_t players, const char *name) {
    hall *self = own->hall;
    guest_disconnect(own, false);
    rk_hello hello = {RK_PROTOCOL_VERSION, RK_SIMULATION_REVISION, self->rules.fingerprint, players};
    // No composed hello has this ticket.
    hello.ticket[1] = (uint8_t)(1 + (own - self->guests));
    memcpy(hello.name, name, (size_t)rk_earlier(strlen(name), sizeof hello.name - 1));
    rk_client_free(&own->client);
    rk_client_init(&own->client, &self->rules, &hello, false, (rk_outlet){send_up, own});
    own->client.now_ns = self->now_ns;
    own->peer = ++self->last_peer;
    rk_authority_hear(&self->authority, &(rk_transport_event){RK_TRANSPORT_CONNECTED, own->peer});
    rk_client_hear(&own->client, &(rk_transport_event){RK_TRANSPORT_CONNECTED, HOST});
}

void guest_disconnect(guest *own, bool vanishes) {
    const rk_error problem = {0};
    rk_authority_hear(&own->hall->authority,
                      &(rk_transport_event){RK_TRANSPORT_CLOSED, own->peer, .problem = vanishes ? &problem : NULL});
    own->peer = 0;
    own->is_closing = false;
}

void guest_press(guest *own, int16_t level) {
    rk_client *client = &own->client;
    if (!client->is_welcome || client->welcome.seats == 0) {
        return;
    }
    rk_ledger turns = {.first = rk_later(client->outbox.end, client->confirmed.end)};
    rk_ledger placed = {0};
    rk_input_log_put(&turns.inputs,
                     (rk_input_change){turns.first, (uint8_t)rk_lowest_player(client->welcome.seats), BUTTON, level});
    rk_client_take_turns(client, &turns, &placed);
    rk_ledger_free(&turns);
    rk_ledger_free(&placed);
}

const rk_peer *guest_peer(const guest *own) {
    return rk_peers_find(&own->hall->authority, own->peer);
}

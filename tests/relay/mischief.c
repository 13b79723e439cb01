#include "mischief.h"

#include "base/bytes.h"
#include "base/check.h"
#include "net/relay/relay.h"
#include "net/relay/relayed.h"
#include "net/relay/wire.h"
#include <stdio.h>

enum { MOST_PEERS = 3, PADDING = 1195, MOST_MESSAGES = 200, ADDRESS_SIZE = 32 };
enum { HONEST_HOST, HONEST_JOINER, GUEST_OF_ROGUE, DECEIVED_HOST, DECEIVED_JOINER, GAME_COUNT };
#define STEP_NS UINT64_C(10000000)

// Uses a relayed transport as a game would. A host sends back whatever it gets.
typedef struct game {
    rk_transport *transport;
    bool is_host, has_ended;
    char address[ADDRESS_SIZE];
    uint32_t peers[MOST_PEERS], peer_count, last_peer;
    size_t messages;
} game;

typedef struct stage {
    rk_simulated_network *simulated;
    rk_network *network;
    uint64_t now_ns;
    rk_relay *relay;
    game games[GAME_COUNT];
    rk_transport *voices[VOICE_COUNT];
    uint64_t rogue_code;
} stage;

static uint32_t *find_peer(game *self, uint32_t peer) {
    for (uint32_t i = 0; i < self->peer_count; i++) {
        if (self->peers[i] == peer) {
            return &self->peers[i];
        }
    }
    return NULL;
}

static void hear(game *self, const rk_transport_event *event) {
    RK_ASSERT(!self->has_ended);
    uint32_t *known = find_peer(self, event->peer);
    if (event->news == RK_TRANSPORT_LISTENING) {
        RK_ASSERT(self->is_host && self->address[0] == '\0');
        (void)snprintf(self->address, sizeof self->address, "%s", event->text);
        RK_ASSERT(rk_join_code_parse(self->address, RK_JOIN_CODE_LENGTH) != 0);
    } else if (event->news == RK_TRANSPORT_CONNECTED) {
        RK_ASSERT(event->peer > self->last_peer && self->peer_count < MOST_PEERS);
        RK_ASSERT(self->is_host ? self->address[0] != '\0' : event->peer == 1);
        self->last_peer = self->peers[self->peer_count++] = event->peer;
        self->transport->send(self->transport, event->peer, (const uint8_t *)"hello", 5, true);
    } else if (event->news == RK_TRANSPORT_MESSAGE) {
        RK_ASSERT(known != NULL && event->size <= (event->is_reliable ? RK_MAX_MESSAGE_SIZE : RK_MAX_DATAGRAM_SIZE));
        self->messages++;
        if (self->is_host) {
            self->transport->send(self->transport, event->peer, event->bytes, event->size, event->is_reliable);
        }
    } else if (known != NULL && self->is_host) {
        *known = self->peers[--self->peer_count];
    } else {
        RK_ASSERT(self->is_host ? event->peer == 0 && event->problem != NULL : event->peer == 1);
        self->has_ended = true;
    }
}

static void run(stage *self, int steps) {
    for (int step = 0; step < steps; step++) {
        self->now_ns += STEP_NS;
        rk_simulated_network_set_time(self->simulated, self->now_ns);
        RK_ASSERT(rk_relay_update(self->relay, self->now_ns, NULL));
        rk_transport_event event;
        for (game *player = self->games; player < self->games + GAME_COUNT; player++) {
            while (player->transport != NULL && player->transport->poll(player->transport, self->now_ns, &event)) {
                hear(player, &event);
            }
        }
        for (size_t i = 0; i < VOICE_COUNT; i++) {
            while (self->voices[i]->poll(self->voices[i], self->now_ns, &event)) {
                rk_frame frame;
                if (event.news == RK_TRANSPORT_MESSAGE) {
                    RK_ASSERT(rk_frame_read(&event, &frame));
                    self->rogue_code = frame.kind == RK_FRAME_ROOM ? frame.code : self->rogue_code;
                }
            }
        }
    }
}

static void open_game(stage *self, size_t which, const char *address) {
    const rk_transport_desc desc = {address, .listens = address[0] == '@', .most_peers = MOST_PEERS,
                                    .timeout_ms = 5000};
    self->games[which] = (game){.transport = rk_relayed_open(self->network, &desc, NULL), .is_host = desc.listens};
    RK_ASSERT(self->games[which].transport != NULL);
}

static void say_hello(stage *self, mischief_voice voice, uint64_t code) {
    rk_frame_send(self->voices[voice], 1,
                  &(rk_frame){RK_FRAME_HELLO, RK_RELAY_VERSION, .code = code, .most_joiners = 9, .timeout_ms = 5000});
}

static void set_up(stage *self) {
    self->simulated = rk_simulated_network_create();
    self->network = rk_simulated_network_add_machine(self->simulated);
    self->relay = rk_relay_open(self->network, &(rk_relay_desc){"relay", .most_peers = 8}, NULL);
    const char *const addresses[VOICE_COUNT] = {"relay", "relay", "relay", "for a host", "for a joiner"};
    for (size_t i = 0; i < VOICE_COUNT; i++) {
        const rk_transport_desc desc = {addresses[i], .listens = i >= RELAY_TO_HOST, .most_peers = 1};
        self->voices[i] = self->network->open(self->network, &desc, NULL);
    }
    open_game(self, HONEST_HOST, "@relay");
    open_game(self, DECEIVED_HOST, "@for a host");
    open_game(self, DECEIVED_JOINER, "BCDFGHJK@for a joiner");
    run(self, 4);
    say_hello(self, ROGUE_HOST, 0);
    say_hello(self, ROGUE_JOINER, rk_join_code_parse(self->games[HONEST_HOST].address, RK_JOIN_CODE_LENGTH));
    run(self, 4);
    char address[] = "--------@relay";
    rk_join_code_format(self->rogue_code, address);
    address[RK_JOIN_CODE_LENGTH] = '@';
    open_game(self, GUEST_OF_ROGUE, address);
    open_game(self, HONEST_JOINER, self->games[HONEST_HOST].address);
    run(self, 8);
    RK_ASSERT(rk_relay_get_status(self->relay).peers == 5);
}

static void play_message(stage *self, rk_reader *script) {
    const unsigned flags = (unsigned)rk_take_uint(script, 1);
    const size_t wanted = rk_take_uint(script, 1);
    const size_t size = wanted < script->left ? wanted : script->left;
    uint8_t message[UINT8_MAX + PADDING] = {0};
    if (size > 0) {
        memcpy(message, rk_take_bytes(script, size), size);
    }
    rk_transport *voice = self->voices[(flags & VOICE_MASK) % VOICE_COUNT];
    voice->send(voice, 1, message, size + (flags & IS_PADDED ? PADDING : 0), flags & IS_RELIABLE);
    if (flags & THEN_CLOSES) {
        voice->close(voice, 1);
    }
    run(self, flags & THEN_WAITS ? 30 : 2);
}

static void tear_down(stage *self) {
    for (size_t i = 0; i < GAME_COUNT; i++) {
        self->games[i].transport->destroy(self->games[i].transport);
    }
    for (size_t i = 0; i < VOICE_COUNT; i++) {
        self->voices[i]->destroy(self->voices[i]);
    }
    rk_relay_close(self->relay);
    rk_simulated_network_destroy(self->simulated);
}

static size_t count_messages(const stage *self) {
    size_t count = 0;
    for (size_t i = 0; i < GAME_COUNT; i++) {
        count += self->games[i].messages;
    }
    return count;
}

size_t play_mischief(const uint8_t *script, size_t size) {
    stage self = {0};
    set_up(&self);
    const size_t before = count_messages(&self);
    game *joiner = &self.games[HONEST_JOINER];
    const size_t echoes = joiner->messages;
    rk_reader reader = {.at = script, .left = size};
    for (int i = 0; i < MOST_MESSAGES && reader.left > 0; i++) {
        play_message(&self, &reader);
    }
    const size_t got_through = count_messages(&self) - before;

    joiner->transport->send(joiner->transport, 1, (const uint8_t *)"anyone?", 7, true);
    run(&self, 4);
    RK_ASSERT(joiner->messages == echoes + 1 && !joiner->has_ended);
    tear_down(&self);
    return got_through;
}

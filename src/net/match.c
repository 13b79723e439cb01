#include "net/match.h"

#include "base/os/clock.h"
#include "base/unicode.h"
#include "net/codes.h"
#include "sim/players.h"
#include <stdio.h>

#define HOST 1
#define STEP_NS RK_MILLISECOND_NS
#define GOODBYE_NS (500 * RK_MILLISECOND_NS)
/// So that a flood cannot keep a step from speaking.
#define MOST_NEWS_IN_A_STEP 4096

static void queue(rk_match *match, uint32_t peer, const rk_text *message, bool is_reliable) {
    rk_put_uint(&match->outgoing, peer, 4);
    rk_put_uint(&match->outgoing, is_reliable, 1);
    rk_put_uint(&match->outgoing, message->count, 4);
    rk_text_append_bytes(&match->outgoing, message->items, message->count);
}

static rk_transport_event event_of(uint32_t peer, const rk_text *message) {
    return (rk_transport_event){RK_TRANSPORT_MESSAGE, peer, (const uint8_t *)message->items, message->count, true};
}

static void send_from_client(void *user, uint32_t peer, const rk_text *message, bool is_reliable) {
    rk_match *match = user;
    if (match->is_host) {
        const rk_transport_event event = event_of(RK_OWN_PEER, message);
        rk_authority_hear(&match->authority, &event);
    } else {
        queue(match, peer, message, is_reliable);
    }
}

static void send_from_authority(void *user, uint32_t peer, const rk_text *message, bool is_reliable) {
    rk_match *match = user;
    if (peer == RK_OWN_PEER) {
        const rk_transport_event event = event_of(HOST, message);
        rk_client_hear(&match->client, &event);
    } else {
        queue(match, peer, message, is_reliable);
    }
}

static void hear(rk_match *match, const rk_transport_event *event) {
    if (event->news == RK_TRANSPORT_LISTENING) {
        rk_copy_plain_text(match->address, sizeof match->address, event->text, strlen(event->text));
        rk_link_host_key(match->link, match->host_key);
        memcpy(match->listing.address, match->address, sizeof match->address);
    } else if (match->is_host && event->peer != 0) {
        rk_authority_hear(&match->authority, event);
    } else {
        if (event->news == RK_TRANSPORT_CONNECTED) {
            rk_link_host_key(match->link, match->host_key);
            rk_link_ticket(match->link, rk_text_string(&match->identity), match->client.hello.ticket);
        }
        match->is_closed |= event->news == RK_TRANSPORT_CLOSED;
        rk_client_hear(&match->client, event);
    }
}

static void count_time(rk_match *match, uint64_t now_ns) {
    match->client.now_ns = now_ns;
    if (match->is_host) {
        rk_authority_count_time(&match->authority, now_ns);
    }
}

static void send_what_waits(rk_match *match) {
    rk_reader in = {(const uint8_t *)match->sending.items, match->sending.count};
    while (in.left > 0) {
        const uint32_t peer = (uint32_t)rk_take_uint(&in, 4);
        const bool is_reliable = rk_take_uint(&in, 1) != 0;
        const size_t size = rk_take_uint(&in, 4);
        const uint8_t *bytes = rk_take_bytes(&in, size);
        if (size == 0) {
            match->link->close(match->link, peer);
        } else {
            match->link->send(match->link, peer, bytes, size, is_reliable);
        }
    }
    match->sending.count = 0;
}

// The lock is never held while the link works, so the game waits for no system call or cipher.
void rk_match_step(rk_match *match, uint64_t now_ns) {
    rk_transport *link = match->link;
    rk_transport_event event;
    for (uint32_t i = 0; i < MOST_NEWS_IN_A_STEP && link->poll(link, now_ns, &event); i++) {
        rk_mutex_lock(match->lock);
        count_time(match, now_ns);
        hear(match, &event);
        rk_mutex_unlock(match->lock);
    }
    rk_mutex_lock(match->lock);
    count_time(match, now_ns);
    rk_client_speak(&match->client);
    if (match->is_host) {
        rk_authority_speak(&match->authority);
        match->listing.players = match->listing.seats - rk_seats_count_free(&match->authority.seats);
    }
    match->traffic = link->traffic(link);
    const rk_text waiting = match->outgoing;
    match->outgoing = match->sending;
    match->sending = waiting;
    rk_mutex_unlock(match->lock);

    send_what_waits(match);
    if (match->beacon != NULL && match->listing.address[0] != '\0') {
        rk_lan_beacon_answer(match->beacon, &match->listing, now_ns);
    }
    if (match->is_simulated) {
        link->wait(link, 0);
    }
}

static void serve(void *argument) {
    rk_match *match = argument;
    rk_thread_raise_priority();
    while (!atomic_load(&match->must_stop)) {
        rk_match_step(match, rk_clock_ns());
        match->link->wait(match->link, STEP_NS);
    }
}

static void start_hosting(rk_match *match, const rk_match_desc *desc, uint64_t now_ns) {
    rk_authority_init(&match->authority, &desc->authority, &match->rules, match->link,
                      (rk_outlet){send_from_authority, match});
    count_time(match, now_ns);
    rk_authority_hear(&match->authority, &(rk_transport_event){RK_TRANSPORT_CONNECTED, RK_OWN_PEER});
    rk_client_hear(&match->client, &(rk_transport_event){RK_TRANSPORT_CONNECTED, HOST});
    if (desc->lan_address != NULL) {
        // Those who know the address can join all the same, so a failure is let pass.
        match->beacon = rk_lan_beacon_open(&(rk_lan_desc){desc->lan_address, match->rules.fingerprint.name}, NULL);
        memcpy(match->listing.name, match->client.hello.name, sizeof match->listing.name);
        match->listing.seats = desc->authority.seat_count;
        match->listing.has_password = desc->link.password != NULL && desc->link.password[0] != '\0';
    }
}

static void destroy(rk_match *match) {
    if (match->link != NULL) {
        match->link->destroy(match->link);
    }
    rk_lan_beacon_close(match->beacon);
    rk_client_free(&match->client);
    rk_authority_free(&match->authority);
    rk_array_free(&match->rules.sendable);
    rk_array_free(&match->outgoing);
    rk_array_free(&match->sending);
    rk_array_free(&match->identity);
    rk_mutex_destroy(match->lock);
    free(match);
}

rk_match *rk_match_open(const rk_match_desc *desc, rk_rules rules, uint64_t now_ns, rk_error *err) {
    rk_match *match = RK_NEW(rk_match, 1);
    match->rules = rules;
    match->is_host = desc->link.listens;
    match->is_simulated = desc->network->is_simulated;
    match->lock = rk_mutex_create();
    rk_text_append(&match->identity, desc->identity);
    rk_hello hello = {RK_PROTOCOL_VERSION, RK_SIMULATION_REVISION, rules.fingerprint, desc->players};
    rk_copy_plain_text(hello.name, sizeof hello.name, desc->name, strlen(desc->name));
    rk_client_init(&match->client, &match->rules, &hello, match->is_host, (rk_outlet){send_from_client, match});
    match->link = rk_link_open(desc->network, &desc->link, err);
    if (match->link == NULL) {
        destroy(match);
        return NULL;
    }
    if (match->is_host) {
        start_hosting(match, desc, now_ns);
    } else {
        rk_copy_plain_text(match->address, sizeof match->address, desc->link.address, strlen(desc->link.address));
    }
    match->thread = match->is_simulated ? NULL : rk_thread_start("retick-net", serve, match);
    if (match->thread == NULL && !match->is_simulated) {
        rk_fail(err, RK_CODE_CANNOT_GO_ONLINE, (rk_place){0},
                "the system will not start a thread for the network; raise the limit on processes");
        destroy(match);
        return NULL;
    }
    return match;
}

static bool has_company(const rk_match *match) {
    return !match->is_closed &&
           (match->is_host ? rk_authority_has_guests(&match->authority) : match->client.is_welcome);
}

void rk_match_close(rk_match *match, uint64_t now_ns) {
    if (match == NULL) {
        return;
    }
    if (match->thread != NULL) {
        atomic_store(&match->must_stop, true);
        rk_thread_join(match->thread);
    }
    if (!match->is_host) {
        match->link->close(match->link, HOST);
    } else if (!match->authority.is_ending) {
        rk_authority_end(&match->authority, (rk_farewell){RK_FAREWELL_HOST_LEFT});
    }
    if (match->is_simulated) {
        rk_match_step(match, now_ns);
    }
    const uint64_t deadline = rk_clock_ns() + GOODBYE_NS;
    while (!match->is_simulated && has_company(match) && rk_clock_ns() < deadline) {
        rk_match_step(match, rk_clock_ns());
        match->link->wait(match->link, STEP_NS);
    }
    destroy(match);
}

#include "net/link/lan.h"

#include "base/bytes.h"
#include "base/hash.h"
#include "base/os/random.h"
#include "base/os/udp.h"
#include "base/unicode.h"
#include "net/link/allowance.h"
#include "net/relay/codes.h"

// A question and an answer are the same size, so that nobody gains by asking in another's name. Both start with a mark
// (4 bytes), the game (8) and the search's token (8). A question is then padded. An answer goes on with the beacon's id
// (8), the game's port (2), players (2), seats (2), whether it has a password (1) and its name, padded (32).
enum { PACKET_SIZE = 67, NAME_SIZE = 32, MOST_READS = 256, MOST_GAMES = 64, MOST_NETWORKS = 16, ASKER_GROUPS = 32 };
#define QUESTION_MARK 0x3f4c4b52u // "RKL?"
#define ANSWER_MARK 0x214c4b52u   // "RKL!"

#define ASKING_INTERVAL_NS (RK_SECOND_NS / 2)
#define FORGETTING_NS (3 * RK_SECOND_NS)
#define EVERY_NETWORK 0xffffffffu
#define LOOPBACK_BROADCAST 0x7fffffffu

// For each group of askers, so that one who floods a beacon hides it from few others.
static const rk_rate answer_rate = {.per_second = 32, .burst = 32};

static bool read_address(const char *text, rk_udp_address *address, rk_error *err) {
    if (!rk_udp_parse_address(text, address) || address->port == 0) {
        return rk_fail(err, RK_CODE_LAN_ADDRESS, (rk_place){0},
                       "\"%s\" is no address to list games at; write a broadcast address in numbers and a port, such "
                       "as 192.168.1.255:7776",
                       text);
    }
    // Only a broadcast reaches all the beacons that share a port.
    if (address->host >> 24 == LOOPBACK_BROADCAST >> 24) {
        address->host = LOOPBACK_BROADCAST;
    }
    return true;
}

static bool open_socket(rk_udp *udp, rk_udp_address at, rk_error *err) {
    const char *reason = rk_udp_open(udp, at, at.port != 0);
    if (reason != NULL) {
        return rk_fail(err, RK_CODE_LAN_PORT, (rk_place){0},
                       "UDP port %u cannot be opened to list games on the local network (%s); close the program that "
                       "has it, or join by address",
                       at.port, reason);
    }
    return true;
}

static void start_packet(rk_text *packet, uint32_t mark, uint64_t game, uint64_t token) {
    packet->count = 0;
    rk_put_uint(packet, mark, 4);
    rk_put_uint(packet, game, 8);
    rk_put_uint(packet, token, 8);
}

static void send_packet(const rk_udp *udp, rk_udp_address to, rk_text *packet) {
    while (packet->count < PACKET_SIZE) {
        rk_put_uint(packet, 0, 1);
    }
    rk_udp_send(udp, to, packet->items, packet->count);
}

static bool read_start(rk_reader *reader, uint32_t mark, uint64_t game, uint64_t *token) {
    rk_reader_expect(reader, reader->left == PACKET_SIZE);
    rk_reader_expect(reader, rk_take_uint(reader, 4) == mark);
    rk_reader_expect(reader, rk_take_uint(reader, 8) == game);
    *token = rk_take_uint(reader, 8);
    return !reader->is_spoilt;
}

struct rk_lan_beacon {
    rk_udp udp;
    uint64_t game;
    uint64_t id; // Tells a search that answers over two networks are of one host.
    rk_allowance answers[ASKER_GROUPS];
    rk_text packet;
};

rk_lan_beacon *rk_lan_beacon_open(const rk_lan_desc *desc, rk_error *err) {
    rk_udp_address at;
    if (!read_address(desc->address, &at, err)) {
        return NULL;
    }
    at.host = at.host == LOOPBACK_BROADCAST ? LOOPBACK_BROADCAST : RK_UDP_ANY_HOST;
    rk_udp udp;
    if (!open_socket(&udp, at, err)) {
        return NULL;
    }
    rk_lan_beacon *beacon = RK_NEW(rk_lan_beacon, 1);
    *beacon = (rk_lan_beacon){.udp = udp, .game = desc->game, .id = rk_random_bits()};
    return beacon;
}

static uint16_t port_of(const char *address) {
    const char *colon = strrchr(address, ':');
    uint64_t port;
    return colon != NULL && rk_parse_uint(colon + 1, &port) && port <= UINT16_MAX ? (uint16_t)port : 0;
}

static void answer(rk_lan_beacon *beacon, const rk_lan_game *own, rk_udp_address asker, uint64_t token) {
    rk_text *packet = &beacon->packet;
    start_packet(packet, ANSWER_MARK, beacon->game, token);
    rk_put_uint(packet, beacon->id, 8);
    rk_put_uint(packet, port_of(own->address), 2);
    rk_put_uint(packet, own->players, 2);
    rk_put_uint(packet, own->seats, 2);
    rk_put_uint(packet, own->has_password, 1);
    const char *end = memchr(own->name, '\0', NAME_SIZE);
    rk_text_append_bytes(packet, own->name, end != NULL ? (size_t)(end - own->name) : NAME_SIZE);
    send_packet(&beacon->udp, asker, packet);
}

void rk_lan_beacon_answer(rk_lan_beacon *beacon, const rk_lan_game *own, uint64_t now_ns) {
    uint8_t bytes[PACKET_SIZE + 1];
    size_t size;
    rk_udp_address from;
    for (int i = 0; i < MOST_READS && rk_udp_receive(&beacon->udp, bytes, sizeof bytes, &size, &from); i++) {
        rk_reader reader = {.at = bytes, .left = size};
        rk_allowance *answers = &beacon->answers[rk_hash_combine(beacon->id, from.host) % ASKER_GROUPS];
        uint64_t token;
        if (read_start(&reader, QUESTION_MARK, beacon->game, &token) &&
            rk_allowance_take(answers, answer_rate, 1, now_ns)) {
            answer(beacon, own, from, token);
        }
    }
}

void rk_lan_beacon_close(rk_lan_beacon *beacon) {
    if (beacon != NULL) {
        rk_udp_close(&beacon->udp);
        rk_array_free(&beacon->packet);
        free(beacon);
    }
}

typedef struct heard_game {
    rk_lan_game game;
    uint64_t beacon, heard_ns;
} heard_game;

struct rk_lan_search {
    rk_udp udp;
    rk_udp_address asks_at;
    uint64_t game;
    uint64_t token; // Keeps out the answers of those who have not seen the question.
    uint64_t next_question_ns;
    rk_text packet;
    size_t count;
    heard_game heard[MOST_GAMES];
    rk_lan_game listed[MOST_GAMES];
};

rk_lan_search *rk_lan_search_open(const rk_lan_desc *desc, rk_error *err) {
    rk_udp_address asks_at;
    if (!read_address(desc->address, &asks_at, err)) {
        return NULL;
    }
    const rk_udp_address own = {.host = asks_at.host == LOOPBACK_BROADCAST ? RK_UDP_LOOPBACK : RK_UDP_ANY_HOST};
    rk_udp udp;
    if (!open_socket(&udp, own, err)) {
        return NULL;
    }
    rk_lan_search *search = RK_NEW(rk_lan_search, 1);
    search->udp = udp;
    search->asks_at = asks_at;
    search->game = desc->game;
    search->token = rk_random_bits();
    return search;
}

static void ask(rk_lan_search *search) {
    uint32_t hosts[MOST_NETWORKS] = {search->asks_at.host};
    size_t count = 1;
    if (search->asks_at.host == EVERY_NETWORK) {
        // The system would send to that address on the default route alone, and nowhere if there is none.
        count = rk_udp_list_broadcast_hosts(hosts, MOST_NETWORKS);
    }
    if (count == 0) {
        hosts[count++] = LOOPBACK_BROADCAST;
    }
    start_packet(&search->packet, QUESTION_MARK, search->game, search->token);
    for (size_t i = 0; i < count; i++) {
        send_packet(&search->udp, (rk_udp_address){hosts[i], search->asks_at.port}, &search->packet);
    }
}

static bool read_answer(const rk_lan_search *search, rk_reader *reader, uint32_t host, heard_game *heard) {
    uint64_t token;
    if (!read_start(reader, ANSWER_MARK, search->game, &token) || token != search->token) {
        return false;
    }
    heard->beacon = rk_take_uint(reader, 8);
    const rk_udp_address address = {host, (uint16_t)rk_take_uint(reader, 2)};
    rk_udp_format_address(address, heard->game.address);
    heard->game.players = (uint32_t)rk_take_uint(reader, 2);
    heard->game.seats = (uint32_t)rk_take_uint(reader, 2);
    heard->game.has_password = rk_take_uint(reader, 1) != 0;
    const char *name = (const char *)rk_take_bytes(reader, NAME_SIZE);
    rk_copy_plain_text(heard->game.name, sizeof heard->game.name, name, NAME_SIZE);
    return address.port != 0;
}

static void remember(rk_lan_search *search, const heard_game *heard) {
    for (size_t i = 0; i < search->count; i++) {
        heard_game *known = &search->heard[i];
        if (strcmp(known->game.address, heard->game.address) == 0) {
            *known = *heard;
            return;
        }
    }
    for (size_t i = 0; i < search->count; i++) {
        if (search->heard[i].beacon == heard->beacon) {
            return;
        }
    }
    if (search->count < MOST_GAMES) {
        search->heard[search->count++] = *heard;
    }
}

static void forget_the_silent(rk_lan_search *search, uint64_t now_ns) {
    size_t kept = 0;
    for (size_t i = 0; i < search->count; i++) {
        if (now_ns < search->heard[i].heard_ns + FORGETTING_NS) {
            search->heard[kept++] = search->heard[i];
        }
    }
    search->count = kept;
}

static int compare_games(const void *first, const void *second) {
    const rk_lan_game *a = first;
    const rk_lan_game *b = second;
    const int by_name = strcmp(a->name, b->name);
    return by_name != 0 ? by_name : strcmp(a->address, b->address);
}

const rk_lan_game *rk_lan_search_update(rk_lan_search *search, uint64_t now_ns, size_t *count) {
    forget_the_silent(search, now_ns);
    uint8_t bytes[PACKET_SIZE + 1];
    size_t size;
    rk_udp_address from;
    for (int i = 0; i < MOST_READS && rk_udp_receive(&search->udp, bytes, sizeof bytes, &size, &from); i++) {
        rk_reader reader = {.at = bytes, .left = size};
        heard_game heard = {.heard_ns = now_ns};
        if (read_answer(search, &reader, from.host, &heard)) {
            remember(search, &heard);
        }
    }
    if (now_ns >= search->next_question_ns) {
        search->next_question_ns = now_ns + ASKING_INTERVAL_NS;
        ask(search);
    }
    for (size_t i = 0; i < search->count; i++) {
        search->listed[i] = search->heard[i].game;
    }
    qsort(search->listed, search->count, sizeof *search->listed, compare_games);
    *count = search->count;
    return search->listed;
}

void rk_lan_search_close(rk_lan_search *search) {
    if (search != NULL) {
        rk_udp_close(&search->udp);
        rk_array_free(&search->packet);
        free(search);
    }
}

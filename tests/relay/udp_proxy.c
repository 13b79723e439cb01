// A bad network for tests with real processes, on loopback alone.
//
//   udp_proxy --target PORT [--listen PORT] [--delay MS] [--jitter MS] [--loss CHANCE] [--duplication CHANCE] [--seed
//   N]
//
// Each way, a datagram takes the delay and up to the jitter more, so it may overtake another. Chances are from 0 to 1.
// The first line of output is the port that it listens on. An interrupt or SIGTERM ends it, with a line of counts.
#include "base/hash.h"
#include "base/os/clock.h"
#include "base/os/udp.h"
#include "base/text.h"
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/signalfd.h>

enum { MOST_CLIENTS = 256, MOST_UNDER_WAY = 65536, MOST_SIZE = 2048, MOST_READS = 64 };

typedef struct options {
    double listen, target, delay, jitter, loss, duplication, seed;
} options;

typedef struct client {
    rk_udp_address address;
    rk_udp udp; // So that the target can tell clients apart.
    uint64_t draws_up, draws_down;
} client;

typedef struct datagram {
    uint64_t due_ns;
    const rk_udp *from;
    rk_udp_address to;
    rk_text bytes;
} datagram;

typedef struct proxy {
    options options;
    rk_udp udp;
    size_t client_count;
    client clients[MOST_CLIENTS];
    RK_ARRAY(datagram) under_way; // The first due comes first.
    size_t received, lost, doubled;
} proxy;

static bool read_options(char **arguments, options *given) {
    const struct {
        const char *name;
        double *value, most;
    } flags[] = {
        {"--listen", &given->listen, UINT16_MAX},
        {"--target", &given->target, UINT16_MAX},
        {"--delay", &given->delay, 60000},
        {"--jitter", &given->jitter, 60000},
        {"--loss", &given->loss, 1},
        {"--duplication", &given->duplication, 1},
        {"--seed", &given->seed, UINT32_MAX},
    };
    for (; *arguments != NULL; arguments += 2) {
        size_t i = 0;
        while (i < RK_COUNT(flags) && strcmp(flags[i].name, *arguments) != 0) {
            i++;
        }
        if (i == RK_COUNT(flags) || arguments[1] == NULL || !rk_parse_double(arguments[1], flags[i].value) ||
            *flags[i].value < 0 || *flags[i].value > flags[i].most) {
            return false;
        }
    }
    return given->target >= 1;
}

// From 0 up to 1. Each way of each client has draws of its own, so that timing between them changes nothing.
static double draw(uint64_t *draws) {
    *draws = rk_hash_combine(*draws, 1);
    return (double)(*draws >> 11) * 0x1p-53;
}

static void carry(proxy *self, uint64_t *draws, datagram route, const uint8_t *bytes, size_t size) {
    self->received++;
    if (draw(draws) < self->options.loss || self->under_way.count >= MOST_UNDER_WAY) {
        self->lost++;
        return;
    }
    const bool is_doubled = draw(draws) < self->options.duplication;
    self->doubled += is_doubled;
    for (int i = 0; i <= is_doubled; i++) {
        datagram copy = route;
        copy.due_ns = rk_clock_ns() + (uint64_t)((self->options.delay + draw(draws) * self->options.jitter) * 1e6);
        rk_text_append_bytes(&copy.bytes, bytes, size);
        size_t at = self->under_way.count;
        while (at > 0 && self->under_way.items[at - 1].due_ns > copy.due_ns) {
            at--;
        }
        rk_array_insert(&self->under_way, at, copy);
    }
}

static client *find_client(proxy *self, rk_udp_address address) {
    for (size_t i = 0; i < self->client_count; i++) {
        if (self->clients[i].address.host == address.host && self->clients[i].address.port == address.port) {
            return &self->clients[i];
        }
    }
    client *added = &self->clients[self->client_count];
    if (self->client_count == MOST_CLIENTS ||
        rk_udp_open(&added->udp, (rk_udp_address){RK_UDP_LOOPBACK, 0}, false) != NULL) {
        return NULL;
    }
    added->address = address;
    added->draws_up = rk_hash_combine((uint64_t)self->options.seed, 2 * self->client_count);
    added->draws_down = rk_hash_combine((uint64_t)self->options.seed, 2 * self->client_count + 1);
    self->client_count++;
    return added;
}

static void receive(proxy *self) {
    const rk_udp_address target = {RK_UDP_LOOPBACK, (uint16_t)self->options.target};
    uint8_t bytes[MOST_SIZE];
    size_t size;
    rk_udp_address from;
    for (int i = 0; i < MOST_READS && rk_udp_receive(&self->udp, bytes, sizeof bytes, &size, &from); i++) {
        client *sender = find_client(self, from);
        if (sender != NULL) {
            carry(self, &sender->draws_up, (datagram){.from = &sender->udp, .to = target}, bytes, size);
        }
    }
    for (client *receiver = self->clients; receiver < self->clients + self->client_count; receiver++) {
        for (int i = 0; i < MOST_READS && rk_udp_receive(&receiver->udp, bytes, sizeof bytes, &size, &from); i++) {
            carry(self, &receiver->draws_down, (datagram){.from = &self->udp, .to = receiver->address}, bytes, size);
        }
    }
}

// Returns how long it is until the next is due, or a second.
static uint64_t send_what_is_due(proxy *self) {
    const uint64_t now_ns = rk_clock_ns();
    size_t sent = 0;
    for (; sent < self->under_way.count && self->under_way.items[sent].due_ns <= now_ns; sent++) {
        datagram *due = &self->under_way.items[sent];
        rk_udp_send(due->from, due->to, due->bytes.items, due->bytes.count);
        rk_array_free(&due->bytes);
    }
    rk_array_remove(&self->under_way, 0, sent);
    return self->under_way.count > 0 ? self->under_way.items[0].due_ns - now_ns : 1000000000;
}

// Returns false once a signal has come.
static bool wait_for_work(const proxy *self, int signals, uint64_t most_ns) {
    struct pollfd sources[MOST_CLIENTS + 2] = {{.fd = signals, .events = POLLIN},
                                               {.fd = (int)self->udp.descriptor, .events = POLLIN}};
    for (size_t i = 0; i < self->client_count; i++) {
        sources[i + 2] = (struct pollfd){.fd = (int)self->clients[i].udp.descriptor, .events = POLLIN};
    }
    const struct timespec most = {(time_t)(most_ns / 1000000000), (long)(most_ns % 1000000000)};
    (void)ppoll(sources, self->client_count + 2, &most, NULL);
    return sources[0].revents == 0;
}

static int catch_signals(void) {
    sigset_t ending;
    sigemptyset(&ending);
    sigaddset(&ending, SIGINT);
    sigaddset(&ending, SIGTERM);
    sigprocmask(SIG_BLOCK, &ending, NULL);
    return signalfd(-1, &ending, 0);
}

int main(int argument_count, char **arguments) {
    proxy self = {0};
    if (argument_count == 0 || !read_options(arguments + 1, &self.options)) {
        (void)fputs("usage: udp_proxy --target PORT [--listen PORT] [--delay MS] [--jitter MS] [--loss 0..1] "
                    "[--duplication 0..1] [--seed N]\n",
                    stderr);
        return 2;
    }
    const char *reason =
        rk_udp_open(&self.udp, (rk_udp_address){RK_UDP_LOOPBACK, (uint16_t)self.options.listen}, false);
    if (reason != NULL) {
        (void)fprintf(stderr, "udp_proxy cannot listen: %s\n", reason);
        return 1;
    }
    const int signals = catch_signals();
    (void)printf("%u\n", self.udp.port);
    (void)fflush(stdout);
    while (wait_for_work(&self, signals, send_what_is_due(&self))) {
        receive(&self);
    }
    (void)printf("clients %zu received %zu lost %zu doubled %zu\n", self.client_count, self.received, self.lost,
                 self.doubled);
    for (size_t i = 0; i < self.under_way.count; i++) {
        rk_array_free(&self.under_way.items[i].bytes);
    }
    rk_array_free(&self.under_way);
    return 0;
}

#include "backends/enet/address.h"

#include "base/memory.h"
#include "base/text.h"
#include "net/link/problems.h"
#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <pthread.h>
#include <stdatomic.h>

#define NAME_SIZE 256

struct rk_lookup {
    atomic_int owners;
    _Atomic rk_lookup_state state;
    char name[NAME_SIZE];
    ENetAddress address;
    int reason; ///< From getaddrinfo.
};

static bool refuse(const char *text, const char *cause, const char *remedy, rk_error *err) {
    return rk_fail(err, RK_CODE_BAD_ADDRESS, (rk_place){0}, "the address \"%.300s\" %s; %s", text, cause, remedy);
}

static bool parse(const char *text, bool listens, rk_lookup *lookup, rk_error *err) {
    const char *const example = "write it as HOST:PORT, such as 192.168.1.20:7777";
    const char *colon = strchr(text, ':');
    if (strstr(text, "://") != NULL) {
        return refuse(text, "is a web address", example, err);
    }
    if (text[0] == '[' || colon != strrchr(text, ':')) {
        return refuse(text, "looks like IPv6, which is not supported", "use the host's IPv4 address or its name", err);
    }
    if (colon == NULL) {
        return refuse(text, "has no port", example, err);
    }
    uint64_t port = 0;
    if (!rk_parse_uint(colon + 1, &port) || port > UINT16_MAX || (port == 0 && !listens)) {
        return refuse(text, "has no port from 1 to 65535", example, err);
    }
    const size_t length = (size_t)(colon - text);
    if (length >= NAME_SIZE || (length == 0 && !listens)) {
        return refuse(text, length == 0 ? "has no host" : "is too long", example, err);
    }
    memcpy(lookup->name, text, length);
    lookup->address.port = (uint16_t)port;
    // The system would read 192.168.1 as 192.168.0.1, and 010 as 8.
    const bool is_number = rk_lookup_is_of_numbers(lookup);
    if (is_number && length > 0 && inet_pton(AF_INET, lookup->name, &lookup->address.host) != 1) {
        return refuse(text, "does not have four numbers from 0 to 255", example, err);
    }
    if (lookup->address.host == ENET_HOST_BROADCAST) {
        return refuse(text, "is no single machine", example, err);
    }
    lookup->state = is_number ? RK_LOOKUP_FOUND : RK_LOOKUP_BUSY;
    return true;
}

static void *look_up(void *argument) {
    rk_lookup *lookup = argument;
    const struct addrinfo hints = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found = NULL;
    lookup->reason = getaddrinfo(lookup->name, NULL, &hints, &found);
    if (lookup->reason == 0) {
        lookup->address.host = ((const struct sockaddr_in *)found->ai_addr)->sin_addr.s_addr;
        freeaddrinfo(found);
    }
    lookup->state = lookup->reason == 0 ? RK_LOOKUP_FOUND : RK_LOOKUP_FAILED;
    rk_lookup_release(lookup);
    return NULL;
}

rk_lookup *rk_lookup_start(const char *text, bool listens, rk_error *err) {
    rk_lookup *lookup = RK_NEW(rk_lookup, 1);
    if (!parse(text, listens, lookup, err)) {
        free(lookup);
        return NULL;
    }
    lookup->owners = 1;
    if (lookup->state == RK_LOOKUP_BUSY) {
        lookup->owners = 2;
        pthread_t thread;
        if (pthread_create(&thread, NULL, look_up, lookup) == 0) {
            pthread_detach(thread);
        } else {
            lookup->owners = 1;
            lookup->reason = EAI_MEMORY;
            lookup->state = RK_LOOKUP_FAILED;
        }
    }
    return lookup;
}

bool rk_lookup_is_of_numbers(const rk_lookup *lookup) {
    return lookup->name[strspn(lookup->name, "0123456789.")] == '\0';
}

rk_lookup_state rk_lookup_check(const rk_lookup *lookup, ENetAddress *address, rk_error *err) {
    const rk_lookup_state state = lookup->state;
    if (state == RK_LOOKUP_FOUND) {
        *address = lookup->address;
    } else if (state == RK_LOOKUP_FAILED) {
        rk_fail(err, RK_CODE_NO_SUCH_HOST, (rk_place){0},
                "no IPv4 address was found for \"%s\" (%s); check its spelling and your connection", lookup->name,
                gai_strerror(lookup->reason));
    }
    return state;
}

void rk_lookup_release(rk_lookup *lookup) {
    if (lookup != NULL && atomic_fetch_sub(&lookup->owners, 1) == 1) {
        free(lookup);
    }
}

static uint32_t find_own_host(void) {
    uint32_t host = RK_UDP_LOOPBACK;
    struct ifaddrs *all = NULL;
    if (getifaddrs(&all) != 0) {
        return host;
    }
    for (const struct ifaddrs *each = all; each != NULL && host == RK_UDP_LOOPBACK; each = each->ifa_next) {
        const bool is_usable = (each->ifa_flags & (IFF_RUNNING | IFF_LOOPBACK)) == IFF_RUNNING;
        if (is_usable && each->ifa_addr != NULL && each->ifa_addr->sa_family == AF_INET) {
            host = ntohl(((const struct sockaddr_in *)each->ifa_addr)->sin_addr.s_addr);
        }
    }
    freeifaddrs(all);
    return host;
}

void rk_describe_listener(ENetAddress bound, char text[RK_UDP_ADDRESS_SIZE]) {
    const uint32_t host = bound.host == ENET_HOST_ANY ? find_own_host() : ntohl(bound.host);
    rk_udp_format_address((rk_udp_address){host, bound.port}, text);
}

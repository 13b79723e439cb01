#include "backends/enet/address.h"

#include "base/memory.h"
#include "base/os/thread.h"
#include "base/text.h"
#include "net/link/problems.h"
#include <stdatomic.h>

#define NAME_SIZE 256

struct rk_lookup {
    atomic_int owners;
    _Atomic rk_lookup_state state;
    char name[NAME_SIZE];
    rk_udp_address address;
    const char *reason;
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
    if (is_number && length > 0 && !rk_udp_parse_host(lookup->name, &lookup->address.host)) {
        return refuse(text, "does not have four numbers from 0 to 255", example, err);
    }
    if (lookup->address.host == ENET_HOST_BROADCAST) {
        return refuse(text, "is no single machine", example, err);
    }
    lookup->state = is_number ? RK_LOOKUP_FOUND : RK_LOOKUP_BUSY;
    return true;
}

static void look_up(void *argument) {
    rk_lookup *lookup = argument;
    lookup->reason = rk_udp_look_up(lookup->name, &lookup->address.host);
    lookup->state = lookup->reason == NULL ? RK_LOOKUP_FOUND : RK_LOOKUP_FAILED;
    rk_lookup_release(lookup);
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
        if (!rk_thread_start_alone("retick-lookup", look_up, lookup)) {
            lookup->owners = 1;
            lookup->reason = "there is no thread to look for it";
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
        *address = (ENetAddress){ENET_HOST_TO_NET_32(lookup->address.host), lookup->address.port};
    } else if (state == RK_LOOKUP_FAILED) {
        rk_fail(err, RK_CODE_NO_SUCH_HOST, (rk_place){0},
                "no IPv4 address was found for \"%s\" (%s); check its spelling and your connection", lookup->name,
                lookup->reason);
    }
    return state;
}

void rk_lookup_release(rk_lookup *lookup) {
    if (lookup != NULL && atomic_fetch_sub(&lookup->owners, 1) == 1) {
        free(lookup);
    }
}

void rk_describe_listener(ENetAddress bound, char text[RK_UDP_ADDRESS_SIZE]) {
    const uint32_t host = bound.host == ENET_HOST_ANY ? rk_udp_own_host() : ENET_NET_TO_HOST_32(bound.host);
    rk_udp_format_address((rk_udp_address){host, bound.port}, text);
}

#include "base/os/udp.h"

#include "base/os/sockets.h"
#include "base/text.h"
#include <stdio.h>

enum { MOST_INTERFACES = 64 };

// The system's calls take any family's address as a `sockaddr`.
typedef union system_address {
    struct sockaddr any;
    struct sockaddr_in ip;
} system_address;

static system_address to_system(rk_udp_address address) {
    system_address made = {.ip = {.sin_family = AF_INET, .sin_port = htons(address.port)}};
    made.ip.sin_addr.s_addr = htonl(address.host);
    return made;
}

static rk_udp_address from_system(const system_address *address) {
    return (rk_udp_address){ntohl(address->ip.sin_addr.s_addr), ntohs(address->ip.sin_port)};
}

bool rk_udp_parse_host(const char *text, uint32_t *host) {
    struct in_addr number;
    const bool is_parsed = inet_pton(AF_INET, text, &number) == 1;
    *host = is_parsed ? ntohl(number.s_addr) : *host;
    return is_parsed;
}

const char *rk_udp_look_up(const char *name, uint32_t *host) {
    const struct addrinfo hints = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found = NULL;
    rk_sockets_start();
    const int reason = getaddrinfo(name, NULL, &hints, &found);
    if (reason != 0) {
        return reason == EAI_AGAIN ? "no name server answers" : "there is no such name";
    }
    *host = from_system(&(system_address){.any = *found->ai_addr}).host;
    freeaddrinfo(found);
    return NULL;
}

bool rk_udp_parse_address(const char *text, rk_udp_address *address) {
    const char *colon = strchr(text, ':');
    char host[INET_ADDRSTRLEN] = "";
    uint64_t port;
    if (colon == NULL || (size_t)(colon - text) >= sizeof host || !rk_parse_uint(colon + 1, &port) ||
        port > UINT16_MAX) {
        return false;
    }
    memcpy(host, text, (size_t)(colon - text));
    uint32_t number = RK_UDP_LOOPBACK;
    if (!rk_equal_ignoring_case(host, "localhost") && !rk_udp_parse_host(host, &number)) {
        return false;
    }
    *address = (rk_udp_address){number, (uint16_t)port};
    return true;
}

void rk_udp_format_address(rk_udp_address address, char text[RK_UDP_ADDRESS_SIZE]) {
    const uint32_t host = address.host;
    (void)snprintf(text, RK_UDP_ADDRESS_SIZE, "%u.%u.%u.%u:%u", host >> 24, host >> 16 & 0xff, host >> 8 & 0xff,
                   host & 0xff, address.port);
}

size_t rk_udp_list_broadcast_hosts(uint32_t *hosts, size_t most) {
    rk_interface interfaces[MOST_INTERFACES];
    const size_t interface_count = rk_list_interfaces(interfaces, MOST_INTERFACES);
    size_t count = 0;
    for (size_t i = 0; i < interface_count && count < most; i++) {
        if (interfaces[i].can_broadcast) {
            // From the mask, since an address may have been added without a broadcast address of its own.
            hosts[count++] = interfaces[i].host | ~interfaces[i].mask;
        }
    }
    return count;
}

uint32_t rk_udp_own_host(void) {
    rk_interface interfaces[MOST_INTERFACES];
    const size_t count = rk_list_interfaces(interfaces, MOST_INTERFACES);
    for (size_t i = 0; i < count; i++) {
        if (interfaces[i].is_connected) {
            return interfaces[i].host;
        }
    }
    return RK_UDP_LOOPBACK;
}

static bool switch_on(rk_native_socket handle, int option) {
    const int on = 1;
    return setsockopt(handle, SOL_SOCKET, option, (const char *)&on, sizeof on) == 0;
}

const char *rk_udp_open(rk_udp *udp, rk_udp_address at, bool shares_port) {
    rk_native_socket handle;
    rk_sockets_start();
    if (!rk_socket_open(&handle)) {
        return rk_udp_last_failure().words;
    }
    system_address address = to_system(at);
    socklen_t size = sizeof address.ip;
    if (!switch_on(handle, SO_BROADCAST) || (shares_port && !switch_on(handle, SO_REUSEADDR)) ||
        bind(handle, &address.any, size) != 0 || getsockname(handle, &address.any, &size) != 0) {
        const char *reason = rk_udp_last_failure().words;
        rk_socket_close(handle);
        return reason;
    }
    *udp = (rk_udp){(intptr_t)handle, from_system(&address).port};
    return NULL;
}

void rk_udp_send(const rk_udp *udp, rk_udp_address to, const void *bytes, size_t size) {
    const system_address address = to_system(to);
    (void)sendto((rk_native_socket)udp->descriptor, bytes, (rk_socket_size)size, 0, &address.any, sizeof address.ip);
}

bool rk_udp_receive(const rk_udp *udp, void *bytes, size_t capacity, size_t *size, rk_udp_address *from) {
    system_address address = {0};
    socklen_t address_size = sizeof address.ip;
    const ptrdiff_t received =
        recvfrom((rk_native_socket)udp->descriptor, bytes, (rk_socket_size)capacity, 0, &address.any, &address_size);
    if (received < 0 && !rk_socket_has_cut()) {
        return false;
    }
    *size = received < 0 ? capacity : (size_t)received;
    *from = from_system(&address);
    return true;
}

void rk_udp_close(rk_udp *udp) {
    rk_socket_close((rk_native_socket)udp->descriptor);
    udp->descriptor = -1;
}

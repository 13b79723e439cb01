#include "base/os/udp.h"

#include "base/text.h"
#include <arpa/inet.h>
#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

// The system's calls take any family's address as a `sockaddr`.
typedef union system_address {
    struct sockaddr any;
    struct sockaddr_in ip;
} system_address;

static system_address to_system(rk_udp_address address) {
    return (system_address){
        .ip = {.sin_family = AF_INET, .sin_port = htons(address.port), .sin_addr = {htonl(address.host)}}};
}

static rk_udp_address from_system(const system_address *address) {
    return (rk_udp_address){ntohl(address->ip.sin_addr.s_addr), ntohs(address->ip.sin_port)};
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
    struct in_addr number = {htonl(RK_UDP_LOOPBACK)};
    if (!rk_equal_ignoring_case(host, "localhost") && inet_pton(AF_INET, host, &number) != 1) {
        return false;
    }
    *address = (rk_udp_address){ntohl(number.s_addr), (uint16_t)port};
    return true;
}

void rk_udp_format_address(rk_udp_address address, char text[RK_UDP_ADDRESS_SIZE]) {
    const uint32_t host = address.host;
    (void)snprintf(text, RK_UDP_ADDRESS_SIZE, "%u.%u.%u.%u:%u", host >> 24, host >> 16 & 0xff, host >> 8 & 0xff,
                   host & 0xff, address.port);
}

static uint32_t host_of(const struct sockaddr *address) {
    const system_address copy = {.any = *address};
    return from_system(&copy).host;
}

size_t rk_udp_list_broadcast_hosts(uint32_t *hosts, size_t most) {
    struct ifaddrs *list = NULL;
    if (getifaddrs(&list) != 0) {
        return 0;
    }
    const unsigned wanted = IFF_UP | IFF_BROADCAST;
    size_t count = 0;
    for (const struct ifaddrs *item = list; item != NULL && count < most; item = item->ifa_next) {
        if (item->ifa_addr != NULL && item->ifa_netmask != NULL && item->ifa_addr->sa_family == AF_INET &&
            (item->ifa_flags & wanted) == wanted) {
            // From the mask, since an address may have been added without a broadcast address of its own.
            hosts[count++] = host_of(item->ifa_addr) | ~host_of(item->ifa_netmask);
        }
    }
    freeifaddrs(list);
    return count;
}

static bool switch_on(int descriptor, int option) {
    const int on = 1;
    return setsockopt(descriptor, SOL_SOCKET, option, &on, sizeof on) == 0;
}

const char *rk_udp_open(rk_udp *udp, rk_udp_address at, bool shares_port) {
    const int descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (descriptor < 0) {
        return strerror(errno);
    }
    system_address address = to_system(at);
    socklen_t size = sizeof address.ip;
    if (!switch_on(descriptor, SO_BROADCAST) || (shares_port && !switch_on(descriptor, SO_REUSEADDR)) ||
        bind(descriptor, &address.any, size) != 0 || getsockname(descriptor, &address.any, &size) != 0) {
        const char *reason = strerror(errno);
        (void)close(descriptor);
        return reason;
    }
    *udp = (rk_udp){descriptor, from_system(&address).port};
    return NULL;
}

void rk_udp_send(const rk_udp *udp, rk_udp_address to, const void *bytes, size_t size) {
    const system_address address = to_system(to);
    (void)sendto(udp->descriptor, bytes, size, 0, &address.any, sizeof address.ip);
}

bool rk_udp_receive(const rk_udp *udp, void *bytes, size_t capacity, size_t *size, rk_udp_address *from) {
    system_address address = {0};
    socklen_t address_size = sizeof address.ip;
    const ssize_t received = recvfrom(udp->descriptor, bytes, capacity, 0, &address.any, &address_size);
    if (received < 0) {
        return false;
    }
    *size = (size_t)received;
    *from = from_system(&address);
    return true;
}

void rk_udp_close(rk_udp *udp) {
    (void)close(udp->descriptor);
    udp->descriptor = -1;
}

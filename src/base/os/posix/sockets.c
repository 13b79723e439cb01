#include "base/os/sockets.h"

#include "base/os/udp.h"
#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

void rk_sockets_start(void) {
}

bool rk_socket_open(rk_native_socket *opened) {
    *opened = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    return *opened >= 0;
}

void rk_socket_close(rk_native_socket opened) {
    (void)close(opened);
}

bool rk_socket_has_cut(void) {
    return false;
}

static uint32_t host_of(const struct sockaddr *address) {
    struct sockaddr_in copy;
    memcpy(&copy, address, sizeof copy);
    return ntohl(copy.sin_addr.s_addr);
}

size_t rk_list_interfaces(rk_interface *interfaces, size_t most) {
    struct ifaddrs *list = NULL;
    if (getifaddrs(&list) != 0) {
        return 0;
    }
    size_t count = 0;
    for (const struct ifaddrs *item = list; item != NULL && count < most; item = item->ifa_next) {
        if (item->ifa_addr != NULL && item->ifa_netmask != NULL && item->ifa_addr->sa_family == AF_INET &&
            (item->ifa_flags & (IFF_UP | IFF_LOOPBACK)) == IFF_UP) {
            interfaces[count++] =
                (rk_interface){host_of(item->ifa_addr), host_of(item->ifa_netmask),
                               (item->ifa_flags & IFF_RUNNING) != 0, (item->ifa_flags & IFF_BROADCAST) != 0};
        }
    }
    freeifaddrs(list);
    return count;
}

rk_udp_failure rk_udp_last_failure(void) {
    return (rk_udp_failure){errno == EADDRINUSE, errno == EADDRNOTAVAIL, strerror(errno)};
}

void rk_udp_wait(intptr_t descriptor, uint64_t most_ns) {
    struct pollfd watched = {.fd = (int)descriptor, .events = POLLIN};
    ppoll(&watched, 1, &(struct timespec){.tv_nsec = (long)most_ns}, NULL);
}

void rk_udp_keep_from_children(intptr_t descriptor) {
    fcntl((int)descriptor, F_SETFD, FD_CLOEXEC);
}

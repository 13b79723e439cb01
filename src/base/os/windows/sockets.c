#include "base/os/sockets.h"

#include "base/os/udp.h"
#include <mswsock.h>

enum { MOST_INTERFACES = 64 };

// The system counts these, and cleans up when the process ends.
void rk_sockets_start(void) {
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
}

bool rk_socket_open(rk_native_socket *opened) {
    *opened = WSASocketW(AF_INET, SOCK_DGRAM, 0, NULL, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
    if (*opened == INVALID_SOCKET) {
        return false;
    }
    ioctlsocket(*opened, (long)FIONBIO, &(u_long){1});
    // Otherwise a datagram to a port where nobody listens fails the next read.
    WSAIoctl(*opened, SIO_UDP_CONNRESET, &(BOOL){FALSE}, sizeof(BOOL), NULL, 0, &(DWORD){0}, NULL, NULL);
    return true;
}

void rk_socket_close(rk_native_socket opened) {
    closesocket(opened);
}

bool rk_socket_has_cut(void) {
    return WSAGetLastError() == WSAEMSGSIZE;
}

size_t rk_list_interfaces(rk_interface *interfaces, size_t most) {
    INTERFACE_INFO list[MOST_INTERFACES];
    DWORD size = 0;
    rk_native_socket asker;
    rk_sockets_start();
    if (!rk_socket_open(&asker)) {
        return 0;
    }
    const bool is_listed = WSAIoctl(asker, SIO_GET_INTERFACE_LIST, NULL, 0, list, sizeof list, &size, NULL, NULL) == 0;
    rk_socket_close(asker);
    size_t count = 0;
    for (size_t i = 0; is_listed && i < size / sizeof *list && count < most; i++) {
        if ((list[i].iiFlags & (IFF_UP | IFF_LOOPBACK)) == IFF_UP) {
            interfaces[count++] = (rk_interface){ntohl(list[i].iiAddress.AddressIn.sin_addr.s_addr),
                                                 ntohl(list[i].iiNetmask.AddressIn.sin_addr.s_addr), true,
                                                 (list[i].iiFlags & IFF_BROADCAST) != 0};
        }
    }
    return count;
}

rk_udp_failure rk_udp_last_failure(void) {
    const int error = WSAGetLastError();
    rk_udp_failure failure = {error == WSAEADDRINUSE, error == WSAEADDRNOTAVAIL, "the system has refused"};
    if (failure.is_port_taken || failure.is_foreign_address) {
        failure.words = failure.is_port_taken ? "the address is in use" : "the address is not this machine's";
    }
    return failure;
}

void rk_udp_wait(intptr_t descriptor, uint64_t most_ns) {
    fd_set watched = {1, {(SOCKET)descriptor}};
    select(0, &watched, NULL, NULL, &(struct timeval){.tv_usec = (long)(most_ns / 1000)});
}

void rk_udp_keep_from_children(intptr_t descriptor) {
    SetHandleInformation((HANDLE)descriptor, HANDLE_FLAG_INHERIT, 0);
}

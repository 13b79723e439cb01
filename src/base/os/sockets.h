#pragma once
#include <retick/base.h>

// What udp.c needs of each system, beyond the calls that Berkeley's sockets and Winsock share.

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
typedef SOCKET rk_native_socket;
typedef int rk_socket_size;
#else
#include <arpa/inet.h>
#include <netdb.h>
#include <sys/socket.h>
typedef int rk_native_socket;
typedef size_t rk_socket_size;
#endif

/// Before any other call of the system's. It may be called again.
void rk_sockets_start(void);
/// A datagram socket that never waits. False on failure.
bool rk_socket_open(rk_native_socket *opened);
void rk_socket_close(rk_native_socket opened);
/// Whether the last `recvfrom` failed only because the datagram was cut to fit.
bool rk_socket_has_cut(void);

typedef struct rk_interface {
    uint32_t host, mask;
    bool is_connected, can_broadcast;
} rk_interface;

/// Gives up to `most` of this machine's IPv4 addresses that are up, but for loopback, and their number.
size_t rk_list_interfaces(rk_interface *interfaces, size_t most);

#pragma once
#include <retick/base.h>

// An IPv4 datagram socket that never waits.

/// Both are plain numbers, not in the network's byte order: 127.0.0.1 is 0x7f000001.
typedef struct rk_udp_address {
    uint32_t host;
    uint16_t port;
} rk_udp_address;

#define RK_UDP_ANY_HOST 0u
#define RK_UDP_LOOPBACK 0x7f000001u
#define RK_UDP_ADDRESS_SIZE sizeof "255.255.255.255:65535"

/// Reads exactly four numbers, as `A.B.C.D`.
bool rk_udp_parse_host(const char *text, uint32_t *host);
/// Asks a name server, which may take long. Returns the reason if it fails, and otherwise NULL.
const char *rk_udp_look_up(const char *name, uint32_t *host);
/// This machine on the first network that it is connected to, or else loopback.
uint32_t rk_udp_own_host(void);
/// Reads `A.B.C.D:PORT` or `localhost:PORT`. It looks up no names.
bool rk_udp_parse_address(const char *text, rk_udp_address *address);
void rk_udp_format_address(rk_udp_address address, char text[RK_UDP_ADDRESS_SIZE]);
/// Gives the broadcast hosts of up to `most` networks that this machine is on, not counting loopback, and their number.
size_t rk_udp_list_broadcast_hosts(uint32_t *hosts, size_t most);

typedef struct rk_udp {
    intptr_t descriptor;
    uint16_t port;
} rk_udp;

/// Port 0 takes a free one. Sockets that share a port each get what is broadcast to it. Returns the system's reason if
/// it fails, and otherwise NULL.
const char *rk_udp_open(rk_udp *udp, rk_udp_address at, bool shares_port);
/// A datagram that cannot be sent is lost, as any may be.
void rk_udp_send(const rk_udp *udp, rk_udp_address to, const void *bytes, size_t size);
/// Returns false if nothing has come. What is beyond `capacity` is cut off.
bool rk_udp_receive(const rk_udp *udp, void *bytes, size_t capacity, size_t *size, rk_udp_address *from);
void rk_udp_close(rk_udp *udp);

// For a socket that a library has opened.

typedef struct rk_udp_failure {
    bool is_port_taken, is_foreign_address;
    const char *words;
} rk_udp_failure;

/// Why this thread's last call on a socket has failed.
rk_udp_failure rk_udp_last_failure(void);
/// Returns once something has come, or after `most_ns`, which is less than a second.
void rk_udp_wait(intptr_t descriptor, uint64_t most_ns);
void rk_udp_keep_from_children(intptr_t descriptor);

#pragma once
#include "base/os/udp.h"
#include <enet/enet.h>
#include <retick/error.h>

/// Finds what an address means. A name is looked up on a thread of its own.
typedef struct rk_lookup rk_lookup;

typedef enum rk_lookup_state { RK_LOOKUP_BUSY, RK_LOOKUP_FOUND, RK_LOOKUP_FAILED } rk_lookup_state;

/// Returns NULL if `text` is no address. Numbers are found at once.
rk_lookup *rk_lookup_start(const char *text, bool listens, rk_error *err);
bool rk_lookup_is_of_numbers(const rk_lookup *lookup);
rk_lookup_state rk_lookup_check(const rk_lookup *lookup, ENetAddress *address, rk_error *err);
/// Does not wait for it to end. It may be NULL.
void rk_lookup_release(rk_lookup *lookup);
/// What others should connect to: for 0.0.0.0, this machine's first address beyond loopback.
void rk_describe_listener(ENetAddress bound, char text[RK_UDP_ADDRESS_SIZE]);

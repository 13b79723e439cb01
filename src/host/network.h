#pragma once
#include <retick/transport.h>

/// The engine's own network, which is the default service `rk_network`. ENet is loaded when it is first opened.
rk_network rk_udp_network(void);

#pragma once
#include <retick/transport.h>

/// Whether an address names a relay, as `@HOST:PORT` and `CODE@HOST:PORT` do.
bool rk_is_relayed(const char *address);
/// Opens a transport that runs over one connection to a relay. One that listens gives `@HOST:PORT`, and is told
/// `CODE@HOST:PORT` as its address. A datagram may have RK_MAX_RELAYED_DATAGRAM bytes.
rk_transport *rk_relayed_open(rk_network *network, const rk_transport_desc *desc, rk_error *err);

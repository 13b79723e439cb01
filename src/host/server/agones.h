#pragma once
#include <retick/error.h>
#include <retick/log.h>

/// Where Agones tells a server the port of its SDK's REST interface.
#define RK_AGONES_PORT_VARIABLE "AGONES_SDK_HTTP_PORT"

/// Keeps Agones told of a server, from a thread of its own: ready, healthy, allocated, and at last shut down.
typedef struct rk_agones rk_agones;

/// `logger` must outlive it.
rk_agones *rk_agones_start(const char *port, rk_logger *logger, rk_error *err);
/// Once in each frame. When the frames stop, so do the signs of health.
void rk_agones_tell(rk_agones *agones, bool is_open, bool has_players);
bool rk_agones_is_allocated(const rk_agones *agones);
/// Has Agones delete the server, so call it once all files are closed. NULL is fine.
void rk_agones_stop(rk_agones *agones);

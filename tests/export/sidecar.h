#pragma once
#include "support.h"

/// Stands in for the container of the Agones SDK, on loopback, as its REST documentation describes that.
typedef struct sidecar sidecar;

/// It answers the first `refusals` requests with 503, as one that is still starting would fail them.
sidecar *sidecar_start(uint32_t refusals);
uint16_t sidecar_port(const sidecar *self);
/// As a GameServerAllocation would.
void sidecar_allocate(sidecar *self);
/// How many well-formed requests there have been for a path, such as "/ready".
uint32_t sidecar_count(sidecar *self, const char *path);
/// Fails after half a minute.
void sidecar_await(sidecar *self, const char *path, uint32_t count);
/// Fails if any request was not as the documentation has it.
void sidecar_stop(sidecar *self);

#pragma once
#include <retick/transport.h>

#define RK_NETWORK_BACKEND_SYMBOL "rk_network_backend_table"
#define RK_NETWORK_BACKEND_FORMAT 1

typedef struct rk_network_backend {
    uint32_t format;
    rk_transport *(*open)(const rk_transport_desc *desc, rk_error *err);
} rk_network_backend;

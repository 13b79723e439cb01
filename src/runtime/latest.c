#include <retick/tasks.h>

#include "base/exchange.h"
#include "base/memory.h"
#include <stdlib.h>
#include <string.h>

struct rk_latest {
    rk_exchange exchange;
    size_t size;
    unsigned char *slots;
};

rk_latest *rk_latest_create(size_t size) {
    rk_latest *latest = RK_NEW(rk_latest, 1);
    rk_exchange_init(&latest->exchange);
    latest->size = size;
    latest->slots = rk_alloc(RK_EXCHANGE_SLOTS, size);
    return latest;
}

void rk_latest_destroy(rk_latest *latest) {
    if (latest) {
        free(latest->slots);
        free(latest);
    }
}

void rk_latest_publish(rk_latest *latest, const void *value) {
    memcpy(latest->slots + rk_exchange_filling(&latest->exchange) * latest->size, value, latest->size);
    rk_exchange_publish(&latest->exchange);
}

bool rk_latest_read(rk_latest *latest, void *value) {
    const bool is_new = rk_exchange_take(&latest->exchange);
    memcpy(value, latest->slots + rk_exchange_reading(&latest->exchange) * latest->size, latest->size);
    return is_new;
}

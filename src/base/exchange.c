#include "base/exchange.h"

/// Beside the number of the ready slot, until the consumer takes it.
#define FRESH 4u

void rk_exchange_init(rk_exchange *exchange) {
    exchange->filling = 0;
    atomic_init(&exchange->ready, 1);
    exchange->reading = 2;
}

uint32_t rk_exchange_filling(const rk_exchange *exchange) {
    return exchange->filling;
}

bool rk_exchange_publish(rk_exchange *exchange) {
    const uint32_t before = atomic_exchange(&exchange->ready, exchange->filling | FRESH);
    exchange->filling = before & ~FRESH;
    return (before & FRESH) != 0;
}

bool rk_exchange_take(rk_exchange *exchange) {
    // Only this side clears the flag, so it is still set at the exchange.
    if (!(atomic_load(&exchange->ready) & FRESH)) {
        return false;
    }
    exchange->reading = atomic_exchange(&exchange->ready, exchange->reading) & ~FRESH;
    return true;
}

uint32_t rk_exchange_reading(const rk_exchange *exchange) {
    return exchange->reading;
}

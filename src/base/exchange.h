#pragma once
#include <retick/base.h>
#include <stdatomic.h>

#define RK_EXCHANGE_SLOTS 3

/// Rotates three slots, numbered 0 to 2, between one producer and one consumer: one being filled, one ready and one
/// being read. Neither side ever waits, and the newest wins. The caller keeps whatever the slots hold.
typedef struct rk_exchange {
    uint32_t filling, reading;
    _Atomic uint32_t ready;
} rk_exchange;

void rk_exchange_init(rk_exchange *exchange);
/// The producer's slot, until it publishes.
uint32_t rk_exchange_filling(const rk_exchange *exchange);
/// Producer. Returns true if this replaces one that the consumer never took.
bool rk_exchange_publish(rk_exchange *exchange);
/// Consumer. Takes the newest published slot. Returns false, keeping the one that it has, if there is no new one.
bool rk_exchange_take(rk_exchange *exchange);
/// The consumer's slot, until it takes another.
uint32_t rk_exchange_reading(const rk_exchange *exchange);

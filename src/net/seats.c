#include "net/seats.h"

#include "sim/players.h"

uint32_t rk_seats_count_free(const rk_seats *seats) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < seats->count; i++) {
        count += !seats->items[i].is_taken;
    }
    return count;
}

static bool is_kept_for(const rk_seat *seat, const rk_hello *hello) {
    return seat->is_taken && seat->kept_until_ns != 0 && memcmp(seat->ticket, hello->ticket, RK_TICKET_SIZE) == 0;
}

bool rk_seats_are_kept_for(const rk_seats *seats, const rk_hello *hello) {
    uint32_t count = 0;
    for (uint32_t player = 0; player < seats->count; player++) {
        count += is_kept_for(&seats->items[player], hello);
    }
    return hello->players > 0 && count >= hello->players;
}

bool rk_seats_grant(rk_seats *seats, const rk_hello *hello, uint64_t *granted) {
    uint64_t chosen = 0;
    uint32_t lacking = hello->players;
    for (uint32_t player = 0; player < seats->count && lacking > 0; player++) {
        if (is_kept_for(&seats->items[player], hello)) {
            chosen |= rk_player_bit(player);
            lacking--;
        }
    }
    for (uint32_t player = 0; player < seats->count && lacking > 0; player++) {
        if (!seats->items[player].is_taken) {
            chosen |= rk_player_bit(player);
            lacking--;
        }
    }
    if (lacking > 0) {
        return false;
    }
    RK_EACH_PLAYER_IN(player, chosen) {
        rk_seat *seat = &seats->items[player];
        *seat = (rk_seat){.is_taken = true};
        memcpy(seat->ticket, hello->ticket, sizeof seat->ticket);
        memcpy(seat->name, hello->name, sizeof seat->name);
    }
    *granted = chosen;
    return true;
}

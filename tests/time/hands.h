#pragma once
// Bounded lists and strings. The programs that write saves for test_bounded.c give them other bounds.
#include <retick/retick.h>

#ifndef HAND_SIZE
#define HAND_SIZE 4
#endif

typedef enum Suit { CLUBS, HEARTS } Suit;

typedef struct Card {
    Suit suit;
    RK_FIELD(default = 7) uint8_t rank;
    rk_entity owner;
} Card;

RK_COMPONENT(Hand) {
    RK_BOUNDED_LIST(Card, HAND_SIZE) cards;
    RK_FIELD(default = {3, 4}, min = 3) RK_BOUNDED_LIST(int16_t, HAND_SIZE) bids;
    RK_FIELD(default = "né") RK_BOUNDED_STRING(2 * HAND_SIZE - 1) name;
};

RK_COMPONENT(Player) {
    RK_FIELD(default = {.state = HEARTS}) RK_MACHINE(Suit) trumps;
    RK_FIELD(default = {{HEARTS}}) RK_BOUNDED_LIST(Card, 2) won;
};

// Writes a save of one full hand to the file that it is given.
#include "base/os/file.h"
#include "hands.h"
#include <hands_module.h>
#include <retick/sim.h>
#include <stdlib.h>

int main(int count, char **arguments) {
    rk_sim *sim = rk_sim_create(&(rk_sim_desc){.modules = (const rk_module *const[]){&hands_module, NULL}}, NULL);
    Hand hand = {0};
    for (uint8_t i = 0; i < HAND_SIZE; i++) {
        RK_LIST_PUSH(&hand.cards, (Card){.suit = HEARTS, .rank = i});
        RK_LIST_PUSH(&hand.bids, i);
        RK_STRING_APPEND(&hand.name, "é");
    }
    rk_world_spawn(rk_sim_world(sim), &RK_VALUE_OF(Hand, hand), 1, NULL);
    size_t size = 0;
    uint8_t *bytes = rk_sim_save(sim, &size);
    const bool is_written = count == 2 && rk_write_file(arguments[1], bytes, size, NULL);
    free(bytes);
    rk_sim_destroy(sim);
    return is_written ? 0 : 1;
}

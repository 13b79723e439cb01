// An exported game: this program, under the game's name, beside the folder that holds the rest.
#include "player.h"

int main(int argument_count, char **arguments) {
    return play_export((const char *const *)arguments + (argument_count > 0));
}

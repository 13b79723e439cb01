#include "entry.h"

#include "../player.h"
#include "base/os/this_process.h"

int rk_enter_player(void) {
    rk_arena arena = {0};
    rk_strings arguments = {0};
    rk_this_process_arguments(&arena, &arguments);
    rk_array_push(&arguments, NULL);
    const int status = play_export(arguments.items + (arguments.count > 1));
    rk_array_free(&arguments);
    rk_arena_free(&arena);
    return status;
}

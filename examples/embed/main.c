// A game with its own `main`. It takes the options of `retick run`.
#include "hopper.h"
#include <hopper_module.h>
#include <retick/host.h>
#include <stdio.h>

static void print_jumps(void *user, const rk_frame *frame) {
    Hopper hopper;
    if (rk_world_get(frame->world, rk_world_next(frame->world, (rk_entity){0}), RK_TYPE(Hopper), &hopper)) {
        (void)fprintf(user, "jumps: %u\n", hopper.jumps);
    }
}

int main(int argument_count, char **arguments) {
    rk_builder *builder = rk_builder_create(&(rk_builder_desc){.project = PROJECT_FOLDER});
    if (builder == NULL) {
        return 1;
    }
    rk_builder_add_standard(builder);
    rk_builder_add_module(builder, &hopper_module);
    rk_builder_add_hook(
        builder,
        &(rk_hook_desc){.name = "print_jumps", .phase = RK_PHASE_GAME_STOP, .run = print_jumps, .user = stdout});
    return rk_play(builder, (const char *const *)arguments + (argument_count > 0));
}

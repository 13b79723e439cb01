#include "swarm.h"

// The choice comes as a command, so bots can make it and a recording holds it. screens.c asks for it.
RK_ON(command)
void start_level(Title *self, const Play *play, rk_commands *commands) {
    rk_request_scene(commands, self->levels[play->level]);
}

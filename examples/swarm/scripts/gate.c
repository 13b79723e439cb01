#include "swarm.h"

/// Takes everyone to another level when a hero steps on it. The maps place these, as objects of the class "gate".
RK_COMPONENT(Gate, tier = static) {
    rk_scene_ref leads_to;
    RK_FIELD(unit = "px", default = 14) float reach;
};

RK_SYSTEM(every = 8)
void pass_through(const Gate *gate, const rk_transform *transform, const Presence *presence, rk_commands *commands) {
    for (uint32_t player = 0; player < LOOKS; player++) {
        if (presence->shy_ranges[player] > 0 &&
            rk_vec2_distance(presence->positions[player], transform->position) < gate->reach) {
            rk_request_scene(commands, gate->leads_to);
        }
    }
}

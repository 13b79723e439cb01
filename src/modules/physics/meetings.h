#pragma once
#include "modules/physics/step.h"

// Events. They are the difference between the colliders that met before a step and those that meet in it. Only pairs
// that some hook could hear of are counted.

typedef struct rk_meetings rk_meetings;

typedef enum rk_listening { RK_TO_CONTACTS = 1, RK_TO_TRIGGERS = 2 } rk_listening;

/// A pair of pieces that meet, or may.
typedef struct rk_sighting {
    uint32_t pair;
    uint32_t touch;  ///< 0 if the solver has no part in it.
    bool is_certain; ///< Otherwise they meet only if they did before, or if the solver has to hold them apart.
    bool is_at_rest; ///< Neither is awake, and what follows is not given.
    rk_vec2 point, normal;
    float speed;
} rk_sighting;

rk_meetings *rk_meetings_create(const rk_space *space);
void rk_meetings_destroy(rk_meetings *meetings);

/// Notes who met before. Call it once the step has all its pairs.
void rk_meetings_begin(rk_step *step);
bool rk_meetings_are_triggers_heard(const rk_step *step);
/// What the hooks of a piece's entities listen to.
uint8_t rk_meetings_listening(const rk_step *step, const rk_piece *piece);
void rk_meetings_sight(rk_step *step, rk_sighting sighting);
/// Sends the events, in the order of the colliders' ids. Pairs in `fresh_pairs` are triggers that were crossed.
void rk_meetings_announce(rk_step *step);
/// Sends one side its event, if it has a hook for that. `body` is of the event's type.
void rk_meetings_post(const rk_space *space, rk_entity collider, rk_entity owner, const rk_layout *event,
                      const void *body);

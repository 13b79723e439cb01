#include "modules/physics/inspection.h"

#include "modules/physics/joints.h"
#include "sim/diff.h"

/// Explained in docs/diagnostics/maps.md.
enum { RK_CODE_UNUSABLE_PHYSICS = 1942 };

typedef struct inspection {
    const rk_world *world;
    const char *file;
    rk_report *report;
} inspection;

static void report_message(void *user, const rk_message *message) {
    const inspection *at = user;
    rk_text subject = {0};
    if (rk_entity_is_none(message->entity)) {
        rk_text_append(&subject, message->system);
    } else {
        rk_describe_entity(&subject, message->entity, rk_world_name(at->world, message->entity));
    }
    rk_report_warning(at->report, RK_CODE_UNUSABLE_PHYSICS, (rk_place){.file = at->file}, "%s: %s",
                      rk_text_string(&subject), message->text);
    rk_array_free(&subject);
}

void rk_physics_inspect(rk_sim *sim, const char *file, rk_report *report) {
    rk_space *space = rk_space_of(sim);
    const rk_sim_desc desc = sim->desc;
    inspection at = {sim->world, file, report};
    sim->desc.on_message = report_message;
    sim->desc.user = &at;
    rk_physics_stepper.before_systems(space);
    if (rk_space_is_used(space)) {
        rk_joints_follow(space->step);
    }
    sim->desc = desc;
}

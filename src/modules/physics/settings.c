#include "modules/physics/settings.h"

#include "modules/physics/collider_pieces.h"
#include "modules/physics/islands.h"
#include "modules/physics/members.h"

#define MOST_GRAVITY 1e12f

static bool is_usable(const rk_space *space, const char *name, double value, double least, double most) {
    if (value >= least && value <= most) {
        return true;
    }
    rk_space_warn(space, space->layouts.settings, (rk_entity){0},
                  "%s is not a number from %g to %g, so it goes back to its default; correct it", name, least, most);
    return false;
}

static void mend(rk_space *space, rk_physics *settings) {
    const rk_physics *defaults = RK_TYPE(rk_physics)->defaults;
    if (!is_usable(space, "gravity", settings->gravity.x, -MOST_GRAVITY, MOST_GRAVITY) ||
        !is_usable(space, "gravity", settings->gravity.y, -MOST_GRAVITY, MOST_GRAVITY)) {
        settings->gravity = defaults->gravity;
    }
    if (!is_usable(space, "pixels_per_metre", settings->pixels_per_metre, 0.001, 100000)) {
        settings->pixels_per_metre = defaults->pixels_per_metre;
    }
    if (!is_usable(space, "every", settings->every, 1, 512)) {
        settings->every = defaults->every;
    }
    if (!is_usable(space, "substeps", settings->substeps, 1, 64)) {
        settings->substeps = defaults->substeps;
    }
}

static void work_out_layers(rk_space *space) {
    const uint32_t *ignored = space->settings.ignored_layers;
    for (uint32_t a = 0; a < RK_LAYER_COUNT; a++) {
        space->meeting_layers[a] = ~ignored[a];
        for (uint32_t b = 0; b < RK_LAYER_COUNT; b++) {
            space->meeting_layers[a] &= ~((ignored[b] >> a & 1) << b);
        }
    }
}

static bool have_the_same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

void rk_settings_read(rk_space *space) {
    rk_strip *resource = &space->world->state->resources[space->layouts.settings->index]->strip;
    rk_physics *settings = &space->settings;
    // The copy is always mended, and is never all zeros.
    if (settings->every != 0 && have_the_same_bytes(settings, rk_strip_read(resource, 0), sizeof *settings)) {
        return;
    }
    memcpy(settings, rk_strip_read(resource, 0), sizeof *settings);
    mend(space, settings);
    if (!have_the_same_bytes(settings, rk_strip_read(resource, 0), sizeof *settings)) {
        memcpy(rk_strip_write(resource, 0), settings, sizeof *settings);
    }
    work_out_layers(space);
    const uint64_t layers = rk_hash_bytes(space->meeting_layers, sizeof space->meeting_layers);
    space->settings_hash =
        RK_HASH_FLOATS(layers + settings->sleep, settings->gravity.x, settings->gravity.y, settings->pixels_per_metre);
    rk_hooks_set_physics_interval(space->sim, settings->every);
}

bool rk_settings_apply(rk_space *space) {
    const bool is_rescaled = rk_space_state(space)->pixels_per_metre != space->settings.pixels_per_metre;
    if (rk_space_state(space)->settings == space->settings_hash && !is_rescaled) {
        return false;
    }
    rk_space_edit_state(space)->settings = space->settings_hash;
    rk_space_edit_state(space)->pixels_per_metre = space->settings.pixels_per_metre;
    RK_EACH_BIT(member, space->banks[RK_BANK_USED_MEMBERS]) {
        rk_wake(space, member);
        RK_EACH_PIECE(piece, space, member) {
            rk_piece_seek(space, piece);
        }
    }
    return is_rescaled;
}

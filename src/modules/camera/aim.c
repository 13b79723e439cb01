#include "modules/camera/aim.h"

#include "ecs/store.h"
#include <math.h>

/// The camera that a screen uses. `entity` is the zero id if it has none.
typedef struct choice {
    rk_entity entity;
    rk_camera camera;
} choice;

static void choose_in_scope(rk_world *world, rk_scope scope, choice choices[RK_MAX_SCREENS]) {
    const rk_query_desc query = {.with = RK_TYPES(RK_TYPE(rk_camera)), .scope = scope};
    for (rk_rows rows = rk_query_begin(world, &query); rk_query_next(&rows);) {
        for (uint32_t row = 0; row < rows.count; row++) {
            choice found = {rk_rows_entity(&rows, row)};
            rk_rows_get(&rows, row, RK_TYPE(rk_camera), &found.camera);
            choice *best = &choices[found.camera.screen < RK_MAX_SCREENS ? found.camera.screen : RK_MAX_SCREENS - 1];
            if (rk_entity_is_none(best->entity) || found.camera.priority > best->camera.priority) {
                *best = found;
            }
        }
    }
}

static void choose(rk_world *world, choice choices[RK_MAX_SCREENS]) {
    choose_in_scope(world, RK_SCOPE_LOCAL, choices);
    choose_in_scope(world, RK_SCOPE_SIMULATED, choices);
}

void rk_camera_capture(rk_motion *motion, rk_world *world) {
    choice choices[RK_MAX_SCREENS] = {0};
    choose(world, choices);
    for (const choice *chosen = choices; chosen < choices + RK_MAX_SCREENS; chosen++) {
        const rk_entity subject = rk_entity_is_none(chosen->camera.follow) ? chosen->entity : chosen->camera.follow;
        rk_transform transform;
        if (rk_world_get(world, subject, RK_TYPE(rk_transform), &transform)) {
            rk_motion_note(motion, world, subject, &transform);
        }
    }
}

static bool is_inset(const rk_camera *camera) {
    return camera->inset_size.x > 0 && camera->inset_size.y > 0;
}

/// Two go side by side, and more into rows, of which the last is shared by those that are left.
static rk_area share_of_split(uint32_t place, uint32_t count) {
    const uint32_t columns = (uint32_t)ceil(sqrt(count));
    const uint32_t rows = (count + columns - 1) / columns;
    const uint32_t row = place / columns;
    const double in_row = row + 1 < rows ? columns : count - row * columns;
    const double column = place % columns;
    return (rk_area){{column / in_row, (double)row / rows}, {(column + 1) / in_row, (row + 1.0) / rows}};
}

static double within(double share, double size) {
    return round(fmin(fmax(share, 0), 1) * size);
}

static void split(rk_cameras *cameras, const choice choices[RK_MAX_SCREENS]) {
    uint32_t count = 0;
    for (size_t i = 0; i < RK_MAX_SCREENS; i++) {
        count += !rk_entity_is_none(choices[i].entity) && !is_inset(&choices[i].camera);
    }
    const rk_point size = cameras->framing.size;
    for (uint32_t i = 0, place = 0; i < RK_MAX_SCREENS; i++) {
        const rk_camera *camera = &choices[i].camera;
        rk_screen_memory *screen = &cameras->screens[i];
        screen->is_shown = !rk_entity_is_none(choices[i].entity);
        const rk_area inset = rk_area_moved((rk_area){.max = {camera->inset_size.x, camera->inset_size.y}},
                                            (rk_point){camera->inset_corner.x, camera->inset_corner.y});
        const rk_area share = screen->is_shown && !is_inset(camera) ? share_of_split(place++, count) : inset;
        // The far edges stay where they are, since a scaled display's size need not be whole.
        screen->part = (rk_area){{within(share.min.x, size.x), within(share.min.y, size.y)},
                                 {share.max.x < 1 ? within(share.max.x, size.x) : size.x,
                                  share.max.y < 1 ? within(share.max.y, size.y) : size.y}};
    }
}

/// Leaves `point` alone if the entity has no position that can be looked at.
static bool locate(const rk_aiming *aiming, rk_entity entity, rk_point *point) {
    rk_transform transform;
    if (!rk_world_get(aiming->world, entity, RK_TYPE(rk_transform), &transform)) {
        return false;
    }
    const rk_vec2 position = rk_motion_blend(aiming->motion, aiming->world, entity, transform, aiming->blend).position;
    if (!rk_is_finite(position.x) || !rk_is_finite(position.y)) {
        return false;
    }
    *point = (rk_point){position.x, position.y};
    return true;
}

static double or_zero(float number) {
    return rk_is_finite(number) ? number : 0;
}

static rk_point find_subject(rk_screen_memory *screen, const choice *chosen, const rk_aiming *aiming) {
    rk_point subject = rk_area_center(aiming->map_bounds);
    screen->has_followed |= locate(aiming, chosen->camera.follow, &screen->followed_at);
    if (!rk_entity_is_none(chosen->camera.follow) && screen->has_followed) {
        subject = screen->followed_at;
    } else {
        locate(aiming, chosen->entity, &subject);
    }
    return (rk_point){subject.x + or_zero(chosen->camera.offset.x), subject.y + or_zero(chosen->camera.offset.y)};
}

static double drag(double anchor, double subject, float dead_zone) {
    const double slack = fmax(or_zero(dead_zone), 0) / 2;
    return fmin(fmax(anchor, subject - slack), subject + slack);
}

static rk_point confine(const rk_screen_memory *screen, rk_gaze gaze, rk_area bounds) {
    rk_viewport viewport = {gaze.center, gaze.zoom, (uint32_t)lround(screen->part.max.x - screen->part.min.x),
                            (uint32_t)lround(screen->part.max.y - screen->part.min.y)};
    rk_viewport_confine(&viewport, bounds);
    return viewport.center;
}

static rk_point between(rk_point from, rk_point to, double share) {
    return share < 1 ? (rk_point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share} : to;
}

static void follow(rk_screen_memory *screen, const choice *chosen, const rk_aiming *aiming, bool is_new) {
    const rk_camera *camera = &chosen->camera;
    const bool had_followed = screen->has_followed;
    const rk_point subject = find_subject(screen, chosen, aiming);
    // A camera does not pan in from wherever it stood before it first had something to follow.
    const bool snaps = is_new || screen->has_followed != had_followed;
    screen->anchor = snaps ? subject
                           : (rk_point){drag(screen->anchor.x, subject.x, camera->dead_zone.x),
                                        drag(screen->anchor.y, subject.y, camera->dead_zone.y)};
    rk_viewport allowed = {0};
    rk_viewport_set_zoom(&allowed, camera->zoom);
    rk_gaze wanted = {screen->anchor, allowed.zoom};
    const rk_area bounds = {{camera->bounds_min.x, camera->bounds_min.y}, {camera->bounds_max.x, camera->bounds_max.y}};
    if (!rk_area_is_empty(bounds) && isfinite(bounds.min.x + bounds.min.y + bounds.max.x + bounds.max.y)) {
        wanted.center = confine(screen, wanted, bounds);
    }
    if (camera->keep_in_map) {
        wanted.center = confine(screen, wanted, aiming->map_bounds);
    }
    const double share = camera->lag > 0 && !snaps ? 1 - exp(-(double)aiming->dt / camera->lag) : 1;
    screen->own = (rk_gaze){between(screen->own.center, wanted.center, share), wanted.zoom};
}

static void blend_over(rk_screen_memory *screen, float seconds, float dt) {
    screen->blend_progress = seconds > 0 ? fmin(screen->blend_progress + dt / seconds, 1) : 1;
    const double progress = screen->blend_progress;
    const double eased = progress * progress * (3 - 2 * progress);
    const rk_gaze from = screen->blend_from;
    screen->unshaken.center = between(from.center, screen->own.center, eased);
    screen->unshaken.zoom = eased < 1 ? from.zoom * pow(screen->own.zoom / from.zoom, eased) : screen->own.zoom;
}

static double shake_of(const rk_screen_memory *screen) {
    const double left = screen->shake_left > 0 ? screen->shake_left / screen->shake_seconds : 0;
    return screen->shake_pixels * left * left;
}

// Two waves on each axis, of unrelated rates, look random at any frame rate.
static void shake(rk_screen_memory *screen, double clock, float dt) {
    const double reach = shake_of(screen) / 2;
    screen->shake_left -= dt;
    screen->shown = screen->unshaken;
    screen->shown.center.x += reach * (sin(clock * 71) + sin(clock * 113 + 1));
    screen->shown.center.y += reach * (sin(clock * 83 + 2) + sin(clock * 101 + 3));
}

bool rk_cameras_aim(rk_cameras *cameras, const rk_aiming *aiming) {
    choice choices[RK_MAX_SCREENS] = {0};
    choose(aiming->world, choices);
    split(cameras, choices);
    cameras->clock += aiming->dt;
    bool has_any = false;
    for (size_t i = 0; i < RK_MAX_SCREENS; i++) {
        rk_screen_memory *screen = &cameras->screens[i];
        const rk_entity entity = choices[i].entity;
        const uint64_t camera = screen->is_shown ? rk_owner_key(entity, rk_world_stamp(aiming->world, entity)) : 0;
        const bool is_new = camera != screen->camera;
        if (is_new) {
            screen->blend_from = screen->unshaken;
            screen->blend_progress = screen->camera != 0 ? 0 : 1;
            screen->has_followed = false;
            screen->camera = camera;
        }
        if (screen->is_shown) {
            follow(screen, &choices[i], aiming, is_new);
            blend_over(screen, choices[i].camera.blend_seconds, aiming->dt);
            has_any = true;
        }
        shake(screen, cameras->clock, aiming->dt);
    }
    return has_any;
}

void rk_cameras_show_whole(rk_cameras *cameras, rk_gaze gaze) {
    rk_screen_memory *screen = &cameras->screens[0];
    screen->is_shown = true;
    screen->part = (rk_area){.max = cameras->framing.size};
    screen->unshaken = gaze;
    shake(screen, cameras->clock, 0);
}

void rk_cameras_shake(rk_cameras *cameras, uint32_t screen, float pixels, float seconds) {
    for (uint32_t i = 0; i < RK_MAX_SCREENS && seconds > 0 && rk_is_finite(pixels + seconds); i++) {
        rk_screen_memory *shaken = &cameras->screens[i];
        if ((screen == RK_ALL_SCREENS || screen == i) && pixels >= shake_of(shaken)) {
            shaken->shake_pixels = pixels;
            shaken->shake_seconds = seconds;
            shaken->shake_left = seconds;
        }
    }
}

// Keeps a cloud for each emitter and burst, and decides how many particles each gets.
#include "modules/particles/particles.h"

#include "ecs/store.h"
#include "modules/particles/cloud.h"
#include "modules/sprite/motion.h"
#include <retick/pace.h>

/// How long a mispredicted burst takes to go.
#define FADE_SECONDS 0.1f
/// A longer frame is a hitch, and would throw particles through walls.
#define LONGEST_STEP 0.1f
/// The longest that an emitter is run for a still, and in how many steps.
#define LONGEST_STILL 3.0f
enum { STILL_STEPS = 30 };

typedef struct source {
    rk_cloud cloud;
    uint64_t owner;  ///< The key of its emitter, or 0 if that is gone.
    uint64_t effect; ///< The id of its burst, or 0.
    uint64_t seen_in;
    float owed;        ///< The part of a particle that is due.
    float until_burst; ///< In seconds.
    uint32_t edition;  ///< Of the look that its still was made with.
    bool is_on, is_fading;
} source;

struct rk_particles {
    rk_particles_desc desc;
    rk_particle_looks looks;
    /// The first `source_count` are in use, oldest first. The rest are kept for their memory.
    RK_ARRAY(source *) sources;
    size_t source_count;
    rk_map by_owner;
    uint64_t frame;
    uint32_t alive;
    rk_rng rng;
};

rk_particles *rk_particles_create(const rk_particles_desc *desc) {
    rk_particles *particles = RK_NEW(rk_particles, 1);
    particles->desc = *desc;
    particles->rng = rk_rng_for(1, (rk_entity){0});
    return particles;
}

void rk_particles_destroy(rk_particles *particles) {
    for (size_t i = 0; i < particles->sources.count; i++) {
        rk_cloud_free(&particles->sources.items[i]->cloud);
        free(particles->sources.items[i]);
    }
    rk_array_free(&particles->sources);
    rk_map_free(&particles->by_owner);
    rk_particle_looks_free(&particles->looks);
    free(particles);
}

uint32_t rk_particles_count(const rk_particles *particles) {
    return particles->alive;
}

/// Returns NULL if there are too many.
static source *add_source(rk_particles *particles, rk_vec2 position) {
    if (particles->source_count == RK_MAX_CLOUDS) {
        return NULL;
    }
    if (particles->source_count == particles->sources.count) {
        rk_array_push(&particles->sources, RK_NEW(source, 1));
    }
    source *added = particles->sources.items[particles->source_count++];
    rk_cloud cloud = added->cloud;
    cloud.count = cloud.alive = 0;
    cloud.origin = cloud.position = position;
    cloud.seconds = rk_rng_range(&particles->rng, 0, 100);
    cloud.opacity = 1;
    *added = (source){cloud};
    return added;
}

static rk_particle_look *look_of(rk_particles *particles, const rk_emitter *emitter) {
    return rk_particle_looks_find(&particles->looks, particles->desc.assets, emitter->style, emitter->preset,
                                  particles->desc.report);
}

void rk_particles_stand_in(rk_particles *particles, rk_particle_style_ref file, const rk_particle_style *style) {
    // The file may well be broken while it is being mended.
    rk_report quiet = {0};
    rk_particle_look_stand_in(rk_particle_looks_find(&particles->looks, particles->desc.assets, file, 0, &quiet),
                              style);
}

/// Those that would be over a budget are never born.
static void give_birth(rk_particles *particles, rk_cloud *cloud, float wanted, rk_emitter_path path) {
    const float own_room = (float)cloud->look->style->budget - (float)cloud->alive;
    const float room = rk_min(own_room, (float)particles->desc.budget - (float)particles->alive);
    if (wanted >= 1 && room >= 1) {
        particles->alive -= cloud->alive;
        rk_cloud_give_birth(cloud, (uint32_t)rk_min(wanted, room), path, &particles->rng);
        particles->alive += cloud->alive;
    }
}

void rk_particles_add_burst(rk_particles *particles, const rk_burst *burst, uint64_t effect) {
    source *added = particles->alive < particles->desc.budget ? add_source(particles, burst->at) : NULL;
    if (added == NULL) {
        return;
    }
    rk_cloud *cloud = &added->cloud;
    added->effect = effect;
    cloud->emitter = (rk_emitter){
        burst->style, burst->preset, 1, burst->scale, burst->color, burst->layer, .in_real_time = burst->in_real_time};
    cloud->look = look_of(particles, &cloud->emitter);
    cloud->rotation = burst->rotation;
    const rk_particle_style *style = cloud->look->style;
    const float usual = style->burst != 0 ? (float)style->burst : style->rate;
    give_birth(particles, cloud, (burst->count != 0 ? (float)burst->count : usual) * particles->desc.density + 0.5f,
               (rk_emitter_path){burst->at});
}

void rk_particles_burst(rk_particles *particles, rk_value burst) {
    if (burst.type->id == RK_TYPE(rk_burst)->id) {
        rk_particles_add_burst(particles, burst.data != NULL ? burst.data : burst.type->defaults, 0);
    }
}

void rk_particles_fade(rk_particles *particles, uint64_t effect) {
    for (size_t i = 0; i < particles->source_count; i++) {
        particles->sources.items[i]->is_fading |= particles->sources.items[i]->effect == effect;
    }
}

static void move(rk_particles *particles, rk_cloud *cloud, float seconds, const rk_tiles *tiles) {
    if (seconds > 0) {
        particles->alive -= cloud->alive;
        rk_cloud_move(cloud, seconds, tiles);
        particles->alive += cloud->alive;
    }
}

static void emit(rk_particles *particles, source *from, rk_emitter_path path) {
    rk_cloud *cloud = &from->cloud;
    const rk_particle_style *style = cloud->look->style;
    const float amount = cloud->emitter.amount * particles->desc.density;
    from->until_burst = from->is_on ? from->until_burst - path.seconds : 0;
    from->is_on = amount > 0;
    if (!from->is_on) {
        return;
    }
    if (from->until_burst <= 0) {
        from->until_burst = style->burst_every > 0 ? rk_max(from->until_burst + style->burst_every, 0) : RK_FOREVER;
        give_birth(particles, cloud, (float)style->burst * amount + 0.5f, (rk_emitter_path){cloud->position});
    }
    const float distance = rk_vec2_distance(path.from, cloud->position);
    const float due = from->owed + (style->rate * path.seconds + style->rate_by_distance * distance / 100) * amount;
    give_birth(particles, cloud, due, path);
    from->owed = rk_is_finite(due) ? due - rk_floor(due) : 0;
}

static float seconds_for(const rk_particles_step *step, const rk_emitter *emitter, rk_entity entity) {
    const float seconds = step->seconds * (emitter->in_real_time ? 1 : rk_world_pace(step->world, entity));
    // A pace can be any number, and an age below 0 would lie outside the tables of a look.
    return seconds > 0 ? rk_min(seconds, LONGEST_STEP) : 0;
}

static source *source_of(rk_particles *particles, uint64_t owner, rk_vec2 position) {
    uint64_t address = 0;
    if (rk_map_get(&particles->by_owner, owner, &address)) {
        return (source *)(uintptr_t)address;
    }
    source *added = add_source(particles, position);
    if (added != NULL) {
        added->owner = owner;
        rk_map_put(&particles->by_owner, owner, (uintptr_t)added);
    }
    return added;
}

/// A stream is shown once it is in full flow, and a burst early in its life.
static void make_still(rk_particles *particles, source *own, const rk_tiles *tiles, rk_entity entity) {
    rk_cloud *cloud = &own->cloud;
    const rk_particle_style *style = cloud->look->style;
    const float seconds = style->rate > 0 ? style->life.max : (style->life.min + style->life.max) / 6;
    const float stride = seconds > 0 ? rk_min(seconds, LONGEST_STILL) / STILL_STEPS : 0;
    particles->alive -= cloud->alive;
    particles->rng = rk_rng_for(1, entity);
    cloud->count = cloud->alive = 0;
    cloud->origin = cloud->position;
    cloud->seconds = 0;
    *own = (source){*cloud, own->owner, .seen_in = own->seen_in, .edition = cloud->look->edition};
    for (uint32_t i = 0; i < STILL_STEPS; i++) {
        move(particles, cloud, stride, tiles);
        emit(particles, own, (rk_emitter_path){cloud->position, stride});
    }
}

static void hold_still(rk_particles *particles, source *own, const rk_cloud *before, const rk_tiles *tiles,
                       rk_entity entity) {
    rk_cloud *cloud = &own->cloud;
    const bool has_moved = cloud->position.x != before->position.x || cloud->position.y != before->position.y;
    const bool is_same = cloud->look == before->look && cloud->look->edition == own->edition &&
                         cloud->emitter.amount == before->emitter.amount &&
                         cloud->emitter.scale == before->emitter.scale && cloud->rotation == before->rotation;
    cloud->origin = cloud->position;
    if (!is_same || (has_moved && cloud->look->style->on_tiles != RK_ON_TILES_PASS)) {
        make_still(particles, own, tiles, entity);
    }
}

static void run_emitter(rk_particles *particles, const rk_particles_step *step, rk_entity entity,
                        const rk_emitter *emitter) {
    const rk_transform pose = step->pose_of(step->user, entity);
    const uint64_t owner = rk_owner_key(entity, rk_world_stamp(step->world, entity));
    source *own = rk_is_finite(pose.position.x + pose.position.y) ? source_of(particles, owner, pose.position) : NULL;
    if (own == NULL) {
        return;
    }
    rk_cloud *cloud = &own->cloud;
    // A jump leaves no trail.
    const bool has_jumped = rk_vec2_distance(cloud->position, pose.position) > RK_TELEPORT_SPEED * step->seconds;
    const rk_emitter_path path = {has_jumped ? pose.position : cloud->position, seconds_for(step, emitter, entity)};
    const rk_cloud before = *cloud;
    own->seen_in = particles->frame;
    cloud->emitter = *emitter;
    cloud->look = look_of(particles, emitter);
    cloud->position = pose.position;
    cloud->rotation = pose.rotation;
    if (step->is_still) {
        hold_still(particles, own, &before, step->tiles, entity);
        return;
    }
    cloud->origin = cloud->look->style->attached || cloud->count == 0 ? pose.position : cloud->origin;
    move(particles, cloud, path.seconds, step->tiles);
    emit(particles, own, path);
}

static void run_emitters(rk_particles *particles, const rk_particles_step *step, rk_scope scope) {
    const rk_query_desc query = {.with = RK_TYPES(RK_TYPE(rk_transform), RK_TYPE(rk_emitter)), .scope = scope};
    for (rk_rows rows = rk_query_begin(step->world, &query); rk_query_next(&rows);) {
        for (uint32_t row = 0; row < rows.count; row++) {
            rk_emitter emitter;
            rk_rows_get(&rows, row, RK_TYPE(rk_emitter), &emitter);
            run_emitter(particles, step, rk_rows_entity(&rows, row), &emitter);
        }
    }
}

/// Runs a cloud that has no emitter. Returns false once it has ended.
static bool drift(rk_particles *particles, const rk_particles_step *step, source *orphan) {
    rk_cloud *cloud = &orphan->cloud;
    if (orphan->owner != 0) {
        rk_map_remove(&particles->by_owner, orphan->owner);
        orphan->owner = 0;
    }
    move(particles, cloud, seconds_for(step, &cloud->emitter, (rk_entity){0}), step->tiles);
    cloud->opacity -= orphan->is_fading ? step->seconds / FADE_SECONDS : 0;
    if (cloud->alive > 0 && cloud->opacity > 0 && !step->is_still) {
        return true;
    }
    particles->alive -= cloud->alive;
    return false;
}

void rk_particles_advance(rk_particles *particles, const rk_particles_step *step) {
    if (particles->desc.budget == 0) {
        return;
    }
    particles->frame++;
    rk_particle_looks_refresh(&particles->looks);
    run_emitters(particles, step, RK_SCOPE_SIMULATED);
    run_emitters(particles, step, RK_SCOPE_LOCAL);
    source **sources = particles->sources.items;
    size_t kept = 0;
    for (size_t i = 0; i < particles->source_count; i++) {
        source *next = sources[i];
        if (next->seen_in == particles->frame || drift(particles, step, next)) {
            sources[i] = sources[kept];
            sources[kept++] = next;
        }
    }
    particles->source_count = kept;
}

void rk_particles_paint(void *user, const rk_painting *painting) {
    const rk_particles *particles = user;
    const rk_particle_look *last = NULL;
    rk_particle_art art;
    for (size_t i = 0; i < particles->source_count; i++) {
        const rk_cloud *cloud = &particles->sources.items[i]->cloud;
        if (cloud->alive == 0) {
            continue;
        }
        if (last == NULL || cloud->look != last) {
            last = cloud->look;
            rk_particle_art_of(cloud->look, painting->images, &art);
        }
        rk_cloud_draw(cloud, &art, painting->frame);
    }
}

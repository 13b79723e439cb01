#include "runtime/timeline/succession.h"

#include "ecs/canonical.h"
#include "runtime/options.h"
#include "runtime/tasks.h"
#include "runtime/timeline/inside.h"

rk_scene *rk_succession_load(rk_game *next, const rk_terms *terms) {
    return rk_timeline_load_scene(next, terms, NULL);
}

bool rk_succession_restore(rk_scene *scene, const rk_scene *source, rk_report *report) {
    rk_keyframe present = {0};
    present.snapshot = rk_sim_save(source->sim, &present.size);
    const bool ok = rk_timeline_restore(scene->sim, &present, NULL, report) &&
                    rk_options_apply_changes_to_world(scene->game->options, source->game->options, scene->sim->world,
                                                      rk_assets_catalog(scene->game->assets), report);
    free(present.snapshot);
    rk_sim_accept_state(scene->sim);
    return ok;
}

rk_scene *rk_succession_retire(rk_game *previous) {
    rk_tasks_close(previous->tasks);
    rk_scene *scene = rk_scene_changes_retire(previous);
    rk_profiles_save(previous);
    return scene;
}

/// A system that has been switched off for failing may just have been mended.
static void forgive_failures(rk_sim *sim) {
    rk_bank *const banks[] = {sim->failures_bank, sim->hook_failures_bank};
    for (size_t i = 0; i < RK_COUNT(banks); i++) {
        if (((const rk_failures *)rk_strip_read(&banks[i]->strip, 0))->count > 0) {
            memset(rk_strip_write(&banks[i]->strip, 0), 0, banks[i]->strip.row_size);
            sim->world->is_edited = true;
        }
    }
}

void rk_succession_wake_for_maps(rk_scene *scene, const rk_scene *other) {
    static const rk_rect everywhere = {{-1e30f, -1e30f}, {1e30f, 1e30f}};
    rk_world *world = scene->sim->world;
    if (scene->tiles_hash != other->tiles_hash && world->after_tile_change != NULL) {
        world->after_tile_change(world, everywhere);
        world->is_edited = true;
        rk_sim_accept_state(scene->sim);
    }
}

static void move_timeline(rk_timeline_state *next, rk_timeline_state *previous) {
    rk_timeline_drop_arrival(previous);
    rk_timeline_free(next);
    *next = *previous;
    *previous = (rk_timeline_state){0};
}

static void convert_value(const rk_layout *from, const uint8_t *value, const rk_layout *to, uint8_t *converted) {
    uint8_t packed[RK_MAX_COMMAND_SIZE];
    uint8_t *end = packed;
    for (const rk_leaf *leaf = from->leaves; leaf < from->leaves + from->leaf_count; leaf++) {
        end = rk_leaf_copy_canonical(end, value + leaf->offset, leaf);
    }
    rk_text described = {0};
    rk_arena arena = {0};
    rk_schema_write(from->type->name, from, &described);
    const rk_schema schema = rk_schema_read(&(rk_reader){(const uint8_t *)described.items, described.count}, &arena);
    rk_schema_convert(&schema, packed, to, converted);
    rk_arena_free(&arena);
    rk_array_free(&described);
}

static void convert_log(rk_command_log *log, const rk_sim *sim, const rk_command_log *old_log, const rk_sim *old_sim) {
    for (size_t i = 0; i < old_log->entries.count; i++) {
        const rk_log_entry *old = &old_log->entries.items[i];
        const rk_layout *layout = old->type != NULL ? rk_registry_find_id(&sim->world->registry, old->type->id) : NULL;
        if (old->type == NULL) {
            rk_command_log_add(log, *old);
        } else if (layout != NULL && layout->type->purpose == old->type->purpose) {
            convert_value(rk_registry_find_id(&old_sim->world->registry, old->type->id),
                          rk_command_log_value(old_log, old).data, layout,
                          rk_command_log_add(log, (rk_log_entry){0, old->player, old->kind, layout->type}));
        }
    }
}

static void carry_session(rk_scene *scene, const rk_scene *retired) {
    rk_session_state *session = &scene->game->session;
    rk_session_state *old = &retired->game->session;
    rk_local_players *local = &session->local_players;
    session->desc = old->desc;
    session->seating = old->seating;
    session->watcher = old->watcher;
    old->desc = (rk_session_desc){0};
    old->watcher = NULL;
    if (session->watcher != NULL) {
        rk_watcher_leave_game(session->watcher);
    }
    local->wanted = old->local_players.wanted;
    local->managed = old->local_players.managed;
    convert_log(&local->waiting, scene->sim, &old->local_players.waiting, retired->sim);
    convert_log(&local->join_data, scene->sim, &old->local_players.join_data, retired->sim);
}

static void carry_clocks(rk_game *next, const rk_game *previous) {
    next->clock = previous->clock;
    next->clock.is_paused &= !next->clock.waits_for_reload;
    next->clock.is_held &= !next->clock.waits_for_reload;
    next->clock.waits_for_reload = false;
    next->frame.mode = previous->frame.mode;
    next->frame.number = previous->frame.number;
    next->frame.time = previous->frame.time;
    next->frame.unscaled_time = previous->frame.unscaled_time;
    next->changes.fade = previous->changes.fade;
    next->changes.fade_seconds = previous->changes.fade_seconds;
}

void rk_succession_start(rk_scene *scene, rk_scene *retired) {
    rk_game *next = scene->game;
    rk_game *previous = retired->game;
    move_timeline(&next->timeline, &previous->timeline);
    carry_session(scene, retired);
    carry_clocks(next, previous);
    rk_frame_input_take_over(&next->input, &previous->input);
    rk_profiles_load(next);
    forgive_failures(scene->sim);
    rk_succession_wake_for_maps(scene, retired);
    rk_game_start(next, NULL);
    if (rk_game_is_over(previous)) {
        rk_game_quit(next, atomic_load(&previous->status));
    }

    // What the new code makes of the state from here on is not what the tape has.
    next->timeline.is_astray = true;
    // Whatever start hooks order has to wait for the segment.
    rk_game_guard_world(next, true);
    rk_timeline_switch_scene(next, scene, false);
    rk_game_guard_world(next, false);
    if (!next->timeline.is_playing_back) {
        rk_timeline_begin_segment(next, RK_ORIGIN_RELOAD);
        rk_scene_changes_follow_ticks(next);
    }
}

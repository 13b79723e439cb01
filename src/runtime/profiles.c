#include "runtime/profiles.h"

#include "base/os/path.h"
#include "runtime/game.h"
#include "runtime/options.h"
#include "runtime/values.h"
#include "sim/players.h"

/// A slider that is being dragged changes its setting in every frame.
#define SECONDS_BETWEEN_SAVES 1.0

static bool has_changes(const rk_profiles *profiles) {
    bool has_any = false;
    for (size_t i = 0; i < profiles->all.count; i++) {
        const rk_profile *profile = &profiles->all.items[i];
        has_any |= memcmp(profile->value, profile->saved, profile->type->size) != 0;
    }
    return has_any;
}

static void save_if_due(void *user, const rk_frame *frame) {
    rk_profiles *profiles = user;
    if (frame->unscaled_time >= profiles->next_save_at && has_changes(profiles)) {
        profiles->next_save_at = frame->unscaled_time + SECONDS_BETWEEN_SAVES;
        rk_profiles_save(frame->game);
    }
}

static rk_profile *find_profile(const rk_profiles *profiles, const rk_type *type) {
    for (size_t i = 0; i < profiles->all.count; i++) {
        if (profiles->all.items[i].type->id == type->id) {
            return &profiles->all.items[i];
        }
    }
    return NULL;
}

static void declare(rk_game *game, const rk_type *type) {
    rk_profiles *profiles = &game->profiles;
    const rk_profile profile = {type, rk_arena_alloc(&profiles->arena, 1, type->size),
                                rk_arena_alloc(&profiles->arena, 1, type->size)};
    rk_value_set_defaults(type, profile.value);
    memcpy(profile.saved, profile.value, type->size);
    rk_array_push(&profiles->all, profile);
    rk_builder_add_service(game->parts, &(rk_service_desc){.name = type->name, .instance = profile.value});
}

void rk_profiles_declare(rk_game *game) {
    rk_profiles *profiles = &game->profiles;
    for (size_t i = 0; i < game->parts->modules.count; i++) {
        for (const rk_type *const *type = game->parts->modules.items[i]->types; type != NULL && *type != NULL; type++) {
            if ((*type)->purpose == RK_PURPOSE_PROFILE && find_profile(profiles, *type) == NULL) {
                declare(game, *type);
            }
        }
    }
    if (profiles->all.count == 0) {
        return;
    }
    const char *folder = rk_user_data_folder(&profiles->arena, game->parts->project.name);
    if (folder != NULL && !game->desc.ignores_user) {
        profiles->path = rk_path_join(&profiles->arena, folder, "profile.json");
    }
    rk_builder_add_hook(game->parts, &(rk_hook_desc){.name = "rk_profile",
                                                     .phase = RK_PHASE_LATE_UPDATE,
                                                     .order = INT32_MAX,
                                                     .run = save_if_due,
                                                     .user = profiles});
}

void rk_profiles_take_change(rk_game *game, const rk_profile_change *change) {
    const rk_session_state *session = &game->session;
    const rk_profile *profile = find_profile(&game->profiles, change->profile);
    const bool is_local = change->player < session->seating.seat_count &&
                          (session->seating.own_seats & rk_player_bit(change->player)) != 0;
    if (profile != NULL && is_local && session->desc.replay == NULL && !game->timeline.is_playing_back &&
        !session->desc.has_bots) {
        rk_profile_change_apply(change, profile->value);
    }
}

void rk_profiles_free(rk_profiles *profiles) {
    rk_array_free(&profiles->all);
    rk_arena_free(&profiles->arena);
}

#include "host/reload/handover.h"

#include "host/screen.h"
#include "host/sound.h"
#include "host/stage_parts.h"
#include "modules/sound/service.h"
#include "modules/ui/ui.h"
#include "runtime/game.h"
#include "runtime/scene_instance.h"

static void carry_window(rk_game *next, const rk_game *previous) {
    rk_screen *screen = RK_SERVICE(next->services, rk_screen, NULL);
    const rk_screen *old = RK_SERVICE(previous->services, rk_screen, NULL);
    screen->is_watched = old->is_watched;
    atomic_store(&screen->width, atomic_load(&old->width));
    atomic_store(&screen->height, atomic_load(&old->height));
    atomic_store(&next->window.renderer, rk_game_renderer(previous));
    atomic_store(&next->window.scale, atomic_load(&previous->window.scale));
    rk_game_set_fullscreen(next, rk_game_is_fullscreen(previous));
}

static void carry_view(rk_scene *scene, rk_scene *retired) {
    rk_stage *stage = RK_SERVICE(scene->services, rk_shared_stage, NULL)->stage;
    const rk_stage *old = RK_SERVICE(retired->services, rk_shared_stage, NULL)->stage;
    *stage->cameras = *old->cameras;
    stage->first_sprites = old->first_sprites;
}

static void carry_overlays(rk_game *next, rk_game *previous) {
    rk_map *shown = &RK_SERVICE(next->services, rk_ui, NULL)->overlay_is_shown;
    rk_map *old = &RK_SERVICE(previous->services, rk_ui, NULL)->overlay_is_shown;
    rk_map_free(shown);
    *shown = *old;
    *old = (rk_map){0};
}

static void carry_sound(rk_game *next, rk_game *previous) {
    rk_audio *audio = RK_SERVICE(next->services, rk_audio, NULL);
    rk_audio_take_over(audio, RK_SERVICE(previous->services, rk_audio, NULL));
    // It may have just been given its first sound.
    if (audio->mixer.channel_count == 0 && RK_SERVICE(next->services, rk_screen, NULL)->is_watched) {
        rk_game_want_sound(next);
    }
}

void rk_hand_over_host(rk_scene *scene, rk_scene *retired) {
    carry_window(scene->game, retired->game);
    carry_view(scene, retired);
    carry_overlays(scene->game, retired->game);
    carry_sound(scene->game, retired->game);
}

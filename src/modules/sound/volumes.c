// The user's volumes, and their file.
#include "modules/sound/service.h"
#include "runtime/game.h"

/// A slider that is being dragged changes in every frame.
#define SECONDS_BEFORE_SAVING 0.5f

static const char *const bus_names[RK_BUS_COUNT + 1] = {
    [RK_BUS_EFFECTS] = "effects", [RK_BUS_MUSIC] = "music", [RK_BUS_AMBIENCE] = "ambience",
    [RK_BUS_SPEECH] = "speech",   [RK_BUS_UI] = "ui",       [RK_BUS_MASTER] = "master"};

void rk_audio_load_volumes(rk_audio *audio) {
    const rk_node root = rk_user_file_open(&audio->saved_volumes, audio->game, "audio.json");
    const rk_node volumes = rk_node_member(&root, "volumes");
    if (!rk_node_is_object(&volumes)) {
        return;
    }
    rk_node_check_keys(&volumes, bus_names);
    for (size_t bus = 0; bus < RK_BUS_COUNT; bus++) {
        const rk_node volume = rk_node_member(&volumes, bus_names[bus]);
        const double number = json_is_number(volume.value) ? json_number_value(volume.value) : -1;
        if (number >= 0 && number <= 1) {
            audio->mixer.volumes[bus] = (float)number;
        } else if (rk_node_is_given(&volume)) {
            rk_node_refuse(&volume, "a number from 0 to 1");
        }
    }
}

void rk_audio_save_volumes(rk_audio *audio, float seconds) {
    if (audio->seconds_until_saving > 0 && audio->seconds_until_saving <= seconds) {
        rk_user_file_save(&audio->saved_volumes);
    }
    audio->seconds_until_saving = rk_max(audio->seconds_until_saving - seconds, 0);
}

float rk_audio_volume(const rk_audio *audio, rk_bus bus) {
    RK_CHECK_GAME_THREAD(audio->game->tasks);
    return (unsigned)bus < RK_BUS_COUNT ? audio->mixer.volumes[bus] : 0;
}

void rk_audio_set_volume(rk_audio *audio, rk_bus bus, float volume) {
    if ((unsigned)bus < RK_BUS_COUNT && rk_audio_volume(audio, bus) != rk_within(volume, 0, 1)) {
        audio->mixer.volumes[bus] = rk_within(volume, 0, 1);
        json_t *volumes = rk_user_file_object(audio->saved_volumes.document.root, "volumes");
        json_object_set_new(volumes, bus_names[bus], json_real(audio->mixer.volumes[bus]));
        audio->seconds_until_saving = SECONDS_BEFORE_SAVING;
    }
}

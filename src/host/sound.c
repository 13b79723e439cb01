// Puts sound into a game, and chooses where it goes.
#include "host/sound.h"

#include "assets/manager.h"
#include "assets/settings.h"
#include "audio/codes.h"
#include "base/pack.h"
#include "host/backend_library.h"
#include "host/sound_notices.h"
#include "modules/sound/service.h"
#include "runtime/game.h"
#include <math.h>
#include <rk_sound_hooks_module.h>
#include <rk_sound_module.h>

static void apply_settings(rk_sound_facts *facts, const json_t *settings, const char *file, rk_report *report) {
    static const char *const keys[] = {"loop_start", "loop_end"};
    double frames[] = {(double)facts->loop_start, (double)facts->loop_end};
    for (size_t i = 0; i < RK_COUNT(keys); i++) {
        const json_t *seconds = json_object_get(settings, keys[i]);
        if (seconds != NULL) {
            frames[i] = json_is_number(seconds) ? round(json_number_value(seconds) * facts->rate) : -1;
        }
    }
    frames[1] = fmin(frames[1], (double)facts->frames);
    if (frames[0] >= 0 && frames[0] < frames[1]) {
        facts->loop_start = (uint64_t)frames[0];
        facts->loop_end = (uint64_t)frames[1];
    } else {
        rk_setting_refuse(report, file, keys[frames[1] < 0], "seconds within the sound, with the start before the end");
    }
}

bool rk_sound_file_load(rk_sound_clip *clip, const char *file, rk_report *report) {
    rk_error cause = {0};
    const rk_decoder_backend *decoder = rk_backend_load_for_good(
        "librk_backend_sndfile" RK_LIBRARY_ENDING, RK_DECODER_BACKEND_SYMBOL, RK_DECODER_BACKEND_FORMAT, &cause);
    if (decoder == NULL) {
        return rk_report_error(
            report, RK_CODE_SOUND_NO_DECODER, (rk_place){file},
            "the backend that reads sounds did not load (%s); install libsndfile and build Retick again",
            cause.message);
    }
    if (!rk_sound_clip_load(clip, file, decoder, report)) {
        return false;
    }
    json_t *settings = rk_import_settings(file);
    apply_settings(&clip->facts, settings, file, report);
    json_decref(settings);
    return true;
}

/// An exported server has an empty file for each sound, and no decoder.
static rk_sound_clip *import_silence(rk_import *import) {
    if (!rk_path_is_packed(import->file) || !rk_pack_is_empty_file(import->file)) {
        return NULL;
    }
    rk_sound_clip *clip = rk_import_alloc(import, 1, sizeof *clip);
    clip->facts = (rk_sound_facts){.rate = RK_MIN_SOUND_RATE, .channels = 1, .frames = 1, .loop_end = 1};
    rk_array_push(&clip->samples, 0);
    return clip;
}

static void *import_sound(rk_import *import, void *user) {
    (void)user;
    rk_sound_clip *silence = import_silence(import);
    if (silence != NULL) {
        return silence;
    }
    rk_sound_clip *clip = rk_import_alloc(import, 1, sizeof *clip);
    rk_import_depend_on_settings(import);
    return rk_sound_file_load(clip, import->file, import->report) ? clip : NULL;
}

static void destroy_sound(void *value, void *user) {
    (void)user;
    rk_sound_clip_free(value);
}

const rk_output_backend *rk_sound_device_backend(rk_error *cause) {
    return rk_backend_load_for_good("librk_backend_openal" RK_LIBRARY_ENDING, RK_OUTPUT_BACKEND_SYMBOL,
                                    RK_OUTPUT_BACKEND_FORMAT, cause);
}

static void open_openal(rk_audio *audio, bool is_loopback) {
    rk_error cause = {0};
    const rk_output_backend *backend = rk_sound_device_backend(&cause);
    if (backend == NULL || !rk_audio_open(audio, backend, is_loopback, &cause)) {
        rk_report_warning(audio->game->report, RK_CODE_NO_SOUND_DEVICE, (rk_place){0},
                          "the game is silent, as there is no sound device (%s); connect one and start again, or set "
                          "audio.output=silent",
                          cause.message);
        rk_audio_open(audio, &rk_silent_output, false, NULL);
    }
}

static bool output_is(const rk_game *game, const char *name) {
    return strcmp(rk_options_text(game->options, "audio.output"), name) == 0;
}

static bool has_sounds(const rk_game *game) {
    const rk_catalog *catalog = rk_assets_catalog(game->assets);
    for (size_t i = 0; i < catalog->assets.count; i++) {
        if (rk_asset_has_kind(&catalog->assets.items[i], "sound")) {
            return true;
        }
    }
    return false;
}

void rk_game_want_sound(rk_game *game) {
    if (output_is(game, "auto") && has_sounds(game)) {
        open_openal(RK_SERVICE(game->services, rk_audio, NULL), false);
    }
}

static void *create_audio(rk_services *services, void *user, rk_error *err) {
    (void)user;
    rk_game *game = RK_SERVICE(services, rk_game, err);
    rk_audio *audio = rk_audio_create(game);
    if (output_is(game, "silent")) {
        rk_audio_open(audio, &rk_silent_output, false, NULL);
    } else if (output_is(game, "device") || output_is(game, "loopback")) {
        open_openal(audio, output_is(game, "loopback"));
    }
    return audio;
}

static void destroy_audio(void *instance, void *user) {
    (void)user;
    rk_audio_destroy(instance);
}

static rk_audio *audio_of(const rk_frame *frame) {
    return RK_SERVICE(frame->services, rk_audio, NULL);
}

static void take_reloaded(void *user, const rk_asset_reloaded *event, rk_delivery *delivery) {
    (void)delivery;
    rk_audio_reload(user, event->id);
}

static void take_added(void *user, const rk_asset_added *event, rk_delivery *delivery) {
    (void)delivery;
    rk_audio_reload(user, event->id);
}

static void start_scene(void *user, rk_scene *scene) {
    (void)user;
    rk_audio *audio = RK_SERVICE(rk_scene_services(scene), rk_audio, NULL);
    rk_sound_shelf_forget_streams(&audio->shelf);
    // The last scene's cameras say nothing of where this one's sounds are.
    audio->mixer.listener_count = 0;
    rk_painters *painters = RK_SERVICE(rk_scene_services(scene), rk_painters, NULL);
    rk_array_push(painters, rk_sound_notices_painter(audio));
    RK_SUBSCRIBE(audio->game->events, rk_asset_reloaded, take_reloaded, .user = audio, .owner = scene);
    RK_SUBSCRIBE(audio->game->events, rk_asset_added, take_added, .user = audio, .owner = scene);
}

static void begin_frame(void *user, const rk_frame *frame) {
    (void)user;
    rk_audio_begin_frame(audio_of(frame), frame);
}

static void end_frame(void *user, const rk_frame *frame) {
    (void)user;
    rk_audio_end_frame(audio_of(frame), frame);
}

static bool check_output(const char *text, rk_error *err) {
    return rk_is_among(text, RK_STRINGS("auto", "device", "silent", "loopback")) ||
           rk_fail(err, 0, (rk_place){0}, "'%s' is not a sound output; use auto, device, silent or loopback", text);
}

void rk_builder_add_sound(rk_builder *builder) {
    static const char *const extensions[] = {".wav", ".ogg", ".oga", ".opus", ".flac", ".mp3", NULL};
    static const rk_option_desc options[] = {
        {"audio.output",
         RK_OPTION_TEXT,
         {.text = "auto"},
         .help = "auto, device, silent or loopback.",
         .check = check_output},
        {"audio.voices", RK_OPTION_INTEGER, {.integer = 64}, 1, 1024, "How many sounds can play at once."},
        {"audio.voices_per_sound", RK_OPTION_INTEGER, {.integer = 8}, 1, 1024, "How many of them can be one sound."},
    };
    for (size_t i = 0; i < RK_COUNT(options); i++) {
        rk_builder_add_option(builder, &options[i]);
    }
    const uint32_t every_mode = RK_MODE_PLAY | RK_MODE_PREVIEW | RK_MODE_EDIT;
    rk_builder_add_importer(builder, &(rk_importer){"sound", extensions, import_sound, destroy_sound});
    rk_builder_add_service(builder, &(rk_service_desc){"rk_audio", RK_LIFETIME_SINGLETON, create_audio, destroy_audio});
    rk_builder_add_module(builder, &rk_sound_module);
    rk_builder_add_module(builder, &rk_sound_hooks_module);
    rk_builder_add_scene_listener(builder, &(rk_scene_listener){.start = start_scene});
    rk_builder_add_hook(builder, &(rk_hook_desc){"rk_audio_clock", RK_PHASE_AUDIO, every_mode, .run = begin_frame});
    rk_builder_add_hook(builder, &(rk_hook_desc){"rk_audio_mix", RK_PHASE_PUBLISH, .order = 1, .run = end_frame});
}

#include "modules/sound/shelf.h"

#include "audio/clip.h"

#define NOTICE_SECONDS 4.0f

static size_t index_of(const rk_sound_shelf *shelf, uint64_t id) {
    size_t index = 0;
    while (index < shelf->sounds.count && shelf->sounds.items[index].id != id) {
        index++;
    }
    return index;
}

static bool is_broken(const rk_shelved_sound *sound) {
    return sound->request == NULL && sound->asset == NULL;
}

const rk_loaded_asset *rk_sound_shelf_find(void *shelf, rk_sound_ref sound, bool *has_failed) {
    rk_sound_shelf *self = shelf;
    const size_t index = index_of(self, sound.id);
    if (index == self->sounds.count) {
        const rk_shelved_sound asked = {sound.id, rk_assets_request_id(self->assets, sound.id, "sound")};
        rk_array_push(&self->sounds, asked);
    }
    rk_shelved_sound *shelved = &self->sounds.items[index];
    if (shelved->request != NULL && (self->waits || rk_asset_request_is_ready(shelved->request))) {
        shelved->asset = rk_asset_request_finish(shelved->request, self->report);
        shelved->request = NULL;
    }
    *has_failed = is_broken(shelved);
    return shelved->asset;
}

void rk_sound_shelf_give_notice(rk_sound_shelf *shelf, uint64_t id) {
    const size_t index = index_of(shelf, id);
    if (index < shelf->sounds.count && is_broken(&shelf->sounds.items[index])) {
        shelf->sounds.items[index].notice_seconds = NOTICE_SECONDS;
    }
}

void rk_sound_shelf_age_notices(rk_sound_shelf *shelf, float seconds) {
    for (size_t i = 0; i < shelf->sounds.count; i++) {
        rk_shelved_sound *sound = &shelf->sounds.items[i];
        sound->notice_seconds = sound->notice_seconds > seconds ? sound->notice_seconds - seconds : 0;
    }
}

static void forget_at(rk_sound_shelf *shelf, size_t index) {
    rk_asset_request_cancel(shelf->sounds.items[index].request);
    rk_asset_release(shelf->sounds.items[index].asset);
    rk_array_remove(&shelf->sounds, index, 1);
}

void rk_sound_shelf_forget(rk_sound_shelf *shelf, uint64_t id) {
    const size_t index = index_of(shelf, id);
    if (index < shelf->sounds.count && !rk_asset_refresh(&shelf->sounds.items[index].asset)) {
        forget_at(shelf, index);
    }
}

void rk_sound_shelf_forget_streams(rk_sound_shelf *shelf) {
    for (size_t i = shelf->sounds.count; i-- > 0;) {
        const rk_loaded_asset *asset = shelf->sounds.items[i].asset;
        if (asset != NULL && ((const rk_sound_clip *)asset->value)->samples.count == 0) {
            forget_at(shelf, i);
        }
    }
}

void rk_sound_shelf_free(rk_sound_shelf *shelf) {
    while (shelf->sounds.count > 0) {
        forget_at(shelf, shelf->sounds.count - 1);
    }
    rk_array_free(&shelf->sounds);
}

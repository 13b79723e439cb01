#include "audio/container.h"

#include "audio/codes.h"
#include <string.h>

/// A program that writes a WAV to a pipe cannot know its size, and puts a huge one.
#define UNKNOWN_WAV_SIZE 0x7fff0000u
#define OGG_HEADER_SIZE 27
#define OGG_CHECKSUM_AT 22
#define OGG_IS_LAST_PAGE 4
#define OGG_POLYNOMIAL 0x04c11db7u
#define ID3_HEADER_SIZE 10
/// An MP3 that knows its length says so within this many bytes of its first frame.
#define MP3_HEADER_REACH 64
/// Tags come before the samples, but may come after a picture.
#define TAGS_REACH ((size_t)1 << 20)

static bool has_at(const rk_text *file, size_t at, const char *word) {
    return at <= file->count && strlen(word) <= file->count - at && memcmp(file->items + at, word, strlen(word)) == 0;
}

static uint32_t number_at(const rk_text *file, size_t at) {
    const uint8_t *bytes = (const uint8_t *)file->items + at;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static bool fail_as_cut(const rk_text *file, const char *where, rk_place place, rk_error *err) {
    return rk_fail(err, RK_CODE_SOUND_TRUNCATED, place,
                   "the sound is cut off after %zu bytes, %s; restore it, or export it again", file->count, where);
}

static bool check_wav(const rk_text *file, rk_place place, rk_error *err) {
    for (size_t at = strlen("RIFF....WAVE"); at + 8 <= file->count;) {
        const size_t size = number_at(file, at + 4);
        if (has_at(file, at, "data")) {
            return size <= file->count - at - 8 || size >= UNKNOWN_WAV_SIZE ||
                   fail_as_cut(file, "in the middle of its samples", place, err);
        }
        // A chunk of an odd size is padded, though not by every program.
        at += 8 + size;
        at += size % 2 == 1 && at < file->count && file->items[at] == '\0';
    }
    return fail_as_cut(file, "before its samples", place, err);
}

static uint32_t checksum_of_page(const uint8_t *page, size_t size) {
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        sum ^= i >= OGG_CHECKSUM_AT && i < OGG_CHECKSUM_AT + 4 ? 0 : (uint32_t)page[i] << 24;
        for (int bit = 0; bit < 8; bit++) {
            sum = sum << 1 ^ (sum >> 31) * OGG_POLYNOMIAL;
        }
    }
    return sum;
}

/// Returns more than `left` for a page that is not all there.
static size_t size_of_page(const uint8_t *page, size_t left) {
    const size_t header = OGG_HEADER_SIZE + (left < OGG_HEADER_SIZE ? 0u : page[OGG_HEADER_SIZE - 1]);
    size_t size = header;
    for (size_t i = OGG_HEADER_SIZE; i < header && header <= left; i++) {
        size += page[i];
    }
    return size;
}

static bool check_ogg(const rk_text *file, rk_place place, rk_error *err) {
    for (size_t at = 0;;) {
        const uint8_t *page = (const uint8_t *)file->items + at;
        const size_t size = size_of_page(page, file->count - at);
        if (size > file->count - at) {
            return fail_as_cut(file, "before its last page ends", place, err);
        }
        if (checksum_of_page(page, size) != number_at(file, at + OGG_CHECKSUM_AT)) {
            return rk_fail(err, RK_CODE_SOUND_CORRUPT, place,
                           "the sound is damaged: its page at byte %zu fails its checksum; restore it, or export it "
                           "again",
                           at);
        }
        if (page[5] & OGG_IS_LAST_PAGE) {
            return true;
        }
        at += size;
    }
}

static size_t size_of_id3(const rk_text *file) {
    if (!has_at(file, 0, "ID3") || file->count < ID3_HEADER_SIZE) {
        return 0;
    }
    size_t size = 0;
    for (size_t i = ID3_HEADER_SIZE - 4; i < ID3_HEADER_SIZE; i++) {
        size = size << 7 | ((uint8_t)file->items[i] & 0x7f);
    }
    return ID3_HEADER_SIZE + size;
}

static bool mp3_states_length(const rk_text *file, size_t start) {
    for (size_t at = start; at < start + MP3_HEADER_REACH; at++) {
        if (has_at(file, at, "Xing") || has_at(file, at, "Info")) {
            return true;
        }
    }
    return false;
}

/// A comment of Ogg and FLAC is its length, then "NAME=value" in any letter case. `name` ends with the equals sign.
static uint64_t number_in_tag(const rk_text *file, const char *name) {
    const size_t name_size = strlen(name);
    for (size_t at = 4; at < file->count && at < TAGS_REACH; at++) {
        char tag[32] = {0};
        const size_t size = number_at(file, at - 4);
        uint64_t number = 0;
        if (size <= name_size || size >= sizeof tag || size > file->count - at) {
            continue;
        }
        memcpy(tag, file->items + at, size);
        const bool is_number = rk_parse_uint(tag + name_size, &number) && number <= UINT32_MAX;
        tag[name_size] = '\0';
        if (is_number && rk_equal_ignoring_case(tag, name)) {
            return number;
        }
    }
    return 0;
}

bool rk_container_check(rk_container *container, const rk_text *file, rk_place place, rk_error *err) {
    *container = (rk_container){0};
    const size_t start = size_of_id3(file);
    if (start >= file->count) {
        return fail_as_cut(file, "before its samples", place, err);
    }
    if (has_at(file, 0, "RIFF")) {
        return check_wav(file, place, err);
    }
    if (has_at(file, 0, "OggS") || has_at(file, start, "fLaC")) {
        const uint64_t length = number_in_tag(file, "LOOPLENGTH=");
        container->loop_start = number_in_tag(file, "LOOPSTART=");
        container->loop_end = length != 0 ? container->loop_start + length : number_in_tag(file, "LOOPEND=");
        return !has_at(file, 0, "OggS") || check_ogg(file, place, err);
    }
    container->is_mp3 = start > 0 || has_at(file, 0, "\xff");
    container->guesses_length = container->is_mp3 && !mp3_states_length(file, start);
    return true;
}

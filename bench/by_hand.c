#include "by_hand.h"

#include "base/check.h"
#include "base/hash.h"
#include "base/memory.h"
#include <immintrin.h>
#include <stdlib.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2")))

enum { LANES = 8, CACHE_LINE = 64 };
enum { X, Y, DRIFT_X, DRIFT_Y, ROTATION, SCALE_X, SCALE_Y, FLOAT_COLUMNS };

struct by_hand {
    uint64_t now;
    uint32_t group_size;
    size_t stride; ///< Rows from one group to the next: whole vectors, so that no loop needs a tail.
    float *columns[FLOAT_COLUMNS];
    int32_t *fuses;
    uint8_t *state, *history; ///< `state` is one block that holds every column.
    size_t state_size;
    uint32_t history_ticks;
};

by_hand *by_hand_create(uint32_t count, uint32_t history_ticks) {
    by_hand *game = RK_NEW(by_hand, 1);
    game->group_size = count / GROUP_COUNT;
    game->stride = ((size_t)game->group_size + 15) / 16 * 16;
    // Staggered like the engine's pages: columns a multiple of 4 KiB apart would alias in the cache.
    const size_t column_size =
        (game->stride * GROUP_COUNT * sizeof(float) + 4095) / 4096 * 4096 + (size_t)5 * CACHE_LINE;
    game->state_size = column_size * FLOAT_COLUMNS + game->stride * sizeof(int32_t);
    game->state = memset(rk_alloc_aligned(CACHE_LINE, game->state_size), 0, game->state_size);
    game->history_ticks = history_ticks;
    game->history = rk_alloc(history_ticks, game->state_size);
    for (size_t column = 0; column < FLOAT_COLUMNS; column++) {
        game->columns[column] = (float *)(game->state + column * column_size);
    }
    game->fuses = (int32_t *)(game->state + FLOAT_COLUMNS * column_size);
    for (uint32_t i = 0; i < count; i++) {
        const size_t row = i / game->group_size * game->stride + i % game->group_size;
        game->columns[X][row] = first_position(i).x;
        game->columns[Y][row] = first_position(i).y;
        game->columns[DRIFT_X][row] = first_drift(i).x;
        game->columns[DRIFT_Y][row] = first_drift(i).y;
    }
    for (size_t row = 0; row < game->stride; row++) {
        game->fuses[row] = FUSE_TICKS;
    }
    return game;
}

void by_hand_destroy(by_hand *game) {
    free(game->history);
    rk_free_aligned(game->state);
    free(game);
}

static AVX2 void fall(float *drift_y, size_t rows, float gain) {
    for (size_t i = 0; i < rows; i += LANES) {
        _mm256_store_ps(drift_y + i, _mm256_add_ps(_mm256_load_ps(drift_y + i), _mm256_set1_ps(gain)));
    }
}

static AVX2 __m256i scramble(__m256i bits, __m256i key) {
    bits = _mm256_xor_si256(bits, _mm256_srli_epi32(bits, 16));
    bits = _mm256_xor_si256(_mm256_mullo_epi32(bits, _mm256_set1_epi32(0x21f0aaad)), key);
    bits = _mm256_xor_si256(bits, _mm256_srli_epi32(bits, 15));
    bits = _mm256_mullo_epi32(bits, _mm256_set1_epi32(0x735a2d97));
    return _mm256_xor_si256(bits, _mm256_srli_epi32(bits, 15));
}

static AVX2 __m256 draw(__m256i *counter, __m256i key) {
    *counter = _mm256_add_epi32(*counter, _mm256_set1_epi32((int32_t)0x9e3779b9));
    return _mm256_mul_ps(_mm256_cvtepi32_ps(_mm256_srli_epi32(scramble(*counter, key), 8)), _mm256_set1_ps(0x1p-24f));
}

static AVX2 void wander(float *drift_x, size_t rows, uint32_t first_index, uint64_t key) {
    __m256i index =
        _mm256_add_epi32(_mm256_set1_epi32((int32_t)first_index), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
    for (size_t i = 0; i < rows; i += LANES, index = _mm256_add_epi32(index, _mm256_set1_epi32(LANES))) {
        __m256i counter = scramble(_mm256_add_epi32(index, _mm256_set1_epi32((int32_t)key)), _mm256_set1_epi32(1));
        const __m256i stream = _mm256_add_epi32(index, _mm256_set1_epi32((int32_t)(key >> 32)));
        const __m256 turns = _mm256_cmp_ps(draw(&counter, stream), _mm256_set1_ps(0.02f), _CMP_LT_OQ);
        const __m256 heading =
            _mm256_add_ps(_mm256_set1_ps(-50), _mm256_mul_ps(_mm256_set1_ps(100), draw(&counter, stream)));
        _mm256_store_ps(drift_x + i, _mm256_blendv_ps(_mm256_load_ps(drift_x + i), heading, turns));
    }
}

static AVX2 void move(float *const *columns, size_t rows, float dt) {
    float *x = columns[X];
    float *y = columns[Y];
    const float *drift_x = columns[DRIFT_X];
    const float *drift_y = columns[DRIFT_Y];
    const __m256 step = _mm256_set1_ps(dt);
    for (size_t i = 0; i < rows; i += LANES) {
        _mm256_store_ps(x + i, _mm256_add_ps(_mm256_load_ps(x + i), _mm256_mul_ps(_mm256_load_ps(drift_x + i), step)));
        _mm256_store_ps(y + i, _mm256_add_ps(_mm256_load_ps(y + i), _mm256_mul_ps(_mm256_load_ps(drift_y + i), step)));
    }
}

static AVX2 void bounce(const float *y, float *drift_y, size_t rows, Rules rules) {
    for (size_t i = 0; i < rows; i += LANES) {
        const __m256 speed = _mm256_load_ps(drift_y + i);
        const __m256 is_below = _mm256_cmp_ps(_mm256_load_ps(y + i), _mm256_set1_ps(rules.ground), _CMP_GT_OQ);
        const __m256 hits = _mm256_and_ps(is_below, _mm256_cmp_ps(speed, _mm256_setzero_ps(), _CMP_GT_OQ));
        const __m256 rebound = _mm256_mul_ps(speed, _mm256_set1_ps(-rules.bounciness));
        _mm256_store_ps(drift_y + i, _mm256_blendv_ps(speed, rebound, hits));
    }
}

/// Returns whether any fuse has burnt out.
static AVX2 bool burn(int32_t *fuses, size_t rows) {
    const __m256i one = _mm256_set1_epi32(1);
    __m256i burnt_out = _mm256_setzero_si256();
    for (size_t i = 0; i < rows; i += LANES) {
        const __m256i left = _mm256_sub_epi32(_mm256_load_si256((const __m256i *)(fuses + i)), one);
        _mm256_store_si256((__m256i *)(fuses + i), left);
        burnt_out = _mm256_or_si256(burnt_out, _mm256_cmpgt_epi32(one, left));
    }
    return !_mm256_testz_si256(burnt_out, burnt_out);
}

void by_hand_tick(by_hand *game) {
    const Rules rules = *(const Rules *)RK_TYPE(Rules)->defaults;
    const float dt = 1.0f / RK_DEFAULT_TICK_RATE;
    const size_t stride = game->stride;
    const uint64_t key = rk_hash_combine(rk_hash_combine(rk_hash_combine(0, 0), game->now), rk_hash_name("wander"));
    fall(game->columns[DRIFT_Y], stride * GROUP_COUNT, rules.gravity * dt);
    wander(game->columns[DRIFT_X] + stride * GROUP_RESTLESS, stride, game->group_size * GROUP_RESTLESS, key);
    move(game->columns, stride * GROUP_COUNT, dt);
    for (size_t i = 0; i < GROUP_COUNT; i++) {
        if (i != GROUP_GHOST) {
            bounce(game->columns[Y] + stride * i, game->columns[DRIFT_Y] + stride * i, stride, rules);
        }
    }
    const bool must_despawn = burn(game->fuses, stride);
    RK_ASSERT(!must_despawn);
    game->now++;
}

static uint8_t *copy_of(const by_hand *game, uint64_t tick) {
    return game->history + tick % game->history_ticks * game->state_size;
}

void by_hand_save_and_tick(by_hand *game) {
    memcpy(copy_of(game, game->now), game->state, game->state_size);
    by_hand_tick(game);
}

void by_hand_restore(by_hand *game, uint32_t ticks) {
    game->now -= ticks;
    memcpy(game->state, copy_of(game, game->now), game->state_size);
}

bool by_hand_agrees_with(by_hand *game, rk_sim *sim) {
    while (game->now < rk_sim_now(sim)) {
        by_hand_tick(game);
    }
    while (rk_sim_now(sim) < game->now) {
        rk_sim_tick(sim);
    }
    bool agrees = true;
    for (uint32_t i = 0; agrees && i < game->group_size * GROUP_COUNT; i++) {
        const size_t row = i / game->group_size * game->stride + i % game->group_size;
        rk_transform transform;
        agrees = rk_world_get(rk_sim_world(sim), (rk_entity){i, 1}, RK_TYPE(rk_transform), &transform) &&
                 transform.position.x == game->columns[X][row] && transform.position.y == game->columns[Y][row];
    }
    return agrees;
}

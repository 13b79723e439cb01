#pragma once
#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A box, or with `radius` a circle. In metres, with y down.
typedef struct bench_body {
    float x, y;
    float width, height, radius;
    bool is_static;
} bench_body;

/// A world of the system's Box2D, with a gravity of 10, a friction of 0.6 and no sleep.
typedef struct box2d_peer box2d_peer;

box2d_peer *box2d_peer_create(const bench_body *bodies, uint32_t count);
void box2d_peer_destroy(box2d_peer *peer);
/// With 8 velocity and 3 position iterations.
void box2d_peer_step(box2d_peer *peer, float seconds);
/// Only `x` and `y` are set.
bench_body box2d_peer_body(const box2d_peer *peer, uint32_t index);

#ifdef __cplusplus
}
#endif

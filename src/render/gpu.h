#pragma once
#include "render/frame.h"

// What a backend that draws frames on a graphics card provides. It needs no window. Use a renderer from one thread at
// a time. Once a call has failed, the renderer is good only for closing.

typedef struct rk_gpu rk_gpu;
typedef struct rk_window rk_window;

typedef struct rk_gpu_desc {
    bool allows_emulation; ///< Accepts a device that is really the processor, if there is no other.
    bool vsync;
    /// Makes a surface of the window for the API's instance, and again if that is lost. NULL draws off screen.
    bool (*create_surface)(rk_window *window, void *instance, uint64_t *surface);
    rk_window *window;
    /// Unless it is NULL, the API's validation is turned on, and this gets each complaint, on any thread.
    void (*complain)(void *listener, const char *text);
    void *listener;
} rk_gpu_desc;

typedef struct rk_gpu_facts {
    const char *name; ///< The device's. It lasts as long as the renderer.
    bool is_emulated;
    uint32_t kept_textures, kept_chunks;
    uint64_t uploads; ///< Of textures and chunks, so far.
} rk_gpu_facts;

/// Changes with this table and with everything that a frame holds.
#define RK_GPU_BACKEND_FORMAT 1
/// The name under which a backend's library exports its table.
#define RK_GPU_BACKEND_SYMBOL "rk_gpu_backend_table"

typedef struct rk_gpu_backend {
    uint32_t format; ///< RK_GPU_BACKEND_FORMAT.
    /// `desc` is copied.
    rk_gpu *(*open)(const rk_gpu_desc *desc, rk_error *err);
    void (*close)(rk_gpu *gpu);
    rk_gpu_facts (*facts)(const rk_gpu *gpu);
    /// Starts drawing a frame that has ended, to be shown if there is a window. `frame` is borrowed for the call, which
    /// waits only if the device is two frames behind.
    bool (*draw)(rk_gpu *gpu, const rk_render_frame *frame, rk_error *err);
    /// Draws a frame of any size off screen, and waits for its pixels, which are as `rk_pixel_of` makes them.
    bool (*read)(rk_gpu *gpu, const rk_render_frame *frame, uint32_t *pixels, rk_error *err);
} rk_gpu_backend;

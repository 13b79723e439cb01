#pragma once
#include <retick/base.h>

/// Which renderer is asked for.
typedef enum rk_renderer_wish { RK_WISH_AUTO, RK_WISH_SOFTWARE, RK_WISH_VULKAN } rk_renderer_wish;

/// Reads "auto", "software" or "vulkan". NULL means "auto".
bool rk_renderer_wish_of(const char *name, rk_renderer_wish *wish);
/// False if the machine surely has none. That saves loading a driver which emulates one, at a noticeable cost in time
/// and memory, only to turn it down.
bool rk_may_have_graphics_card(void);

#include "render/renderers.h"

#include "base/os/file.h"

bool rk_renderer_wish_of(const char *name, rk_renderer_wish *wish) {
    static const char *const names[] = {
        [RK_WISH_AUTO] = "auto", [RK_WISH_SOFTWARE] = "software", [RK_WISH_VULKAN] = "vulkan"};
    for (size_t i = 0; i < RK_COUNT(names); i++) {
        if (name == NULL || strcmp(name, names[i]) == 0) {
            *wish = (rk_renderer_wish)i;
            return true;
        }
    }
    return false;
}

bool rk_may_have_graphics_card(void) {
#ifdef __linux__
    // The kernel's own drivers, NVIDIA's, and the card that Windows lends to Linux.
    return rk_path_kind_of("/dev/dri") != RK_PATH_MISSING || rk_path_kind_of("/dev/nvidiactl") != RK_PATH_MISSING ||
           rk_path_kind_of("/dev/dxg") != RK_PATH_MISSING;
#else
    return true;
#endif
}

#include "modules/camera/framing.h"

#include <math.h>

rk_framing rk_framing_of(rk_framing_desc desc, uint32_t window_width, uint32_t window_height) {
    if (desc.scaling == RK_SCALING_EXPAND || desc.width == 0 || desc.height == 0 || window_width == 0 ||
        window_height == 0) {
        const double scale = desc.display_scale > 0 ? desc.display_scale : 1;
        return (rk_framing){0, 0, window_width, window_height, scale, {window_width / scale, window_height / scale}};
    }
    const double fitting = fmin((double)window_width / desc.width, (double)window_height / desc.height);
    // A window that is smaller than the picture still shows all of it.
    const double scale = desc.scaling == RK_SCALING_PIXEL && fitting >= 1 ? floor(fitting) : fitting;
    const uint32_t width = (uint32_t)lround(desc.width * scale);
    const uint32_t height = (uint32_t)lround(desc.height * scale);
    return (rk_framing){(window_width - width) / 2,
                        (window_height - height) / 2,
                        width,
                        height,
                        scale,
                        {desc.width, desc.height},
                        desc.scaling == RK_SCALING_PIXEL && scale > 1};
}

// Between the window, the screen's units and the world.
#include "modules/camera/aim.h"

static rk_vec2 narrow(rk_point point) {
    return (rk_vec2){(float)point.x, (float)point.y};
}

rk_camera_view rk_cameras_view(const rk_cameras *cameras, uint32_t screen) {
    if (screen >= RK_MAX_SCREENS || !cameras->screens[screen].is_shown) {
        return (rk_camera_view){.zoom = 1};
    }
    const rk_screen_memory *shown = &cameras->screens[screen];
    const rk_vec2 corner = narrow(shown->part.min);
    return (rk_camera_view){narrow(shown->shown.center), (float)shown->shown.zoom, corner,
                            rk_vec2_sub(narrow(shown->part.max), corner)};
}

rk_vec2 rk_cameras_screen_size(const rk_cameras *cameras) {
    return narrow(cameras->framing.size);
}

rk_vec2 rk_cameras_from_window(const rk_cameras *cameras, rk_vec2 pixels) {
    const rk_framing *framing = &cameras->framing;
    const double scale = framing->scale > 0 ? framing->scale : 1;
    return narrow((rk_point){((double)pixels.x - framing->left) / scale, ((double)pixels.y - framing->top) / scale});
}

static rk_vec2 middle_of(rk_camera_view view) {
    return rk_vec2_add(view.corner, rk_vec2_scale(view.size, 0.5f));
}

rk_vec2 rk_cameras_to_world(const rk_cameras *cameras, rk_vec2 position) {
    rk_camera_view through = {.zoom = 1};
    for (uint32_t screen = 0; screen < RK_MAX_SCREENS; screen++) {
        const rk_camera_view view = rk_cameras_view(cameras, screen);
        const rk_vec2 inside = rk_vec2_sub(position, view.corner);
        const bool covers = inside.x >= 0 && inside.y >= 0 && inside.x < view.size.x && inside.y < view.size.y;
        through = covers || through.size.x == 0 ? view : through;
    }
    return rk_vec2_add(through.center, rk_vec2_scale(rk_vec2_sub(position, middle_of(through)), 1 / through.zoom));
}

rk_vec2 rk_cameras_to_screen(const rk_cameras *cameras, uint32_t screen, rk_vec2 point) {
    const rk_camera_view view = rk_cameras_view(cameras, screen);
    return rk_vec2_add(middle_of(view), rk_vec2_scale(rk_vec2_sub(point, view.center), view.zoom));
}

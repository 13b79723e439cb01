#include "editor/maps/maps.h"

void rk_editor_add_map_views(rk_editor *editor) {
    (void)editor;
}

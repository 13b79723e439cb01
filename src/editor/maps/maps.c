#include "editor/maps/maps.h"

void rk_editor_add_map_editing(rk_editor *editor) {
    (void)editor;
}

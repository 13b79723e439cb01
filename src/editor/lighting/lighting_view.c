#include "editor/lighting/lighting.h"

void rk_editor_add_lighting_views(rk_editor *editor) {
    (void)editor;
}

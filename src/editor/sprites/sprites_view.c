#include "editor/sprites/sprites.h"

void rk_editor_add_sprite_views(rk_editor *editor) {
    (void)editor;
}

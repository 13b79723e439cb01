#include "editor/sprites/sprites.h"

void rk_editor_add_sprite_editing(rk_editor *editor) {
    (void)editor;
}

#include "editor/particles/particles.h"

void rk_editor_add_particle_editing(rk_editor *editor) {
    (void)editor;
}

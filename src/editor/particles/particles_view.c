#include "editor/particles/particles.h"

void rk_editor_add_particle_views(rk_editor *editor) {
    (void)editor;
}

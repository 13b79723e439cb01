#pragma once
#include <retick/assets.h>
#include <retick/marks.h>

// A project's own shaders. Only the Vulkan renderer runs them; docs/renderers.md says how to write one.

/// Has the entity's `rk_sprite` drawn through a shader.
RK_COMPONENT(rk_material) {
    rk_shader_ref shader;
    /// What the shader reads with `rk_parameter`.
    float parameters[8];
};

/// Passes the finished world through a shader, before anything is drawn on the screen over it. Several apply one after
/// the other, up to 8.
RK_COMPONENT(rk_post_process) {
    rk_shader_ref shader;
    /// What the shader reads with `rk_parameter`.
    float parameters[8];
    /// Lower applies first.
    int32_t order;
};

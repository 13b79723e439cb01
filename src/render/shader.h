#pragma once
#include <retick/base.h>

#define RK_SHADER_PARAMETERS 8

/// A project's fragment shader, compiled. It never changes, and must outlive the frames that use it.
typedef struct rk_shader {
    uint64_t id; ///< Equal for equal code, and never 0.
    size_t size; ///< In bytes.
    const uint32_t *spirv;
} rk_shader;

/// A shader and what it is given. A renderer that has no shaders draws without it.
typedef struct rk_shading {
    const rk_shader *shader;
    float parameters[RK_SHADER_PARAMETERS];
} rk_shading;

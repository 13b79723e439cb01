rk_library(rk_particle_types USES rk_sim)
rk_generate(rk_particle_types MODULE rk_particle_module SOURCES ${PROJECT_SOURCE_DIR}/include/retick/particles.h)

if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(rk_particles SOURCES births.c cloud.c looks.c motion.c particles.c presets.c quads.c
    USES rk_particle_types rk_camera)
rk_generate(rk_particles MODULE rk_burst_module SOURCES bursts.c)

rk_library(rk_physics USES rk_sim rk_tilemap_types)
rk_generate(rk_physics MODULE rk_physics_module
    SOURCES ${PROJECT_SOURCE_DIR}/include/retick/physics.h terrain.h)

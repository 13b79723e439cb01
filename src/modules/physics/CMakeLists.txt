rk_library(rk_physics
    SOURCES actors.c bits.c collider_pieces.c follow.c follow_row.c islands.c joint_solver.c joints.c meetings.c members.c pairs.c
            pushes.c rebuild.c settings.c solver.c solver_narrow.c solver_wide.c space.c step.c sweeps.c touches.c tree.c
            casts.c overlaps.c probes.c character/characters.c character/stride.c character/surroundings.c
    USES rk_sim rk_tilemap_types rk_geometry)
rk_generate(rk_physics MODULE rk_physics_module STEPPER rk_physics_stepper
    SOURCES ${PROJECT_SOURCE_DIR}/include/retick/physics.h ${PROJECT_SOURCE_DIR}/include/retick/joints.h
            ${PROJECT_SOURCE_DIR}/include/retick/colliders.h ${PROJECT_SOURCE_DIR}/include/retick/character.h terrain.h)
rk_generate(rk_physics MODULE rk_physics_rows_module SOURCES rows.h)
target_sources(rk_physics PRIVATE inspection.c)

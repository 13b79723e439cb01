rk_library(rk_grid
    SOURCES debug.c field_copies.c field_spread.c fields.c ground.c index.c index_queries.c lattice.c paths.c places.c
            shapes.c
    USES rk_sim rk_tilemap_types)
rk_generate(rk_grid MODULE rk_flow_field_module STEPPER rk_flow_field_stepper
    SOURCES ${PROJECT_SOURCE_DIR}/include/retick/flow_fields.h)
rk_generate(rk_grid MODULE rk_neighbour_module STEPPER rk_neighbour_stepper
    SOURCES ${PROJECT_SOURCE_DIR}/include/retick/neighbours.h)
rk_generate(rk_grid MODULE rk_field_banks_module SOURCES field_banks.h)

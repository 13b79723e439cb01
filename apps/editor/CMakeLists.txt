if(RETICK_SIMULATION_ONLY)
    return()
endif()

add_executable(retick-editor main.c)
target_link_libraries(retick-editor PRIVATE rk_editor_views rk_fault)
rk_export_engine(retick-editor rk_editor_model rk_editor_views)

if(RETICK_SIMULATION_ONLY)
    return()
endif()

add_subdirectory(link)
add_subdirectory(relay)

if(RETICK_SIMULATION_ONLY)
    return()
endif()

foreach(case reading editing moving inquiries mistakes sockets fixtures)
    add_test(NAME inspect_${case} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/inspect.sh $<TARGET_FILE:retick> ${case})
endforeach()

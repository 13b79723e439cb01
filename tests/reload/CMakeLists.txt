if(RETICK_SIMULATION_ONLY)
    return()
endif()

foreach(case scripts comparing mistakes watching assets sleepers plugins looping rerunning replaying frames online)
    add_test(NAME reload_${case} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/headless.sh $<TARGET_FILE:retick> ${case})
endforeach()
add_test(NAME reload_in_a_window
    COMMAND xvfb-run -a -s "-screen 0 1400x900x24 -noreset"
            bash ${CMAKE_CURRENT_SOURCE_DIR}/window.sh $<TARGET_FILE:retick>)

rk_test(test_reloader SOURCES test_reloader.c USES rk_workshop LABELS threads)
# As in `retick`, scripts find the engine in the program.
get_target_property(whole_engine retick LINK_LIBRARY_OVERRIDE)
set_target_properties(test_reloader PROPERTIES ENABLE_EXPORTS ON LINK_LIBRARY_OVERRIDE "${whole_engine}")

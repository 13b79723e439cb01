# What is installed here is all that `retick export --target windows` takes from the engine.

add_library(retick-engine SHARED entry.c ../player.c)
target_link_libraries(retick-engine PRIVATE rk_crash rk_host)
rk_export_engine(retick-engine)
file(CONFIGURE OUTPUT symbols.map CONTENT "{ global: rk_*; fdim; fdimf; modf; modff; local: *; };\n")
target_link_options(retick-engine PRIVATE LINKER:--export-all-symbols "LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/symbols.map")
set_target_properties(retick-engine PROPERTIES PREFIX "" OUTPUT_NAME retick)

add_library(retick-launcher OBJECT launcher.c)

install(TARGETS retick-engine RUNTIME DESTINATION . ARCHIVE DESTINATION .)
install(FILES $<TARGET_OBJECTS:retick-launcher> DESTINATION . RENAME launcher.o)
install(DIRECTORY ${RETICK_WINDOWS_LIBRARIES}/bin/ DESTINATION . FILES_MATCHING PATTERN *.dll)
install(DIRECTORY ${RETICK_WINDOWS_LIBRARIES}/licences ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/licences DESTINATION .)

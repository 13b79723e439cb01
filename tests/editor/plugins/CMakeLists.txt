rk_view_test(test_editor_plugins_view SOURCES test_plugins_view.c)
add_dependencies(test_editor_plugins_view retick-editor)

rk_test(test_editor_roster SOURCES test_roster.c USES editor_desk)
rk_export_engine(test_editor_roster rk_editor_model)
rk_view_test(test_editor_roster_view SOURCES test_roster_view.c USES editor_scene_desk)

# The editor builds the example's part by itself. This holds it to the project's warnings, with public headers alone.
set(example ${PROJECT_SOURCE_DIR}/examples/patrol)
file(GLOB sources CONFIGURE_DEPENDS ${example}/plugins/patrol/editor/*.c)
add_library(patrol_editor_part OBJECT ${sources})
target_include_directories(patrol_editor_part PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(patrol_editor_part PRIVATE PkgConfig::GTK)
target_compile_definitions(patrol_editor_part PRIVATE GDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8)

add_test(NAME patrol COMMAND retick test ${example})
add_test(NAME patrol_rollback COMMAND retick run ${example} --headless --ticks 4000 --sync-test 5)
set_tests_properties(patrol patrol_rollback PROPERTIES RESOURCE_LOCK patrol)

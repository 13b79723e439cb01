target_sources(rk_editor_model PRIVATE
    channel.c client.c command.c contributors.c live.c output.c play.c play_commands.c session.c)
target_sources(rk_editor_views PRIVATE game_view.c pane_view.c)
target_link_libraries(rk_editor_model PUBLIC rk_fault)
# Where to look when the running program has no `retick` beside it.
set_source_files_properties(command.c TARGET_DIRECTORY rk_editor_model
    PROPERTIES COMPILE_DEFINITIONS RETICK_PROGRAM_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

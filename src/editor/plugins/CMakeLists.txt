target_sources(rk_editor_model PRIVATE building.c crashes.c plugins.c roster.c scaffold.c switching.c)
target_link_libraries(rk_editor_model PUBLIC rk_fault)

# A plugin's editor part is compiled with GTK's own flags, and finds every symbol in the editor.
list(TRANSFORM GTK_CFLAGS REPLACE "(.+)" "\"\\1\"," OUTPUT_VARIABLE flags)
list(JOIN flags " " flags)
file(CONFIGURE OUTPUT gtk_flags.inc CONTENT "${flags}\n")
target_include_directories(rk_editor_model PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_sources(rk_editor_views PRIVATE plugins_view.c)

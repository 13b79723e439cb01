pkg_check_modules(SOURCE_VIEW REQUIRED IMPORTED_TARGET GLOBAL gtksourceview-5)
target_sources(rk_editor_model PRIVATE scripts.c)
target_sources(rk_editor_views PRIVATE code_view.c outside_editor_view.c)
target_link_libraries(rk_editor_views PUBLIC PkgConfig::SOURCE_VIEW)

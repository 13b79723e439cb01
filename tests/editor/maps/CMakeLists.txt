rk_library(editor_map_desk SOURCES map_desk.c USES editor_desk)

foreach(topic tiles structure any_edits tiled)
    rk_test(test_editor_map_${topic} SOURCES test_${topic}.c USES editor_map_desk)
endforeach()
rk_test(test_editor_map_unsaved SOURCES test_unsaved.c USES editor_map_desk editor_play_desk)
rk_export_engine(test_editor_map_unsaved)
rk_view_test(test_editor_maps_view SOURCES test_maps_view.c USES editor_map_desk)

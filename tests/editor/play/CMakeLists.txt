rk_library(editor_play_desk SOURCES play_desk.c USES editor_desk)
add_dependencies(editor_play_desk retick)

rk_test(test_editor_play SOURCES test_play.c USES editor_play_desk)
rk_test(test_editor_timeline SOURCES test_timeline.c USES editor_play_desk)
rk_export_engine(test_editor_play)
rk_export_engine(test_editor_timeline)
rk_view_test(test_editor_play_view SOURCES test_play_view.c USES editor_play_desk)

foreach(topic lighting particles)
    rk_test(test_editor_${topic} SOURCES test_${topic}.c USES editor_scene_desk)
    rk_view_test(test_editor_${topic}_view SOURCES test_${topic}_view.c USES editor_scene_desk)
endforeach()

rk_test(test_editor_unsaved_effects SOURCES test_unsaved.c USES editor_play_desk)
rk_export_engine(test_editor_unsaved_effects)

rk_library(editor_scene_desk SOURCES scene_desk.c USES editor_desk)

foreach(topic scenes prefabs any_edits)
    rk_test(test_editor_${topic} SOURCES test_${topic}.c USES editor_scene_desk)
endforeach()

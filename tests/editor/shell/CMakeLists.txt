foreach(topic closing dock shell)
    rk_view_test(test_editor_${topic}_view SOURCES test_${topic}_view.c)
endforeach()
rk_test(test_editor_shell SOURCES test_shell.c USES editor_desk)

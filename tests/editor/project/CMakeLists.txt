rk_test(test_editor_project SOURCES test_project.c USES editor_desk)

foreach(topic layout disk)
    rk_test(test_editor_${topic} SOURCES test_${topic}.c USES editor_desk)
endforeach()

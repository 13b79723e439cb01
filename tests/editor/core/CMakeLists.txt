foreach(topic history extensions)
    rk_test(test_editor_${topic} SOURCES test_${topic}.c USES editor_desk)
endforeach()

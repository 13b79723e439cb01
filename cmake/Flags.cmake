set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/retick)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla)
# RK_VALUE names fields again after their defaults, and descriptors leave out whatever is zero.
add_compile_options(-Wno-override-init -Wno-missing-field-initializers)
if(RETICK_WERROR)
    add_compile_options(-Werror)
endif()

include(${CMAKE_CURRENT_LIST_DIR}/SameBits.cmake)
add_compile_options(${RETICK_SAME_BITS_FLAGS})

if(WIN32)
    # MinGW's own printf and strtod, which are C99's, and the calls of Windows 10.
    add_compile_definitions(__USE_MINGW_ANSI_STDIO=1 _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN)
    # Its isfinite and their kin narrow a double in a branch that is not taken.
    add_compile_options(-Wno-float-conversion)
endif()

if(RETICK_SANITIZE)
    add_compile_options(-fsanitize=${RETICK_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${RETICK_SANITIZE})
endif()
if(RETICK_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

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

# The flags that make every machine compute the same bits; docs/determinism.md gives the reason for each. They come
# after CFLAGS, so they win. src/toolchain gives scripts the same ones.
set(same_bits -fno-fast-math -ffp-contract=off -fno-trapping-math -fno-math-errno
              -fwrapv -fsigned-char -fno-strict-aliasing)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND same_bits -march=x86-64 -mno-avx -mfpmath=sse)
endif()
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    list(APPEND same_bits -fno-tree-slp-vectorize)
endif()
add_compile_options(${same_bits})
# For tick code only: zeroing every local would slow the rest and hide its mistakes from the sanitizers.
set(zero_locals -ftrivial-auto-var-init=zero)
if(CMAKE_C_COMPILER_ID STREQUAL "Clang" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 16)
    list(APPEND zero_locals -enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang)
endif()
# rk_generate puts these on each file, since a program that embeds the engine has flags of its own. A hook's
# parameters say when it runs, so it need not use them.
set(RETICK_TICK_FLAGS ${same_bits} ${zero_locals} -Wno-override-init -Wno-unused-parameter CACHE INTERNAL "")

if(RETICK_SANITIZE)
    add_compile_options(-fsanitize=${RETICK_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${RETICK_SANITIZE})
endif()
if(RETICK_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

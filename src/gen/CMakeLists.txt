if(RETICK_SIMULATION_ONLY)
    return()
endif()

# What the script build shares with the generator. It needs no libclang.
rk_library(rk_gen_shared SOURCES constants.c outcome.c USES rk_base)

if(CMAKE_CROSSCOMPILING)
    return()
endif()

# Debian keeps each LLVM in its own folder. Take the newest.
file(GLOB llvm_folders /usr/lib/llvm-* /usr/lib/llvm/* /usr/lib64/llvm*)
list(SORT llvm_folders COMPARE NATURAL ORDER DESCENDING)
find_path(LIBCLANG_INCLUDE_DIR clang-c/Index.h HINTS ${llvm_folders} PATH_SUFFIXES include REQUIRED)
find_library(LIBCLANG_LIBRARY clang HINTS ${LIBCLANG_INCLUDE_DIR}/../lib ${LIBCLANG_INCLUDE_DIR}/../lib64 REQUIRED)

add_executable(retick-gen
    main.c model.c cursor.c comments.c marks.c parse.c collect.c types.c fields.c defaults.c systems.c
    parameters.c hooks.c purposes.c type_uses.c setups.c data_writes.c macros.c
    tree.c operators.c extent.c rewrite.c undefined.c library.c order.c rules.c access.c sequences.c
    emit.c emit_types.c emit_systems.c emit_loops.c)
target_include_directories(retick-gen SYSTEM PRIVATE ${LIBCLANG_INCLUDE_DIR})
target_link_libraries(retick-gen PRIVATE rk_gen_shared ${LIBCLANG_LIBRARY})

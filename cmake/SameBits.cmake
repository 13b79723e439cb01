block()
    # The flags that make every machine compute the same bits; docs/determinism.md gives the reason for each. They come
    # after CFLAGS, so they win. src/toolchain gives scripts the same ones.
    set(same_bits -fno-fast-math -ffp-contract=off -fno-trapping-math -fno-math-errno
                  -fwrapv -fsigned-char -fno-strict-aliasing)
    if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        list(APPEND same_bits -march=x86-64 -mno-avx -mfpmath=sse)
    endif()
    if(WIN32)
        # gcc takes the stack there for more aligned than it is.
        list(APPEND same_bits -Wa,-muse-unaligned-vector-move)
    endif()
    if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
        list(APPEND same_bits -fno-tree-slp-vectorize)
    endif()
    set(RETICK_SAME_BITS_FLAGS ${same_bits} CACHE INTERNAL "")
    # For tick code only: zeroing every local would slow the rest and hide its mistakes from the sanitizers.
    set(zero_locals -ftrivial-auto-var-init=zero)
    if(CMAKE_C_COMPILER_ID STREQUAL "Clang" AND CMAKE_C_COMPILER_VERSION VERSION_LESS 16)
        list(APPEND zero_locals -enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang)
    endif()
    # rk_generate puts these on each file, since a program that embeds the engine has flags of its own. A hook's
    # parameters say when it runs, so it need not use them.
    set(RETICK_TICK_FLAGS ${same_bits} ${zero_locals} -Wno-override-init -Wno-unused-parameter CACHE INTERNAL "")
endblock()

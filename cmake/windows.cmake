# Cross-compiles for 64-bit Windows with MinGW-w64, against the libraries that tools/windows-libraries.sh prepares.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)

set(RETICK_WINDOWS_LIBRARIES "$ENV{RETICK_WINDOWS_LIBRARIES}" CACHE PATH "Where the libraries for Windows are")
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES RETICK_WINDOWS_LIBRARIES)
set(CMAKE_FIND_ROOT_PATH ${RETICK_WINDOWS_LIBRARIES} /usr/x86_64-w64-mingw32)
set(CMAKE_PREFIX_PATH ${RETICK_WINDOWS_LIBRARIES})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} ${RETICK_WINDOWS_LIBRARIES}/lib/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")
set(PKG_CONFIG_ARGN --static)

set(CMAKE_INSTALL_MESSAGE NEVER)

# The compiler's own libraries go into each file, and a file holds no date.
foreach(kind EXE SHARED MODULE)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT "-static -Wl,--no-insert-timestamp")
endforeach()

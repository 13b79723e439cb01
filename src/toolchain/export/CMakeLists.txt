pkg_check_modules(MINIZIP REQUIRED IMPORTED_TARGET GLOBAL minizip)
rk_library(rk_export
    SOURCES contents.c destination.c export.c fleet.c libraries.c licences.c pack_writer.c packing.c resources.c tools.c windows.c zip.c
    USES rk_workshop PkgConfig::MINIZIP)

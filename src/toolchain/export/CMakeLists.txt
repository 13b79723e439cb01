rk_library(rk_export
    SOURCES contents.c destination.c export.c fleet.c libraries.c licences.c pack_writer.c packing.c
    USES rk_workshop)

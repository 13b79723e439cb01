if(RETICK_SIMULATION_ONLY)
    return()
endif()

pkg_check_modules(IMAGE_CODECS REQUIRED IMPORTED_TARGET GLOBAL spng libjpeg zlib)
rk_library(rk_assets
    SOURCES catalog.c guid.c guid_index.c import.c kinds.c manager.c meta.c problems.c reload.c rescan.c versions.c
            watcher.c database.c graph.c ledger.c repair_apply.c repair_find.c
            mentions.c reach.c retarget.c settings.c targets.c
            aseprite/blend.c aseprite/draw.c aseprite/read.c image/image.c image/jpeg.c image/png.c
    USES rk_base rk_gen_shared rk_json PkgConfig::IMAGE_CODECS)

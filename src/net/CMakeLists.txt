if(RETICK_SIMULATION_ONLY)
    return()
endif()

add_subdirectory(link)
add_subdirectory(relay)

rk_library(rk_net
    SOURCES authority.c changes.c client.c clock_sync.c farewells.c feed.c ledger.c match.c messages.c peers.c seats.c sequencer.c
            spans.c transfer.c
    USES rk_link rk_lan rk_sim PkgConfig::ZSTD)

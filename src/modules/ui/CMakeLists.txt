if(RETICK_SIMULATION_ONLY)
    return()
endif()

rk_library(rk_ui
    SOURCES brush.c editing.c focus.c key_option.c layout.c looks.c metrics.c network.c network_notices.c
            performance.c pointer.c services.c sizing.c steering.c theme.c time_bar.c tree.c ui.c widgets.c
    USES rk_text)

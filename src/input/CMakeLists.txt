rk_library(rk_input SOURCES bindings.c devices.c keyboard.c keys.c USES rk_base)

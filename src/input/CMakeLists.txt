rk_library(rk_input SOURCES keyboard.c keys.c USES rk_base)

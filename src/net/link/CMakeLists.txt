# The transports under a match.
rk_library(rk_lan SOURCES lan.c USES rk_base)

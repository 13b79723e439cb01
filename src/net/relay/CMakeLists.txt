# The relay, and the transport that goes through one.
rk_library(rk_relay SOURCES conduit.c problems.c relay.c relayed.c wire.c USES rk_base)

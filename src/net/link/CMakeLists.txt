# The transports under a match.
pkg_check_modules(SODIUM REQUIRED IMPORTED_TARGET GLOBAL libsodium>=1.0.18)
# Apart, because the ENet backend needs it too.
rk_library(rk_link_problems SOURCES problems.c USES rk_base)
rk_library(rk_link SOURCES cipher.c credentials.c handshake.c lane.c link.c simulated.c worsen.c
    USES rk_link_problems rk_relay PkgConfig::SODIUM)
rk_library(rk_lan SOURCES lan.c USES rk_base)

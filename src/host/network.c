#include "host/network.h"

#include "host/backend_library.h"
#include "net/link/backend.h"
#include "net/link/problems.h"

static rk_transport *open_with_enet(rk_network *self, const rk_transport_desc *desc, rk_error *err) {
    (void)self;
    rk_error cause = {0};
    const rk_network_backend *backend = rk_backend_load_for_good(
        "librk_backend_enet" RK_LIBRARY_ENDING, RK_NETWORK_BACKEND_SYMBOL, RK_NETWORK_BACKEND_FORMAT, &cause);
    if (backend == NULL) {
        rk_fail(err, RK_CODE_NO_NETWORK, (rk_place){0},
                "the backend for online play did not load (%s); install ENet and build Retick again", cause.message);
        return NULL;
    }
    return backend->open(desc, err);
}

rk_network rk_udp_network(void) {
    return (rk_network){.open = open_with_enet};
}

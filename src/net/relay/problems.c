#include "net/relay/problems.h"

#include "net/link/problems.h"
#include "net/relay/codes.h"

static const rk_place nowhere = {0};

void rk_explain_absent_relay(rk_error *err, const char *relay, const rk_error *cause) {
    if (cause == NULL || cause->code == RK_CODE_NOBODY_THERE) {
        rk_fail(
            err, RK_CODE_RELAY_ABSENT, nowhere,
            "no relay answers at %s; check the address, that `retick relay` is running there, and that its firewall "
            "lets UDP through",
            relay);
    } else if (cause->code == RK_CODE_SERVER_FULL) {
        rk_explain_close(err, relay, RK_CLOSE_RELAY_FULL, false);
    } else {
        *err = *cause;
    }
}

void rk_explain_lost_relay(rk_error *err, const char *relay) {
    rk_fail(err, RK_CODE_RELAY_LOST, nowhere,
            "the connection to the relay at %s is lost; check your own connection, or have the host start again on a "
            "relay that runs",
            relay);
}

static void explain_silence(rk_error *err, const char *relay, bool is_of_host, bool is_host) {
    if (is_of_host == is_host) {
        rk_fail(err, RK_CODE_RELAY_LOST, nowhere,
                "the relay at %s did not hear this machine for too long; check your connection, then try again", relay);
    } else if (is_of_host) {
        rk_fail(err, RK_CODE_RELAY_PEER_SILENT, nowhere,
                "the host no longer reaches the relay at %s; ask them to check their connection, then join again",
                relay);
    } else {
        rk_fail(err, RK_CODE_RELAY_PEER_SILENT, nowhere,
                "the other machine no longer reaches the relay at %s; it can join again with the same code", relay);
    }
}

void rk_explain_close(rk_error *err, const char *relay, rk_close_reason reason, bool is_host) {
    switch (reason) {
    case RK_CLOSE_RELAY_FULL:
        rk_fail(err, RK_CODE_RELAY_FULL, nowhere, "the relay at %s is full; try again later, or use another relay",
                relay);
        break;
    case RK_CLOSE_UNKNOWN_CODE:
        rk_fail(err, RK_CODE_RELAY_UNKNOWN_CODE, nowhere,
                "no game at the relay %s has that code; check it with the host, who gets a new one for each game",
                relay);
        break;
    case RK_CLOSE_ROOM_FULL:
        rk_fail(err, RK_CODE_RELAY_ROOM_FULL, nowhere,
                "that game has all the connections that it may have at the relay %s; try again when someone has left",
                relay);
        break;
    case RK_CLOSE_HOST_LEFT:
        rk_fail(err, RK_CODE_RELAY_HOST_LEFT, nowhere,
                "the host has left the relay at %s; ask for the code of their next game", relay);
        break;
    case RK_CLOSE_HOST_SILENT:
    case RK_CLOSE_JOINER_SILENT:
        explain_silence(err, relay, reason == RK_CLOSE_HOST_SILENT, is_host);
        break;
    case RK_CLOSE_TOO_SLOW:
        rk_fail(err, RK_CODE_RELAY_TOO_SLOW, nowhere,
                "a connection through the relay at %s fell too far behind; stop other downloads, or use a nearer relay",
                relay);
        break;
    default:
        rk_fail(err, RK_CODE_RELAY_MISUNDERSTOOD, nowhere,
                "%s, or someone behind it, does not speak this game's relay protocol; check that the address is a "
                "relay's, and that all run the same version of Retick",
                relay);
    }
}

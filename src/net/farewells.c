#include "net/farewells.h"

#include "net/codes.h"

static const struct {
    uint32_t code;
    const char *summary, *explanation;
} farewells[] = {
    [0] = {RK_CODE_PEER_MISBEHAVED, "", "the host sent something that makes no sense; try again, or join another"},
    [RK_FAREWELL_PROTOCOL] = {RK_CODE_OTHER_MATCH_PROTOCOL, "it speaks another protocol"},
    [RK_FAREWELL_REVISION] = {RK_CODE_OTHER_REVISION, "its engine has another simulation revision"},
    [RK_FAREWELL_NAME] = {RK_CODE_OTHER_GAME, "it runs another game", "the host runs another game; check the address"},
    [RK_FAREWELL_SCRIPTS] = {RK_CODE_OTHER_CONTENT, "its scripts or plugins differ",
                             "the host's scripts or plugins differ from these; use the same version of the game"},
    [RK_FAREWELL_OPTIONS] = {RK_CODE_OTHER_CONTENT, "its options for the simulation differ",
                             "the host has other values for options that affect the simulation, such as tick_rate or "
                             "resources.*; set the same ones"},
    [RK_FAREWELL_ACTIONS] = {RK_CODE_OTHER_CONTENT, "its input actions differ",
                             "the host's input actions differ from these; use the same version of the game"},
    [RK_FAREWELL_NO_SEATS] = {RK_CODE_NO_ROOM, "there are too few free seats", "the match is full; try again later"},
    [RK_FAREWELL_NO_ROOM_TO_WATCH] = {RK_CODE_NO_ROOM, "there is no room for spectators",
                                      "the match has no room for another spectator; try again later"},
    [RK_FAREWELL_MISBEHAVED] = {RK_CODE_PEER_MISBEHAVED, "it broke the protocol's rules",
                                "the host would not take what this machine sent; join again"},
    [RK_FAREWELL_TOO_SLOW] = {RK_CODE_PEER_TOO_SLOW, "its connection is too slow",
                              "the connection is too slow for this match; try a better one"},
    [RK_FAREWELL_TAKEN_OVER] = {RK_CODE_SEAT_TAKEN_OVER, "it has connected again",
                                "this machine has joined again, and that connection now has its seats; play on there"},
    [RK_FAREWELL_HOST_LEFT] = {RK_CODE_HOST_LEFT, "the host is leaving",
                               "the host has left; join or host another match"},
    [RK_FAREWELL_DOORS_CLOSED] = {RK_CODE_NO_ROOM, "the server is shutting down",
                                  "the server is shutting down, and lets nobody new in; join another"},
    [RK_FAREWELL_MATCH_OVER] = {RK_CODE_MATCH_IS_OVER, "the match is over", "the match is over; join or host another"},
};

void rk_farewell_explain(rk_farewell farewell, const rk_hello *hello, rk_error *err) {
    const uint32_t code = farewells[farewell.reason].code;
    const unsigned long long number = farewell.number;
    if (farewell.reason == RK_FAREWELL_PROTOCOL || farewell.reason == RK_FAREWELL_REVISION) {
        const bool is_protocol = farewell.reason == RK_FAREWELL_PROTOCOL;
        rk_fail(err, code, (rk_place){0},
                "the host's engine has %s %llu and this one has %u; use the same version of the game",
                is_protocol ? "protocol" : "simulation revision", number,
                is_protocol ? hello->protocol : hello->revision);
    } else if (farewell.reason == RK_FAREWELL_NO_SEATS && number > 0) {
        rk_fail(err, code, (rk_place){0},
                "the match has room for %llu of this machine's %u players; join with fewer, or later", number,
                hello->players);
    } else {
        rk_fail(err, code, (rk_place){0}, "%s", farewells[farewell.reason].explanation);
    }
}

const char *rk_farewell_summary(rk_farewell_reason reason) {
    return farewells[reason].summary;
}

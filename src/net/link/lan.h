#pragma once
#include <retick/online.h>

// Finding games on the local network. A search asks by broadcast, and each host answers. Nothing here waits.

typedef struct rk_lan_desc {
    /// HOST:PORT. A beacon listens on that port, beside any others on its machine. A search asks there.
    const char *address;
    uint64_t game; ///< Only the same game is listed.
} rk_lan_desc;

typedef struct rk_lan_beacon rk_lan_beacon;

rk_lan_beacon *rk_lan_beacon_open(const rk_lan_desc *desc, rk_error *err);
/// Answers those who have asked. Of `own->address`, only the port is used.
void rk_lan_beacon_answer(rk_lan_beacon *beacon, const rk_lan_game *own, uint64_t now_ns);
/// NULL is fine, here and below.
void rk_lan_beacon_close(rk_lan_beacon *beacon);

typedef struct rk_lan_search rk_lan_search;

rk_lan_search *rk_lan_search_open(const rk_lan_desc *desc, rk_error *err);
/// Asks when that is due, and returns the games that have answered lately, by name. They last until the next call.
const rk_lan_game *rk_lan_search_update(rk_lan_search *search, uint64_t now_ns, size_t *count);
void rk_lan_search_close(rk_lan_search *search);

#pragma once
#include "net/authority.h"

// The authority's peers, from their hello to their going.

/// NULL if there is none. It lasts until a peer connects or closes.
rk_peer *rk_peers_find(rk_authority *authority, uint32_t id);
void rk_peers_greet(rk_authority *authority, rk_peer *peer, const rk_hello *hello);
/// Tells it why, frees its seats and closes it.
void rk_peers_dismiss(rk_authority *authority, rk_peer *peer, rk_farewell farewell);
/// Forgets one that has closed. If it `has_vanished`, its seats are kept for it.
void rk_peers_remove(rk_authority *authority, rk_peer *peer, bool has_vanished);
/// Frees the seats whose time is up, dismisses those who are silent or too slow, and sends a roster that has changed.
void rk_peers_review(rk_authority *authority);
/// To all who are welcome.
void rk_peers_tell_all(rk_authority *authority, const rk_net_message *message);

RK_INLINE bool rk_peer_is_in(const rk_peer *peer) {
    return peer->is_welcome && !peer->is_dismissed;
}

RK_INLINE size_t rk_peer_backlog(const rk_authority *authority, const rk_peer *peer) {
    return peer->id != RK_OWN_PEER ? authority->link->backlog(authority->link, peer->id) : 0;
}

#define RK_EACH_PEER(peer, authority)                                                                                  \
    for (rk_peer * (peer) = (authority)->peers.items;                                                                  \
         (peer) != NULL && (peer) < (authority)->peers.items + (authority)->peers.count; (peer)++)

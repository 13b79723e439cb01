#pragma once
#include <retick/base.h>

/// Whether a packet holds only commands that this backend sends. ENet limits the bytes that wait for a peer but not
/// their bookkeeping, so two kinds would let a peer fill the memory: empty sequenced datagrams that claim to be early,
/// and fragments that claim to be one in a million.
bool rk_enet_packet_is_sound(const uint8_t *bytes, size_t size);
/// The slot that a sound packet is for. A new caller's is beyond them all.
size_t rk_enet_packet_slot(const uint8_t *bytes);

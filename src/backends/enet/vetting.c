#include "backends/enet/vetting.h"

#include <enet/enet.h>
#include <string.h>

/// A little under what the least MTU leaves for a fragment.
#define LEAST_FRAGMENT_SIZE 512

static unsigned read_header(const uint8_t *bytes) {
    return (unsigned)bytes[0] << 8 | bytes[1];
}

size_t rk_enet_packet_slot(const uint8_t *bytes) {
    return read_header(bytes) & ENET_PROTOCOL_MAXIMUM_PEER_ID;
}

/// With what it carries. 0 if it is refused.
static size_t measure(const ENetProtocol *command) {
    switch (command->header.command & ENET_PROTOCOL_COMMAND_MASK) {
    case ENET_PROTOCOL_COMMAND_ACKNOWLEDGE:
        return sizeof command->acknowledge;
    case ENET_PROTOCOL_COMMAND_CONNECT:
        return sizeof command->connect;
    case ENET_PROTOCOL_COMMAND_VERIFY_CONNECT:
        return sizeof command->verifyConnect;
    case ENET_PROTOCOL_COMMAND_DISCONNECT:
        return sizeof command->disconnect;
    case ENET_PROTOCOL_COMMAND_PING:
        return sizeof command->ping;
    case ENET_PROTOCOL_COMMAND_BANDWIDTH_LIMIT:
        return sizeof command->bandwidthLimit;
    case ENET_PROTOCOL_COMMAND_THROTTLE_CONFIGURE:
        return sizeof command->throttleConfigure;
    case ENET_PROTOCOL_COMMAND_SEND_RELIABLE:
        return sizeof command->sendReliable + ENET_NET_TO_HOST_16(command->sendReliable.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_UNSEQUENCED:
        return sizeof command->sendUnsequenced + ENET_NET_TO_HOST_16(command->sendUnsequenced.dataLength);
    case ENET_PROTOCOL_COMMAND_SEND_FRAGMENT:
        if (ENET_NET_TO_HOST_32(command->sendFragment.fragmentCount) >
            ENET_NET_TO_HOST_32(command->sendFragment.totalLength) / LEAST_FRAGMENT_SIZE + 1) {
            return 0;
        }
        return sizeof command->sendFragment + ENET_NET_TO_HOST_16(command->sendFragment.dataLength);
    default:
        return 0;
    }
}

bool rk_enet_packet_is_sound(const uint8_t *bytes, size_t size) {
    size_t at = offsetof(ENetProtocolHeader, sentTime);
    if (size <= at || (read_header(bytes) & ENET_PROTOCOL_HEADER_FLAG_COMPRESSED) != 0) {
        return false;
    }
    if ((read_header(bytes) & ENET_PROTOCOL_HEADER_FLAG_SENT_TIME) != 0) {
        at = sizeof(ENetProtocolHeader);
    }
    while (at < size) {
        ENetProtocol command;
        memset(&command, 0, sizeof command);
        memcpy(&command, bytes + at, size - at < sizeof command ? size - at : sizeof command);
        const size_t length = measure(&command);
        if (length == 0) {
            return false;
        }
        at += length;
    }
    return at == size;
}

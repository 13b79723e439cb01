#pragma once
#include "net/ledger.h"
#include "net/messages.h"

// Makes messages from the bytes of a script. Most are nearly right, so that they get past the first checks.

typedef struct composer {
    rk_reader *script;
    const rk_rules *rules;
    uint64_t tick;          ///< The one that the receiver expects next.
    uint64_t players;       ///< The seats that it expects to hear of.
    const rk_type *shunned; ///< A command that is never sent. May be NULL.
} composer;

/// A number below `count`.
uint32_t choose(rk_reader *script, uint32_t count);
/// Fills `ledger` with turns that the wire can carry.
void compose_turns(const composer *self, rk_ledger *ledger);
/// One that the wire can carry, though its text need not be plain.
rk_net_message compose_head(const composer *self, rk_message_tag tag);
/// Replaces what `out` holds with a whole message, which may be damaged, but is not empty.
void compose_message(const composer *self, rk_message_tag tag, rk_text *out);

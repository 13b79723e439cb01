#pragma once
#include <retick/error.h>

// What every transport has in common, so that a player reads the same whichever it is.

/// Explained in docs/diagnostics/transports.md.
enum {
    RK_CODE_BAD_ADDRESS = 2000,
    RK_CODE_NO_SUCH_HOST = 2001,
    RK_CODE_CANNOT_LISTEN = 2002,
    RK_CODE_NOBODY_THERE = 2003,
    RK_CODE_CONNECTION_LOST = 2004,
    RK_CODE_SERVER_FULL = 2005,
    RK_CODE_OTHER_PROTOCOL = 2006,
    RK_CODE_PASSWORD_NEEDED = 2007,
    RK_CODE_WRONG_PASSWORD = 2008,
    RK_CODE_PASSWORD_UNWANTED = 2009,
    RK_CODE_OTHER_HOST_KEY = 2010,
    RK_CODE_BAD_KEY = 2011,
    RK_CODE_GARBLED = 2012,
    RK_CODE_HANDSHAKE_UNFINISHED = 2013,
    RK_CODE_NO_NETWORK = 2014,
    RK_CODE_BAD_CONDITIONS = 2015,
};

#define RK_NS_PER_MS UINT64_C(1000000)
#define RK_DEFAULT_TIMEOUT_MS 10000
/// The wait before a reliable message is sent again doubles up to this, so that it moves soon after an outage.
#define RK_LONGEST_RESEND_MS 250

/// 0 means the default.
uint64_t rk_timeout_ns(uint32_t timeout_ms);
/// Often enough that a few lost pings are no silence.
uint64_t rk_ping_interval_ns(uint64_t timeout_ns);

// Each fills `err` and returns it.
const rk_error *rk_problem_nobody_there(rk_error *err, const char *address);
const rk_error *rk_problem_silence(rk_error *err, bool is_host, uint64_t timeout_ns);
/// The other side has given up on this one.
const rk_error *rk_problem_dropped(rk_error *err);
const rk_error *rk_problem_full(rk_error *err);

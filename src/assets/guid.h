#pragma once
#include <retick/base.h>

/// Names an asset wherever it moves. The zero guid names nothing.
typedef struct rk_guid {
    uint64_t high, low;
} rk_guid;

/// What a document writes before a guid. No asset's path has two slashes running.
#define RK_GUID_PREFIX "guid://"
#define RK_GUID_DIGITS 32

typedef struct rk_guid_text {
    char text[RK_GUID_DIGITS + 1];
} rk_guid_text;

RK_INLINE bool rk_guid_is_zero(rk_guid guid) {
    return (guid.high | guid.low) == 0;
}

RK_INLINE bool rk_guid_equal(rk_guid a, rk_guid b) {
    return a.high == b.high && a.low == b.low;
}

/// A key for an `rk_map`.
uint64_t rk_guid_key(rk_guid guid);
/// In lower-case hexadecimal.
rk_guid_text rk_guid_format(rk_guid guid);
/// Returns the zero guid unless `text` starts with exactly 32 hexadecimal digits.
rk_guid rk_guid_parse_start(const char *text);
/// The same for all of `text`, which may be NULL.
rk_guid rk_guid_parse(const char *text);
/// The guid that a document names by `name`, or the zero guid if that is a path.
rk_guid rk_guid_of_name(const char *name);

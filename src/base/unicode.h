#pragma once
#include "base/text.h"
#include <retick/error.h>

/// True for every byte of a UTF-8 character but its first.
RK_INLINE bool rk_utf8_continues(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/// Turns a file's bytes into UTF-8 without a byte order mark. `path` is only for messages.
bool rk_decode_text(rk_text *text, const char *path, rk_error *err);
/// Returns the position that follows the first `size` bytes of `text`, which starts at `start`. Columns count
/// characters, and a line ends with LF, CRLF or CR. `text[size]` must be readable.
rk_place rk_place_after(rk_place start, const char *text, size_t size);
/// Makes a stranger's text safe to show or log: valid UTF-8 on one line. Bytes that are not UTF-8 become U+FFFD.
/// Control characters, line and paragraph separators and bidirectional overrides are left out. What does not fit in
/// `size` bytes, at least 1, is cut between characters, and `to` is always terminated. `from` need not be.
void rk_copy_plain_text(char *to, size_t size, const char *from, size_t from_size);

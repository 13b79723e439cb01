#pragma once
#include "base/memory.h"
#include "base/text.h"
#include <retick/error.h>

#define RK_XML_MAX_DEPTH 512

typedef struct rk_xml_element {
    const char *name;
    const char *const *attributes; ///< Names and values in turn, then NULL.
    const char *text;              ///< What it holds if it has no children, else empty.
    rk_place place, text_place;
    uint32_t start, inside_start, inside_end, end; ///< Offsets in the source, around its two tags.
    struct rk_xml_element *first_child, *next;
} rk_xml_element;

/// Parses what `rk_read_text_file` read, and returns the root. `arena` owns the tree; `path` must outlive it.
const rk_xml_element *rk_xml_parse(rk_arena *arena, const char *path, const rk_text *source, rk_error *err);
/// Whether it declares Latin-1. If not it is UTF-8.
bool rk_xml_is_latin(const char *source);
/// Returns NULL if the element has no such attribute.
const char *rk_xml_attribute(const rk_xml_element *element, const char *name);

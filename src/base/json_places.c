// jansson's values carry no position, and `true`, `false` and `null` are shared. So the source, which is known to be
// valid, is walked beside the tree, and positions are kept by container and member.
#include "base/json_internal.h"

#include "base/map.h"
#include "base/memory.h"
#include "base/unicode.h"

typedef struct position {
    uint32_t line, column;
} position;

typedef struct rk_json_places {
    /// For a container: its start, then each item of a list. For a member: its key, then its value.
    RK_ARRAY(position) positions;
    rk_map first_position; ///< By the address of a container, or of jansson's iterator for a member.
} rk_json_places;

typedef struct source_walk {
    const char *at;
    const char *counted_to; ///< Where `place` stands.
    rk_place place;
    const char *resume_at; ///< NULL once it is passed.
    position resume_position;
    rk_json_places *places; ///< NULL while negative zeros are restored.
} source_walk;

const char *rk_json_skip_string(const char *text) {
    for (text++; *text && *text != '"'; text++) {
        text += text[0] == '\\' && text[1];
    }
    return text + (*text == '"');
}

static bool is_bare_negative_zero(const char *text) {
    return text[0] == '-' && text[1] == '0' && !rk_ascii_is_digit(text[2]) && text[2] != '.' &&
           rk_ascii_lower(text[2]) != 'e';
}

static size_t reserve_positions(source_walk *walk, const void *owner, size_t count) {
    rk_json_places *places = walk->places;
    if (!places) {
        return 0;
    }
    const size_t first = places->positions.count;
    rk_array_reserve(&places->positions, first + count);
    places->positions.count += count;
    rk_map_put(&places->first_position, (uintptr_t)owner, first);
    return first;
}

/// Moves to the next key or value, and records its position.
static void record_next(source_walk *walk, size_t index) {
    walk->at += strspn(walk->at, RK_JSON_SPACE ",:]}");
    if (walk->resume_at && walk->at >= walk->resume_at) {
        walk->place.line = walk->resume_position.line;
        walk->place.column = walk->resume_position.column;
        walk->counted_to = walk->resume_at;
        walk->resume_at = NULL;
    }
    if (walk->places) {
        walk->place = rk_place_after(walk->place, walk->counted_to, (size_t)(walk->at - walk->counted_to));
        walk->counted_to = walk->at;
        walk->places->positions.items[index] = (position){walk->place.line, walk->place.column};
    }
}

static void walk_value(source_walk *walk, json_t *value);

static bool needs_its_sign(const source_walk *walk) {
    return !walk->places && is_bare_negative_zero(walk->at);
}

static void walk_object(source_walk *walk, json_t *object) {
    record_next(walk, reserve_positions(walk, object, 1));
    walk->at++;
    // jansson keeps members in the order in which they were written.
    for (void *member = json_object_iter(object); member; member = json_object_iter_next(object, member)) {
        const size_t first = reserve_positions(walk, member, 2);
        record_next(walk, first);
        walk->at = rk_json_skip_string(walk->at);
        record_next(walk, first + 1);
        if (needs_its_sign(walk)) {
            json_object_iter_set_new(object, member, json_real(-0.0));
        }
        walk_value(walk, json_object_iter_value(member));
    }
}

static void walk_list(source_walk *walk, json_t *list) {
    const size_t first = reserve_positions(walk, list, 1 + json_array_size(list));
    record_next(walk, first);
    walk->at++;
    for (size_t i = 0; i < json_array_size(list); i++) {
        record_next(walk, first + 1 + i);
        if (needs_its_sign(walk)) {
            json_array_set_new(list, i, json_real(-0.0));
        }
        walk_value(walk, json_array_get(list, i));
    }
}

static void walk_value(source_walk *walk, json_t *value) {
    if (json_is_object(value)) {
        walk_object(walk, value);
    } else if (json_is_array(value)) {
        walk_list(walk, value);
    } else if (json_is_string(value)) {
        walk->at = rk_json_skip_string(walk->at);
    } else {
        walk->at += strcspn(walk->at, RK_JSON_SPACE ",]}");
    }
}

static source_walk start_walk(const rk_json_document *document) {
    const char *source = rk_text_string(&document->source);
    return (source_walk){.at = source + strspn(source, RK_JSON_SPACE),
                         .counted_to = source,
                         .place = {document->path, 1, 1},
                         .resume_at = document->resume_line > 0 ? source + document->resume_offset : NULL,
                         .resume_position = {document->resume_line, document->resume_column},
                         .places = document->places};
}

void rk_json_restore_negative_zeros(rk_json_document *document) {
    source_walk walk = start_walk(document);
    const char *end = document->source.items + document->source.count;
    const char *minus = memchr(walk.at, '-', (size_t)(end - walk.at));
    while (minus && !is_bare_negative_zero(minus)) {
        minus = memchr(minus + 1, '-', (size_t)(end - minus - 1));
    }
    if (minus == walk.at) {
        json_decref(document->root);
        document->root = json_real(-0.0);
    } else if (minus) {
        walk_value(&walk, document->root);
    }
}

/// Returns the position `offset` after the first of `owner`, or the start of the document for an unknown owner.
static rk_place find_place(rk_json_document *document, const void *owner, size_t offset) {
    if (!document->places) {
        document->places = RK_NEW(rk_json_places, 1);
        source_walk walk = start_walk(document);
        record_next(&walk, reserve_positions(&walk, NULL, 1));
        walk_value(&walk, document->root);
    }
    uint64_t first = 0;
    const bool known = rk_map_get(&document->places->first_position, (uintptr_t)owner, &first);
    const position found = document->places->positions.items[known ? first + offset : 0];
    return (rk_place){document->path, found.line, found.column};
}

static rk_place find_member_place(rk_json_document *document, const json_t *parent, const char *key, size_t offset) {
    // jansson's iterators are not const, though a look-up changes nothing.
    const void *member = key ? json_object_iter_at((json_t *)parent, key) : NULL;
    return member ? find_place(document, member, offset) : find_place(document, parent, 0);
}

rk_place rk_json_member_place(rk_json_document *document, const json_t *parent, const char *key) {
    return find_member_place(document, parent, key, 1);
}

rk_place rk_json_key_place(rk_json_document *document, const json_t *parent, const char *key) {
    return find_member_place(document, parent, key, 0);
}

rk_place rk_json_item_place(rk_json_document *document, const json_t *parent, size_t index) {
    return find_place(document, parent, index < json_array_size(parent) ? 1 + index : 0);
}

void rk_json_free_places(rk_json_document *document) {
    if (document->places) {
        rk_array_free(&document->places->positions);
        rk_map_free(&document->places->first_position);
        free(document->places);
        document->places = NULL;
    }
}

// Writes a tree in the layout of the text that it came from.
#include "editor/documents/source.h"

#include "base/json_writing.h"
#include "editor/documents/entity_keys.h"
#include "editor/documents/json_tree.h"
#include <retick/requests.h>

typedef struct writer {
    const rk_source *source;
    rk_text *out;
    size_t line_start; ///< In `out`.
    const char *line_end;
    rk_text indent_unit;
} writer;

/// The blanks that a line starts with, as a place in some text.
typedef struct indent {
    size_t start, length;
} indent;

/// How a group's lines move: from the source's indent to that of the output.
typedef struct shift {
    indent from, to;
} shift;

static indent indent_at(const rk_text *text, size_t line_start) {
    return (indent){line_start, strspn(rk_text_string(text) + line_start, " \t")};
}

/// After a line end.
static void start_line(writer *w, indent like) {
    w->line_start = w->out->count;
    // It is about to copy from itself.
    rk_array_reserve(w->out, w->out->count + like.length + 1);
    rk_text_append_bytes(w->out, w->out->items + like.start, like.length);
}

static void copy_text(writer *w, uint32_t start, uint32_t end, shift lines) {
    const char *text = w->source->text.items;
    for (const char *line_end; (line_end = memchr(text + start, '\n', end - start)) != NULL;) {
        const uint32_t next = (uint32_t)(line_end - text) + 1;
        rk_text_append_bytes(w->out, text + start, next - start);
        const bool is_inside =
            end - next >= lines.from.length && memcmp(text + next, text + lines.from.start, lines.from.length) == 0;
        start_line(w, is_inside ? lines.to : (indent){0});
        start = next + (is_inside ? (uint32_t)lines.from.length : 0);
    }
    rk_text_append_bytes(w->out, text + start, end - start);
}

/// Steps through the members or items that are saved, starting from a zeroed one.
typedef struct walk {
    void *member;
    size_t count; ///< So far, with this one.
    const char *key;
    json_t *value;
} walk;

static bool next_part(json_t *group, walk *part) {
    if (json_is_array(group)) {
        part->value = json_array_get(group, part->count++);
        return part->value != NULL;
    }
    do {
        part->member = part->member == NULL ? json_object_iter(group) : json_object_iter_next(group, part->member);
        part->key = json_object_iter_key(part->member);
    } while (part->key != NULL && strcmp(part->key, RK_ENTITY_KEY_MEMBER) == 0);
    part->value = json_object_iter_value(part->member);
    part->count++;
    return part->key != NULL;
}

static void write_value(writer *w, const char *key, json_t *value, const rk_source_group *likeness);

static void write_key(const writer *w, const char *key) {
    if (key != NULL) {
        rk_text_append_json_string(w->out, key);
        rk_text_append(w->out, ": ");
    }
}

// As in a dump, a component has a line to itself.
static bool takes_many_lines(const char *key, const json_t *group) {
    return key == NULL ? rk_entity_key(group) != 0
                       : key[0] == '\0' || json_is_object(json_array_get(group, 0)) ||
                             rk_is_among(key, RK_STRINGS("root", "components", "overrides", "resources", "actions"));
}

static void lay_out(writer *w, const char *key, json_t *group) {
    const bool is_tall = takes_many_lines(key, group);
    const indent outer = indent_at(w->out, w->line_start);
    bool is_empty = true;
    rk_text_append(w->out, json_is_array(group) ? "[" : "{");
    for (walk part = {0}; next_part(group, &part); is_empty = false) {
        rk_text_append(w->out, is_empty ? "" : is_tall ? "," : ", ");
        if (is_tall) {
            rk_text_append(w->out, w->line_end);
            start_line(w, outer);
            rk_text_append(w->out, w->indent_unit.items);
        }
        write_key(w, part.key);
        write_value(w, part.key, part.value, NULL);
    }
    if (is_tall && !is_empty) {
        rk_text_append(w->out, w->line_end);
        start_line(w, outer);
    }
    rk_text_append(w->out, json_is_array(group) ? "]" : "}");
}

static const rk_source_group *find_group(const writer *w, const rk_map *map, uint64_t key) {
    uint64_t index = 0;
    return rk_map_get(map, key, &index) ? &w->source->groups.items[index] : NULL;
}

/// The part of `likeness` that stands where this one does, or NULL.
static const rk_source_part *find_part(const writer *w, const rk_source_group *likeness, const walk *part) {
    const rk_source_part *parts = w->source->parts.items + likeness->first_part;
    const size_t same_place = part->count - 1;
    if (part->key == NULL) {
        return same_place < likeness->part_count ? &parts[same_place] : NULL;
    }
    for (size_t i = 0; i < likeness->part_count; i++) {
        const rk_source_part *candidate = &parts[(same_place + i) % likeness->part_count];
        if (strcmp(candidate->key, part->key) == 0) {
            return candidate;
        }
    }
    return NULL;
}

static void write_lead(writer *w, const rk_source_group *likeness, const rk_source_part *match, bool is_first,
                       shift lines) {
    const rk_source_part *first = w->source->parts.items + likeness->first_part;
    const bool is_tall = memchr(w->source->text.items + first->lead, '\n', first->start - first->lead) != NULL;
    if (!is_first && likeness->part_count == 1 && !is_tall) {
        rk_text_append(w->out, " ");
        return;
    }
    const rk_source_part *model = is_first                          ? first
                                  : match != NULL && match != first ? match
                                                                    : first + likeness->part_count - 1;
    copy_text(w, model->lead, model->start, lines);
}

static void write_part(writer *w, const walk *part, const rk_source_part *match, shift lines) {
    if (match == NULL) {
        write_key(w, part->key);
        write_value(w, part->key, part->value, NULL);
        return;
    }
    copy_text(w, match->start, match->value_start, lines);
    const rk_source_group *likeness = find_group(w, &w->source->by_address, (uintptr_t)match->value);
    if (likeness == NULL && rk_json_is_same(part->value, match->value)) {
        copy_text(w, match->value_start, match->end, lines);
    } else {
        write_value(w, part->key, part->value, likeness);
    }
}

static void write_like(writer *w, json_t *group, const rk_source_group *likeness, shift lines) {
    const rk_source_part *last = w->source->parts.items + likeness->first_part + likeness->part_count - 1;
    rk_text_append(w->out, json_is_array(group) ? "[" : "{");
    for (walk part = {0}; next_part(group, &part);) {
        const rk_source_part *match = find_part(w, likeness, &part);
        rk_text_append(w->out, part.count > 1 ? "," : "");
        write_lead(w, likeness, match, part.count == 1, lines);
        write_part(w, &part, match, lines);
    }
    copy_text(w, last->end, likeness->end, lines);
}

/// `likeness` is what stood in its place, or NULL.
static void write_value(writer *w, const char *key, json_t *value, const rk_source_group *likeness) {
    if (!json_is_object(value) && !json_is_array(value)) {
        rk_json_write_scalar(w->out, value);
        return;
    }
    const rk_source_group *itself = find_group(w, &w->source->by_address, (uintptr_t)value);
    // An entity goes by its key, since its place may have been another's.
    likeness = itself != NULL              ? itself
               : rk_entity_key(value) != 0 ? find_group(w, &w->source->by_entity_key, rk_entity_key(value))
                                           : likeness;
    if (likeness == NULL || json_typeof(likeness->value) != json_typeof(value)) {
        lay_out(w, key, value);
        return;
    }
    const shift lines = {indent_at(&w->source->text, likeness->line_start), indent_at(w->out, w->line_start)};
    if (rk_json_is_same(value, likeness->value)) {
        copy_text(w, likeness->start, likeness->end, lines);
    } else if (likeness->part_count > 0 && next_part(value, &(walk){0})) {
        write_like(w, value, likeness, lines);
    } else {
        lay_out(w, key, value);
    }
}

static void learn_style(writer *w) {
    const char *text = rk_text_string(&w->source->text);
    const char *line_end = strchr(text, '\n');
    w->line_end = line_end != NULL && line_end > text && line_end[-1] == '\r' ? "\r\n" : "\n";
    while (line_end != NULL && strspn(line_end + 1, " \t") == 0) {
        line_end = strchr(line_end + 1, '\n');
    }
    rk_text_append_bytes(&w->indent_unit, line_end != NULL ? line_end + 1 : "  ",
                         line_end != NULL ? strspn(line_end + 1, " \t") : 2);
}

void rk_source_write(const rk_source *source, json_t *root, rk_text *out) {
    writer w = {source, out, .line_start = out->count};
    learn_style(&w);
    const rk_source_group *whole = source->groups.count > 0 ? &source->groups.items[source->groups.count - 1] : NULL;
    if (whole != NULL) {
        copy_text(&w, 0, whole->start, (shift){0});
    }
    write_value(&w, "", root, whole);
    rk_text_append(out, whole != NULL ? source->text.items + whole->end : "\n");
    rk_array_free(&w.indent_unit);
}

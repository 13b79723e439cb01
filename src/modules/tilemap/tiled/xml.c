#include "modules/tilemap/tiled/xml.h"

#include "base/check.h"
#include "base/text.h"
#include "modules/tilemap/codes.h"
#include <expat.h>

typedef struct open_element {
    rk_xml_element *element;
    rk_xml_element **next_child;
} open_element;

typedef struct tree_builder {
    XML_Parser parser;
    rk_arena *arena;
    const char *path;
    rk_xml_element document; ///< Its only child is the root.
    RK_ARRAY(open_element) open;
    rk_text text; ///< Since the last start tag.
    bool too_deep;
} tree_builder;

static rk_place current_place(const tree_builder *builder) {
    return (rk_place){builder->path, (uint32_t)XML_GetCurrentLineNumber(builder->parser),
                      (uint32_t)XML_GetCurrentColumnNumber(builder->parser) + 1};
}

static open_element *innermost(const tree_builder *builder) {
    return &builder->open.items[builder->open.count - 1];
}

static const char *const *copy_attributes(rk_arena *arena, const char **attributes) {
    size_t count = 0;
    while (attributes[count] != NULL) {
        count++;
    }
    const char **copy = RK_ARENA_NEW(arena, const char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        copy[i] = rk_arena_string(arena, attributes[i]);
    }
    return copy;
}

static void on_start(void *user, const char *name, const char **attributes) {
    tree_builder *builder = user;
    rk_xml_element *element = RK_ARENA_NEW(builder->arena, rk_xml_element, 1);
    *element = (rk_xml_element){.name = rk_arena_string(builder->arena, name),
                                .attributes = copy_attributes(builder->arena, attributes),
                                .text = "",
                                .place = current_place(builder)};
    element->text_place = element->place;
    element->start = (uint32_t)XML_GetCurrentByteIndex(builder->parser);
    element->inside_start = element->start + (uint32_t)XML_GetCurrentByteCount(builder->parser);
    *innermost(builder)->next_child = element;
    innermost(builder)->next_child = &element->next;
    if (builder->open.count > RK_XML_MAX_DEPTH) {
        builder->too_deep = true;
        XML_StopParser(builder->parser, XML_FALSE);
    }
    rk_array_push(&builder->open, (open_element){element, &element->first_child});
    builder->text.count = 0;
}

static void on_text(void *user, const char *text, int size) {
    tree_builder *builder = user;
    rk_xml_element *element = innermost(builder)->element;
    if (element->first_child != NULL) {
        return;
    }
    if (builder->text.count == 0) {
        element->text_place = current_place(builder);
    }
    rk_text_append_bytes(&builder->text, text, (size_t)size);
}

static void on_end(void *user, const char *name) {
    (void)name;
    tree_builder *builder = user;
    rk_xml_element *element = innermost(builder)->element;
    if (element->first_child == NULL && builder->text.count > 0) {
        element->text = rk_arena_string(builder->arena, builder->text.items);
    }
    element->inside_end = (uint32_t)XML_GetCurrentByteIndex(builder->parser);
    element->end = element->inside_end + (uint32_t)XML_GetCurrentByteCount(builder->parser);
    builder->open.count--;
}

// The text is UTF-8 by now even if it says UTF-16, so only a declaration of Latin-1 still tells the truth.
bool rk_xml_is_latin(const char *source) {
    const char *end = rk_starts_with(source, "<?xml") ? strchr(source, '>') : NULL;
    const char *latin = end != NULL ? strstr(source, "-8859-1") : NULL;
    return latin != NULL && latin < end;
}

static void explain(const tree_builder *builder, rk_error *err) {
    const rk_place place = current_place(builder);
    if (builder->too_deep) {
        rk_fail(err, RK_CODE_MAP_LIMIT, place, "elements are nested more than %d deep; flatten them", RK_XML_MAX_DEPTH);
        return;
    }
    const enum XML_Error code = XML_GetErrorCode(builder->parser);
    const rk_xml_element *open = innermost(builder)->element;
    const bool cut_short = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
    if (open->name != NULL && (cut_short || code == XML_ERROR_TAG_MISMATCH)) {
        rk_fail(err, RK_CODE_MAP_XML_SYNTAX, place, "the XML %s before <%s> from line %u is closed; %s",
                cut_short ? "ends" : "closes another element", open->name, open->place.line,
                cut_short ? "the file is cut short, so restore it or save it again" : "make the tags match");
        return;
    }
    rk_fail(err, RK_CODE_MAP_XML_SYNTAX, place, "the XML is broken: %s; correct it here, or save it again from Tiled",
            XML_ErrorString(code));
}

const rk_xml_element *rk_xml_parse(rk_arena *arena, const char *path, const rk_text *source, rk_error *err) {
    const char *text = rk_text_string(source);
    tree_builder builder = {
        .parser = XML_ParserCreate(rk_xml_is_latin(text) ? "ISO-8859-1" : "UTF-8"), .arena = arena, .path = path};
    RK_ASSERT(builder.parser != NULL);
    rk_array_push(&builder.open, (open_element){&builder.document, &builder.document.first_child});
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, on_start, on_end);
    XML_SetCharacterDataHandler(builder.parser, on_text);
    // RK_MAX_FILE_SIZE keeps the size within an int.
    const bool parsed = XML_Parse(builder.parser, text, (int)source->count, XML_TRUE) == XML_STATUS_OK;
    if (!parsed) {
        explain(&builder, err);
    }
    XML_ParserFree(builder.parser);
    rk_array_free(&builder.open);
    rk_array_free(&builder.text);
    return parsed ? builder.document.first_child : NULL;
}

const char *rk_xml_attribute(const rk_xml_element *element, const char *name) {
    for (const char *const *attribute = element->attributes; *attribute != NULL; attribute += 2) {
        if (strcmp(attribute[0], name) == 0) {
            return attribute[1];
        }
    }
    return NULL;
}

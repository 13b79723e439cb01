// Keeps an expansion of each open scene and prefab, and tells what changes in it.
#include "editor/scenes/outline.h"

#include "base/hash.h"
#include "editor/core/editor.h"
#include "editor/core/history.h"
#include "editor/documents/entity_keys.h"
#include "editor/prefabs/library.h"
#include "editor/project/edit_game.h"
#include "editor/scenes/outline_changes.h"

/// After the prefabs' library, and before the edit world.
#define PRIORITY 200

typedef struct outline {
    rk_document *document;
    rk_expansion *now, *expected;
    rk_map said; ///< The problems that it has now and has said.
} outline;

typedef struct rk_outlines {
    rk_editor *editor;
    RK_ARRAY(outline *) all;
} rk_outlines;

static outline *outline_of(const rk_document *document) {
    const rk_outlines *outlines = RK_EDITOR_SERVICE(document->editor, rk_outlines);
    for (size_t i = 0; i < outlines->all.count; i++) {
        if (outlines->all.items[i]->document == document) {
            return outlines->all.items[i];
        }
    }
    return NULL;
}

rk_expansion *rk_outline_expansion(rk_document *document) {
    const outline *found = document != NULL ? outline_of(document) : NULL;
    return found != NULL ? found->now : NULL;
}

const rk_outline_node *rk_outline_find(rk_document *document, rk_handle entity) {
    const rk_expansion *expansion = rk_outline_expansion(document);
    return expansion != NULL ? rk_expansion_find(expansion, entity) : NULL;
}

const rk_outline_node *rk_outline_nodes(rk_document *document, size_t *count) {
    const rk_expansion *expansion = rk_outline_expansion(document);
    *count = expansion != NULL ? expansion->nodes.count : 0;
    return expansion != NULL ? expansion->nodes.items : NULL;
}

const rk_problems *rk_outline_problems(rk_document *document) {
    static const rk_problems none;
    const rk_expansion *expansion = rk_outline_expansion(document);
    return expansion != NULL ? &expansion->problems : &none;
}

rk_handle rk_outline_child_at(rk_document *document, rk_handle parent, size_t index) {
    const rk_outline_node *node = rk_outline_find(document, parent);
    return node != NULL && index < node->child_count ? node->children[index]->handle : 0;
}

rk_handle rk_outline_parent(rk_document *document, rk_handle entity) {
    const rk_outline_node *node = rk_outline_find(document, entity);
    return node != NULL && node->parent != NULL ? node->parent->handle : 0;
}

const char *rk_outline_name(rk_document *document, rk_handle entity) {
    const rk_outline_node *node = rk_outline_find(document, entity);
    return node != NULL ? node->name : NULL;
}

/// Numbers play no part, since lines and places in lists change with every edit.
static uint64_t identify(const rk_error *problem) {
    uint64_t hash = problem->code;
    for (const char *letter = problem->message; *letter != '\0'; letter++) {
        hash = rk_ascii_is_digit(*letter) ? hash : rk_hash_combine(hash, (uint8_t)*letter);
    }
    return hash;
}

typedef struct telling {
    rk_editor *editor;
    rk_map unsaid;
} telling;

static void tell_if_unsaid(void *user, const rk_error *problem) {
    telling *work = user;
    if (rk_map_get(&work->unsaid, identify(problem), NULL)) {
        rk_map_remove(&work->unsaid, identify(problem));
        rk_report_add(rk_editor_report(work->editor), problem);
    }
}

/// A tree has no positions, so it is read again from the text that saving would write.
static void tell_with_places(const rk_document *document, telling *work) {
    rk_arena arena = {0};
    rk_text text = {0};
    rk_json_document source;
    rk_document_text(document, &text);
    if (rk_json_parse(&source, rk_editor_file(document->editor, &arena, document->path), text.items, text.count,
                      NULL)) {
        // Positions are worked out on the first call, which must come before the keys.
        rk_json_member_place(&source, source.root, NULL);
        rk_document_take_keys(source.root, NULL, &(uint32_t){0});
        rk_report report = {tell_if_unsaid, work};
        rk_expansion_destroy(rk_expand(
            document->editor, &(rk_expansion_desc){source.root, document->kind, document->path, &source, &report}));
        rk_json_free(&source);
    }
    rk_array_free(&text);
    rk_arena_free(&arena);
}

static void tell_new_problems(outline *self) {
    telling work = {self->document->editor};
    rk_map said = {0};
    for (size_t i = 0; i < self->now->problems.kept.count; i++) {
        const rk_error *problem = &self->now->problems.kept.items[i];
        if (!rk_editor_excuses(work.editor, problem)) {
            rk_map_put(&said, identify(problem), 0);
            if (!rk_map_get(&self->said, identify(problem), NULL)) {
                rk_map_put(&work.unsaid, identify(problem), 0);
            }
        }
    }
    rk_map_free(&self->said);
    self->said = said;
    if (work.unsaid.count > 0) {
        tell_with_places(self->document, &work);
    }
    rk_map_free(&work.unsaid);
}

static rk_expansion *expand(const rk_document *document) {
    return rk_expand(document->editor, &(rk_expansion_desc){document->root, document->kind, document->path});
}

void rk_outline_expect(rk_document *document, rk_expansion *next) {
    outline *self = outline_of(document);
    rk_expansion_destroy(self->expected);
    self->expected = next;
}

static void announce(rk_document *document, rk_outline_changes *changes) {
    if (changes->list.count > 0) {
        RK_PUBLISH(document->editor->events, rk_outline_changed,
                   &(rk_outline_changed){document, changes->list.items, changes->list.count});
    }
    rk_outline_changes_free(changes);
}

/// Those that have come, gone, moved or been renamed, rather than those that merely refer to them.
static void name_subject(const outline *self, const rk_expansion *old, const rk_outline_changes *changes) {
    uint32_t wanted = RK_OUTLINE_STATE | RK_OUTLINE_COMPONENTS | RK_OUTLINE_VALUES;
    const uint32_t structural = RK_OUTLINE_ADDED | RK_OUTLINE_REMOVED | RK_OUTLINE_MOVED | RK_OUTLINE_RENAMED;
    for (size_t i = 0; i < changes->list.count; i++) {
        wanted = (changes->list.items[i].flags & structural) != 0 ? structural : wanted;
    }
    const rk_outline_node *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < changes->list.count; i++) {
        const rk_outline_change *change = &changes->list.items[i];
        if ((change->flags & wanted) != 0 && change->entity != 0) {
            const rk_outline_node *node =
                rk_expansion_find((change->flags & RK_OUTLINE_REMOVED) != 0 ? old : self->now, change->entity);
            first = first != NULL ? first : node;
            count += node == first || !rk_outline_is_within(node, first);
        }
    }
    if (count > 1 || (first != NULL && first->name != NULL)) {
        rk_arena arena = {0};
        rk_history_name_subject(self->document->editor,
                                count > 1 ? rk_arena_format(&arena, "%zu entities", count) : first->name);
        rk_arena_free(&arena);
    }
}

static void follow(outline *self, bool may_patch) {
    rk_document *document = self->document;
    rk_outline_changes changes = {0};
    rk_expansion *old = NULL;
    const bool is_expected = may_patch && self->expected != NULL && self->expected->root == document->root;
    if (is_expected || !may_patch || !rk_outline_patch(self->now, document->root, &changes)) {
        old = self->now;
        self->now = is_expected ? self->expected : expand(document);
        self->expected = is_expected ? NULL : self->expected;
        rk_outline_compare(old, self->now, &changes);
        tell_new_problems(self);
    }
    if (document == rk_editor_active_document(document->editor)) {
        name_subject(self, old, &changes);
    }
    announce(document, &changes);
    rk_expansion_destroy(old);
}

static void follow_document(void *user, const rk_document_changed *event, rk_delivery *delivery) {
    (void)user;
    (void)delivery;
    outline *self = outline_of(event->document);
    if (self != NULL && self->now->root != event->document->root) {
        follow(self, event->document->kind == RK_DOCUMENT_SCENE);
    }
}

static void follow_prefabs(void *user, const rk_prefab_library_emptied *event, rk_delivery *delivery) {
    (void)delivery;
    const rk_outlines *outlines = user;
    for (size_t i = 0; i < outlines->all.count; i++) {
        outline *self = outlines->all.items[i];
        // It may be made of prefabs that are about to go.
        rk_outline_expect(self->document, NULL);
        if (event->concerns_all || self->now->uses.count > 0 || self->now->problems.kept.count > 0) {
            follow(self, false);
        }
    }
}

static void add_outline(void *user, const rk_document_opened *event, rk_delivery *delivery) {
    (void)delivery;
    rk_outlines *outlines = user;
    if (event->document->kind != RK_DOCUMENT_OTHER) {
        outline *self = RK_NEW(outline, 1);
        *self = (outline){event->document, expand(event->document)};
        rk_array_push(&outlines->all, self);
        tell_new_problems(self);
    }
}

static void drop_outline(void *user, const rk_document_closing *event, rk_delivery *delivery) {
    (void)delivery;
    rk_outlines *outlines = user;
    for (size_t i = outlines->all.count; i-- > 0;) {
        outline *self = outlines->all.items[i];
        if (self->document == event->document) {
            rk_array_remove(&outlines->all, i, (size_t)1);
            rk_expansion_destroy(self->now);
            rk_expansion_destroy(self->expected);
            rk_map_free(&self->said);
            free(self);
        }
    }
}

static void destroy_outlines(void *instance) {
    rk_outlines *outlines = instance;
    rk_array_free(&outlines->all);
    free(outlines);
}

void rk_editor_add_outlines(rk_editor *editor) {
    rk_outlines *self = RK_NEW(rk_outlines, 1);
    self->editor = editor;
    rk_editor_add_service(editor, &(rk_editor_service_desc){"rk_outlines", self, .destroy = destroy_outlines});
    RK_SUBSCRIBE(editor->events, rk_document_opened, add_outline, .user = self, .priority = PRIORITY, .owner = self);
    RK_SUBSCRIBE(editor->events, rk_document_closing, drop_outline, .user = self, .priority = -PRIORITY, .owner = self);
    RK_SUBSCRIBE(editor->events, rk_document_changed, follow_document, .priority = PRIORITY, .owner = self);
    RK_SUBSCRIBE(editor->events, rk_prefab_library_emptied, follow_prefabs, .user = self, .owner = self);
}

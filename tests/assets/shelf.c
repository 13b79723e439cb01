#include "shelf.h"

#include "base/os/thread.h"

static void add_word(shelf *self, rk_import *import, const char *word, rk_text *value) {
    const rk_place place = {import->file, 1, 1};
    if (word[0] == '@') {
        const rk_loaded_asset *input = rk_import_load(import, word + 1, "text", place);
        rk_text_append(value, input ? input->value : "");
    } else if (word[0] == '!') {
        rk_report_error(import->report, 9000, place, "bad");
    } else if (word[0] == '?') {
        rk_report_warning(import->report, 9001, place, "odd");
    } else if (word[0] == '|') {
        self->at_gate++;
        while (self->at_gate < self->gate) {
            rk_thread_yield();
        }
    } else {
        rk_text_append(value, word);
    }
}

static void *import_text(rk_import *import, void *user) {
    shelf *self = user;
    self->imports++;
    const char *text = rk_import_read(import, true, NULL);
    if (!text) {
        return NULL;
    }
    rk_text value = {0};
    rk_text_append(&value, "");
    while (*text) {
        const size_t length = strcspn(text, " ");
        char *word = rk_import_alloc(import, length + 1, 1);
        memcpy(word, text, length);
        add_word(self, import, word, &value);
        text += length + (text[length] == ' ');
    }
    self->values_alive++;
    return value.items;
}

static void destroy_text(void *value, void *user) {
    ((shelf *)user)->values_alive--;
    free(value);
}

rk_importer shelf_importer(shelf *self) {
    static const char *const extensions[] = {".txt", NULL};
    return (rk_importer){"text", extensions, import_text, destroy_text, .user = self};
}

int shelf_create(void **state) {
    const int status = test_space_create(state);
    shelf *self = RK_NEW(shelf, 1);
    self->space = *state;
    test_report_start(&self->problems);
    *state = self;
    return status;
}

int shelf_destroy(void **state) {
    shelf *self = *state;
    rk_report leftovers = rk_report_to_stderr();
    rk_assets_close(self->assets, &leftovers);
    assert_int_equal(leftovers.error_count, 0);
    assert_int_equal(self->values_alive, 0);
    rk_catalog_free(&self->catalog);
    rk_array_free(&self->problems.lines);
    rk_array_free(&self->reloaded);
    *state = self->space;
    free(self);
    return test_space_destroy(state);
}

void shelf_open(shelf *self, rk_manager_desc desc) {
    const rk_importer importer = shelf_importer(self);
    assert_true(rk_catalog_scan(&self->catalog, self->space->folder, NULL));
    desc.catalog = &self->catalog;
    if (!desc.importers) {
        desc.importers = &importer;
        desc.importer_count = 1;
    }
    self->assets = rk_assets_open(&desc);
}

const rk_loaded_asset *shelf_load(shelf *self, const char *name) {
    return rk_assets_load(self->assets, name, "text", &self->problems.report);
}

void shelf_expect(shelf *self, const char *name, const char *expected) {
    const rk_loaded_asset *asset = shelf_load(self, name);
    assert_string_equal(asset ? asset->value : shelf_problems(self), expected);
    rk_asset_release(asset);
}

void shelf_wait_at_gate(shelf *self, int count) {
    while (self->at_gate < count) {
        rk_thread_yield();
    }
}

static void note_reload(void *user, const rk_loaded_asset *asset) {
    rk_text_printf(&((shelf *)user)->reloaded, "%s=%s ", asset->path, (const char *)asset->value);
}

bool shelf_pump(shelf *self) {
    return rk_assets_pump(self->assets, note_reload, self, &self->problems.report);
}

const char *shelf_problems(const shelf *self) {
    return rk_text_string(&self->problems.lines);
}

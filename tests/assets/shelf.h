#pragma once
#include "support.h"

#include "assets/manager.h"
#include <stdatomic.h>

/// A manager over a test's space, with an importer of .txt files. A file's value is its words run together, where
/// `@path` stands for that asset's value, `!` is an error, `?` a warning, and `|` waits until `gate` is 0 or as many
/// imports have come to it.
typedef struct shelf {
    test_space *space;
    test_report problems;
    rk_catalog catalog;
    rk_assets *assets;
    atomic_int imports, values_alive, gate, at_gate;
    rk_text reloaded; ///< "path=value " for each.
} shelf;

int shelf_create(void **state);
/// Fails if an asset is still held or a value was not destroyed.
int shelf_destroy(void **state);
#define TEST_ON_SHELF(test) cmocka_unit_test_setup_teardown(test, shelf_create, shelf_destroy)

rk_importer shelf_importer(shelf *self);
/// `desc` needs no catalog, and no importers for .txt files alone.
void shelf_open(shelf *self, rk_manager_desc desc);
const rk_loaded_asset *shelf_load(shelf *self, const char *name);
/// Fails unless loading `name` gives `expected`.
void shelf_expect(shelf *self, const char *name, const char *expected);
void shelf_wait_at_gate(shelf *self, int count);
bool shelf_pump(shelf *self);
const char *shelf_problems(const shelf *self);

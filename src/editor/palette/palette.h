#pragma once
#include "base/array.h"
#include "base/memory.h"
#include <retick/editor/commands.h>

#define RK_MAX_PALETTE_RESULTS 100

typedef struct rk_palette_result {
    rk_palette_item item;
    const rk_palette_provider_desc *provider;
    int score;
} rk_palette_result;

/// A zeroed one is empty.
struct rk_palette {
    RK_ARRAY(rk_palette_result) results; ///< The best first.
    const char *query;
    const rk_palette_provider_desc *provider; ///< The one that is listing.
    rk_arena arena;
};

/// Below 0 unless `text` has the letters of `query` in order. Runs, and the starts of words, count for more.
int rk_fuzzy_score(const char *query, const char *text);
/// Asks `only`, or for NULL the editor's providers.
void rk_palette_search(rk_palette *palette, rk_editor *editor, const rk_palette_provider_desc *only, const char *query);
void rk_palette_free(rk_palette *palette);
/// For commands and assets.
void rk_editor_add_palette_providers(rk_editor *editor);
void rk_editor_add_palette_view(rk_editor *editor);

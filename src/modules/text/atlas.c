#include "modules/text/atlas.h"

#include "base/hash.h"
#include "base/memory.h"

/// Beyond these, as when a zoom runs through many sizes, the atlas starts afresh.
enum { MOST_PAGES = 32, MOST_PATCHES = 1 << 17 };

typedef struct rk_atlas_page {
    rk_texture *texture;
    uint32_t references;       ///< The atlas's and frames'.
    uint64_t made_in, held_in; ///< Sessions.
} rk_atlas_page;

static void release_page(void *held) {
    rk_atlas_page *page = held;
    if (--page->references == 0) {
        free(page->texture);
        free(page);
    }
}

/// `original` may be NULL.
static rk_atlas_page *create_page(const rk_atlas *atlas, const rk_texture *original) {
    rk_atlas_page *page = RK_NEW(rk_atlas_page, 1);
    *page = (rk_atlas_page){rk_texture_create_blank(RK_ATLAS_SIDE, RK_ATLAS_SIDE), 1, atlas->session};
    if (original != NULL) {
        memcpy(page->texture, original, sizeof *original + sizeof(uint32_t[RK_ATLAS_SIDE][RK_ATLAS_SIDE]));
    }
    return page;
}

static void clear(rk_atlas *atlas) {
    for (size_t i = 0; i < atlas->pages.count; i++) {
        release_page(atlas->pages.items[i]);
    }
    atlas->pages.count = 0;
    atlas->patches.count = 0;
    rk_map_clear(&atlas->index_by_key);
}

void rk_atlas_begin(rk_atlas *atlas, rk_render_frame *frame) {
    atlas->frame = frame;
    atlas->session++;
}

bool rk_atlas_find(const rk_atlas *atlas, uint64_t key, rk_patch *patch) {
    uint64_t index = 0;
    if (!rk_map_get(&atlas->index_by_key, key, &index)) {
        return false;
    }
    *patch = atlas->patches.items[index];
    return true;
}

/// Moves on to a place for the mask, and returns its texture, which no renderer has seen.
static rk_texture *make_room(rk_atlas *atlas, const rk_mask *mask) {
    if (atlas->x + mask->width > RK_ATLAS_SIDE) {
        atlas->y += atlas->row_height;
        atlas->x = atlas->row_height = 0;
    }
    if (atlas->pages.count == 0 || atlas->y + mask->height > RK_ATLAS_SIDE) {
        if (atlas->pages.count == MOST_PAGES) {
            clear(atlas);
        }
        rk_atlas_page *page = create_page(atlas, NULL);
        rk_array_push(&atlas->pages, page);
        atlas->x = atlas->y = atlas->row_height = 0;
    }
    rk_atlas_page **last = &atlas->pages.items[atlas->pages.count - 1];
    if ((*last)->made_in != atlas->session && (*last)->references > 1) {
        rk_atlas_page *copy = create_page(atlas, (*last)->texture);
        release_page(*last);
        *last = copy;
    }
    return (*last)->texture;
}

static void copy_mask(rk_texture *texture, rk_region to, const rk_mask *mask) {
    // The id follows from the content, as sealing would have it, without reading the whole page for each glyph.
    texture->id = rk_hash_combine(texture->id, rk_hash_bytes(&to, sizeof to));
    for (uint32_t y = 0; y < mask->height; y++) {
        const uint8_t *row = mask->bytes + (ptrdiff_t)y * mask->stride;
        texture->id = rk_hash_combine(texture->id, rk_hash_bytes(row, mask->width));
        for (uint32_t x = 0; x < mask->width; x++) {
            texture->pixels[(to.y + y) * RK_ATLAS_SIDE + to.x + x] = row[x] * 0x01010101u;
        }
    }
}

rk_patch rk_atlas_add(rk_atlas *atlas, uint64_t key, const rk_mask *mask) {
    rk_patch patch = {.left = mask->left, .top = mask->top};
    if (atlas->patches.count == MOST_PATCHES) {
        clear(atlas);
    }
    if (mask->width > 0 && mask->height > 0 && mask->width <= RK_ATLAS_SIDE && mask->height <= RK_ATLAS_SIDE) {
        rk_texture *texture = make_room(atlas, mask);
        patch.source =
            (rk_region){(uint16_t)atlas->x, (uint16_t)atlas->y, (uint16_t)mask->width, (uint16_t)mask->height};
        patch.page = (uint32_t)atlas->pages.count - 1;
        copy_mask(texture, patch.source, mask);
        atlas->x += mask->width;
        atlas->row_height = mask->height > atlas->row_height ? mask->height : atlas->row_height;
    }
    rk_map_put(&atlas->index_by_key, key, atlas->patches.count);
    rk_array_push(&atlas->patches, patch);
    return patch;
}

const rk_texture *rk_atlas_texture(rk_atlas *atlas, rk_patch patch) {
    rk_atlas_page *page = atlas->pages.items[patch.page];
    if (page->held_in != atlas->session) {
        page->held_in = atlas->session;
        page->references++;
        rk_render_frame_hold(atlas->frame, (rk_render_hold){release_page, page});
    }
    return page->texture;
}

void rk_atlas_free(rk_atlas *atlas) {
    clear(atlas);
    rk_array_free(&atlas->pages);
    rk_array_free(&atlas->patches);
    rk_map_free(&atlas->index_by_key);
}

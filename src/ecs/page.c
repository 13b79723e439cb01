#include "ecs/page.h"

#include "base/check.h"
#include <stdlib.h>
#include <string.h>

#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)(address), (void)(size))
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)(address), (void)(size))
#endif

enum { CACHE_LINE = 64, STEPS_PER_DOUBLING = 8, HEADERS_PER_BATCH = 64 };

// Sizes go up in cache lines to 1 KiB, then in eighths of a doubling: no page wastes more than an eighth.
static uint32_t class_for(size_t size) {
    const size_t lines_less_one = (size - 1) / CACHE_LINE;
    if (lines_less_one < (size_t)2 * STEPS_PER_DOUBLING) {
        return (uint32_t)lines_less_one;
    }
    const uint32_t shift = 60 - (uint32_t)__builtin_clzll(lines_less_one);
    return shift * STEPS_PER_DOUBLING + (uint32_t)(lines_less_one >> shift);
}

static size_t size_of_class(uint32_t size_class) {
    if (size_class < STEPS_PER_DOUBLING) {
        return (size_t)(size_class + 1) * CACHE_LINE;
    }
    const size_t steps = STEPS_PER_DOUBLING + size_class % STEPS_PER_DOUBLING + 1;
    return (steps << (size_class / STEPS_PER_DOUBLING - 1)) * CACHE_LINE;
}

static rk_page *take_header(rk_pool *pool) {
    if (pool->spare_headers == NULL) {
        rk_page *batch = RK_ARENA_NEW(&pool->headers, rk_page, HEADERS_PER_BATCH);
        for (size_t i = 0; i + 1 < HEADERS_PER_BATCH; i++) {
            batch[i].next_free = &batch[i + 1];
        }
        pool->spare_headers = batch;
    }
    rk_page *header = pool->spare_headers;
    pool->spare_headers = header->next_free;
    return header;
}

static rk_page *take_of_class(rk_pool *pool, uint32_t size_class) {
    RK_ASSERT(size_class < RK_PAGE_CLASS_COUNT);
    const size_t size = size_of_class(size_class);
    rk_page *page = pool->free_pages[size_class];
    if (page != NULL) {
        pool->free_pages[size_class] = page->next_free;
        pool->bytes_free -= size;
        pool->least_bytes_free = pool->bytes_free < pool->least_bytes_free ? pool->bytes_free : pool->least_bytes_free;
        ASAN_UNPOISON_MEMORY_REGION(page->bytes, size);
    } else {
        page = take_header(pool);
        // The spare line staggers pages: columns that all start on a 4 KiB boundary alias in the cache.
        page->bytes = rk_alloc_aligned(CACHE_LINE, size % 4096 == 0 ? size + CACHE_LINE : size);
    }
    pool->bytes_in_use += size;
    *page = (rk_page){.bytes = page->bytes, .references = 1, .size_class = size_class};
    return page;
}

rk_page *rk_page_take(rk_pool *pool, size_t size) {
    return take_of_class(pool, class_for(size));
}

static void recycle(rk_pool *pool, rk_page *page) {
    const size_t size = size_of_class(page->size_class);
    ASAN_POISON_MEMORY_REGION(page->bytes, size);
    pool->bytes_in_use -= size;
    pool->bytes_free += size;
    page->next_free = pool->free_pages[page->size_class];
    pool->free_pages[page->size_class] = page;
}

void rk_page_release(rk_pool *pool, rk_page *page) {
    if (page == NULL || --page->references > 0) {
        return;
    }
    rk_page *const *leaves = (rk_page *const *)page->bytes;
    for (uint32_t i = 0; i < page->leaf_count; i++) {
        if (--leaves[i]->references == 0) {
            recycle(pool, leaves[i]);
        }
    }
    recycle(pool, page);
}

rk_page *rk_page_unshare(rk_pool *pool, rk_page *shared) {
    rk_page *own = take_of_class(pool, shared->size_class);
    own->capacity = shared->capacity;
    own->owed_copy = own->bytes;
    own->bytes = shared->bytes;
    shared->bytes = own->owed_copy;
    shared->references--;
    return own;
}

void rk_page_pay_copy(rk_page *page) {
    // All of it: a checkpoint may hold more rows of this page than the world does now.
    memcpy(page->owed_copy, page->bytes, size_of_class(page->size_class));
    page->owed_copy = NULL;
}

void rk_pool_trim(rk_pool *pool) {
    for (uint32_t size_class = 0; size_class < RK_PAGE_CLASS_COUNT; size_class++) {
        while (pool->free_pages[size_class] != NULL) {
            rk_page *page = pool->free_pages[size_class];
            pool->free_pages[size_class] = page->next_free;
            rk_free_aligned(page->bytes);
            page->next_free = pool->spare_headers;
            pool->spare_headers = page;
        }
    }
    pool->bytes_free = 0;
    pool->least_bytes_free = 0;
}

void rk_pool_trim_if_idle(rk_pool *pool) {
    const size_t not_worth_it = (size_t)1 << 20;
    if (pool->least_bytes_free > not_worth_it + pool->bytes_in_use / 2) {
        rk_pool_trim(pool);
    }
    pool->least_bytes_free = pool->bytes_free;
}

void rk_pool_free(rk_pool *pool) {
    RK_ASSERT(pool->bytes_in_use == 0);
    rk_pool_trim(pool);
    rk_arena_free(&pool->headers);
    *pool = (rk_pool){0};
}

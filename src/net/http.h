#pragma once
#include "base/os/udp.h"
#include "base/text.h"
#include <retick/error.h>

// What the two backends for HTTP provide. Only a dedicated server loads them. On failure `err` has the cause alone.

#define RK_HTTP_CLIENT_SYMBOL "rk_http_client_table"
#define RK_HTTP_CLIENT_FORMAT 1
/// A longer answer is a failure.
#define RK_LONGEST_HTTP_ANSWER (1 << 20)

typedef struct rk_http_client rk_http_client;

typedef struct rk_http_client_backend {
    uint32_t format;
    /// Call it before other threads use the backend. It keeps its connection, and uses no proxy.
    rk_http_client *(*open)(uint32_t timeout_ms, rk_error *err);
    /// A POST of `json`, or with NULL a GET. Appends the answer, and fails unless that says 2xx.
    bool (*ask)(rk_http_client *client, const char *url, const char *json, rk_text *answer, rk_error *err);
    void (*close)(rk_http_client *client);
} rk_http_client_backend;

#define RK_HTTP_PAGE_SYMBOL "rk_http_page_table"
#define RK_HTTP_PAGE_FORMAT 1

/// One page that can be fetched.
typedef struct rk_http_page rk_http_page;

typedef struct rk_http_page_desc {
    rk_udp_address address;          ///< Port 0 takes a free one.
    const char *path, *content_type; ///< They must outlive the page.
    void (*write)(void *user, rk_text *body);
    void *user;
} rk_http_page_desc;

typedef struct rk_http_page_backend {
    uint32_t format;
    /// Sets the port in `desc` to the one that it has got.
    rk_http_page *(*open)(rk_http_page_desc *desc, rk_error *err);
    /// Does what is due, `write` included, and never waits.
    void (*serve)(rk_http_page *page);
    void (*close)(rk_http_page *page);
} rk_http_page_backend;

#include "base/memory.h"
#include "net/http.h"
#include <errno.h>
#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/listener.h>
#include <netinet/in.h>

enum { PATIENCE_SECONDS = 5, LONGEST_HEADERS = 8192, BACKLOG = 16 };

struct rk_http_page {
    rk_http_page_desc desc;
    struct event_base *events;
    struct evhttp *http;
};

static void answer(struct evhttp_request *request, void *user) {
    const rk_http_page_desc *desc = user;
    rk_text body = {0};
    desc->write(desc->user, &body);
    evhttp_add_header(evhttp_request_get_output_headers(request), "Content-Type", desc->content_type);
    evbuffer_add(evhttp_request_get_output_buffer(request), rk_text_string(&body), body.count);
    evhttp_send_reply(request, HTTP_OK, "OK", NULL);
    rk_array_free(&body);
}

static void close_page(rk_http_page *page) {
    if (page->http != NULL) {
        evhttp_free(page->http);
    }
    if (page->events != NULL) {
        event_base_free(page->events);
    }
    free(page);
}

/// Without one, libevent would print a line for each try while the process has no descriptor to spare.
static void pass_over_failure(struct evconnlistener *listener, void *user) {
    (void)listener;
    (void)user;
}

static bool listen_at(rk_http_page *page, rk_udp_address *at) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(at->port), .sin_addr = {htonl(at->host)}};
    socklen_t size = sizeof address;
    struct evconnlistener *listener = evconnlistener_new_bind(
        page->events, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE, BACKLOG,
        (struct sockaddr *)&address, (int)size);
    if (listener == NULL) {
        return false;
    }
    getsockname(evconnlistener_get_fd(listener), (struct sockaddr *)&address, &size);
    at->port = ntohs(address.sin_port);
    evconnlistener_set_error_cb(listener, pass_over_failure);
    return evhttp_bind_listener(page->http, listener) != NULL;
}

static rk_http_page *open_page(rk_http_page_desc *desc, rk_error *err) {
    rk_http_page *page = RK_NEW(rk_http_page, 1);
    page->desc = *desc;
    page->events = event_base_new();
    page->http = page->events != NULL ? evhttp_new(page->events) : NULL;
    if (page->http == NULL || !listen_at(page, &desc->address)) {
        rk_fail(err, 0, (rk_place){0}, "%s", strerror(errno));
        close_page(page);
        return NULL;
    }
    evhttp_set_allowed_methods(page->http, EVHTTP_REQ_GET);
    evhttp_set_timeout(page->http, PATIENCE_SECONDS);
    evhttp_set_max_headers_size(page->http, LONGEST_HEADERS);
    evhttp_set_max_body_size(page->http, 0);
    evhttp_set_cb(page->http, desc->path, answer, &page->desc);
    return page;
}

static void serve(rk_http_page *page) {
    // Without EVLOOP_ONCE it would go on for as long as anyone kept it busy.
    event_base_loop(page->events, EVLOOP_NONBLOCK | EVLOOP_ONCE);
}

RK_API const rk_http_page_backend rk_http_page_table = {RK_HTTP_PAGE_FORMAT, open_page, serve, close_page};

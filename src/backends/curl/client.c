#include "base/memory.h"
#include "net/http.h"
#include <curl/curl.h>

struct rk_http_client {
    CURL *curl;
    struct curl_slist *headers;
};

static size_t keep_answer(char *bytes, size_t size, size_t count, void *user) {
    rk_text *answer = user;
    if (answer->count + size * count > RK_LONGEST_HTTP_ANSWER) {
        return 0;
    }
    rk_text_append_bytes(answer, bytes, size * count);
    return size * count;
}

static rk_http_client *open_client(uint32_t timeout_ms, rk_error *err) {
    CURL *curl = curl_easy_init();
    if (curl == NULL) {
        rk_fail(err, 0, (rk_place){0}, "libcurl does not start");
        return NULL;
    }
    rk_http_client *client = RK_NEW(rk_http_client, 1);
    *client = (rk_http_client){curl, curl_slist_append(NULL, "Content-Type: application/json")};
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, client->headers);
    curl_easy_setopt(curl, CURLOPT_NOPROXY, "*");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, (long)timeout_ms);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, keep_answer);
    return client;
}

static bool ask(rk_http_client *client, const char *url, const char *json, rk_text *answer, rk_error *err) {
    CURL *curl = client->curl;
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, answer);
    if (json != NULL) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, json);
    } else {
        curl_easy_setopt(curl, CURLOPT_HTTPGET, 1L);
    }
    const CURLcode result = curl_easy_perform(curl);
    if (result != CURLE_OK) {
        return rk_fail(err, 0, (rk_place){0}, "%s", curl_easy_strerror(result));
    }
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    return status / 100 == 2 || rk_fail(err, 0, (rk_place){0}, "the answer has the status %ld", status);
}

static void close_client(rk_http_client *client) {
    curl_easy_cleanup(client->curl);
    curl_slist_free_all(client->headers);
    free(client);
}

RK_API const rk_http_client_backend rk_http_client_table = {RK_HTTP_CLIENT_FORMAT, open_client, ask, close_client};

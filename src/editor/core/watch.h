#pragma once
#include <retick/editor/editor.h>

RK_INLINE void rk_call_watcher(rk_any_handler *handler, void *user, const void *event, rk_delivery *delivery) {
    (void)event;
    (void)delivery;
    ((void (*)(void *))handler)(user);
}

/// Calls a `void follow(void *service)`, which has no use for the event, for as long as the service lasts.
#define RK_EDITOR_WATCH(editor, type, follow, service)                                                                 \
    rk_events_subscribe(rk_editor_events(editor), RK_EVENT_TYPE(type), rk_call_watcher, (rk_any_handler *)(follow),    \
                        &(rk_subscription_desc){(service), .owner = (service)})

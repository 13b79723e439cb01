#include "runtime/services.h"

#include "base/check.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/os/thread.h"
#include "runtime/codes.h"
#include "runtime/node.h"
#include <stdatomic.h>

typedef struct made_service {
    size_t index;
    void *instance;
} made_service;

// The root and each scope have a lock of their own, held while a factory runs, so a scene that loads holds up nobody
// else. A singleton's factory only sees the root, so locks are always taken scope first.
struct rk_services {
    rk_services *root;          ///< Itself, for the root.
    _Atomic(void *) *instances; ///< One for each desc. Read without the lock.
    rk_mutex *mutex;
    RK_ARRAY(size_t) chain; ///< The descs whose factories are running, outermost first.
    RK_ARRAY(made_service) made;
    bool is_ending;

    // The root's, which never change.
    RK_ARRAY(rk_service_desc) descs;
    rk_map by_name;
    rk_arena names;
};

/// Returns the key under which the root has `name`, or would have it. Names with one hash take the keys that follow.
static uint64_t key_of(const rk_services *root, const char *name) {
    uint64_t key = rk_hash_name(name);
    uint64_t index = 0;
    while (rk_map_get(&root->by_name, key, &index) && strcmp(root->descs.items[index].name, name) != 0) {
        key++;
    }
    return key;
}

static const rk_service_desc *find_desc(const rk_services *root, const char *name) {
    uint64_t index = 0;
    if (!rk_map_get(&root->by_name, key_of(root, name), &index)) {
        return NULL;
    }
    RK_ASSERT(root->descs.items);
    return &root->descs.items[index];
}

static bool check_desc(const rk_service_desc *desc, rk_error *err) {
    if (!desc->name || !*desc->name) {
        return rk_fail(err, RK_CODE_SERVICE_DESC, (rk_place){0}, "a service has no name; give it that of its type");
    }
    const char *problem = NULL;
    if ((unsigned)desc->lifetime > RK_LIFETIME_TRANSIENT) {
        problem = "has an unknown lifetime; use an RK_LIFETIME_ constant";
    } else if (desc->create && desc->instance) {
        problem = "has both a factory and a ready instance; keep one";
    } else if (desc->destroy && !desc->create) {
        problem = "has 'destroy' without 'create', but a ready instance stays its owner's; remove 'destroy'";
    } else if (desc->lifetime == RK_LIFETIME_TRANSIENT && !desc->create) {
        problem = "is transient but has no factory; give it 'create'";
    }
    return !problem || rk_fail(err, RK_CODE_SERVICE_DESC, (rk_place){0}, "the service '%s' %s", desc->name, problem);
}

static void add_desc(rk_services *root, rk_service_desc desc) {
    desc.name = rk_arena_string(&root->names, desc.name);
    const uint64_t key = key_of(root, desc.name);
    uint64_t index = 0;
    if (!rk_map_get(&root->by_name, key, &index)) {
        rk_map_put(&root->by_name, key, root->descs.count);
        rk_array_push(&root->descs, desc);
    } else if (!desc.is_default || root->descs.items[index].is_default) {
        root->descs.items[index] = desc;
    }
}

static rk_services *open_scope(rk_services *services, rk_services *root) {
    services->root = root;
    services->instances = rk_alloc(root->descs.count, sizeof *services->instances);
    services->mutex = rk_mutex_create();
    return services;
}

rk_services *rk_services_create(const rk_service_desc *descs, size_t count, rk_error *err) {
    for (size_t i = 0; i < count; i++) {
        if (!check_desc(&descs[i], err)) {
            return NULL;
        }
    }
    rk_services *root = RK_NEW(rk_services, 1);
    for (size_t i = 0; i < count; i++) {
        add_desc(root, descs[i]);
    }
    return open_scope(root, root);
}

rk_services *rk_services_create_scope(rk_services *root) {
    RK_ASSERT(root->root == root);
    return open_scope(RK_NEW(rk_services, 1), root);
}

static void destroy_made(rk_services *services, size_t position) {
    const made_service made = services->made.items[position];
    const rk_service_desc *desc = &services->root->descs.items[made.index];
    rk_array_remove(&services->made, position, 1);
    atomic_store(&services->instances[made.index], NULL);
    if (desc->destroy) {
        desc->destroy(made.instance, desc->user);
    }
}

void rk_services_destroy(rk_services *services) {
    if (!services) {
        return;
    }
    services->is_ending = true;
    while (services->made.count > 0) {
        destroy_made(services, services->made.count - 1);
    }
    rk_array_free(&services->made);
    rk_array_free(&services->chain);
    rk_array_free(&services->descs);
    rk_map_free(&services->by_name);
    rk_arena_free(&services->names);
    rk_mutex_destroy(services->mutex);
    free((void *)services->instances);
    free(services);
}

void rk_services_provide(rk_services *services, const char *name, void *instance) {
    const rk_service_desc *desc = find_desc(services->root, name);
    RK_ASSERT(desc);
    if (!desc->create && !desc->instance) {
        RK_ASSERT((desc->lifetime == RK_LIFETIME_SINGLETON) == (services == services->root));
        atomic_store(&services->instances[desc - services->root->descs.items], instance);
    }
}

bool rk_services_destroys(const rk_services *services, const char *name) {
    const rk_service_desc *desc = find_desc(services->root, name);
    RK_ASSERT(desc);
    return desc->destroy != NULL;
}

/// "a -> b -> last", from position `first` of the chain on. Needs the lock.
static rk_phrase spell_chain(const rk_services *services, size_t first, const char *last) {
    rk_text text = {0};
    for (size_t i = first; i < services->chain.count; i++) {
        rk_text_printf(&text, "%s -> ", services->root->descs.items[services->chain.items[i]].name);
    }
    rk_text_append(&text, last);
    const rk_phrase phrase = rk_suggest(NULL, text.items);
    rk_array_free(&text);
    return phrase;
}

static void explain_missing(const rk_services *services, const char *name, rk_error *err) {
    const rk_services *root = services->root;
    rk_nearest nearest = {.wanted = name};
    for (size_t i = 0; i < root->descs.count; i++) {
        rk_nearest_offer(&nearest, root->descs.items[i].name);
    }
    const rk_phrase remedy = rk_suggest(nearest.best, "add it to the builder, or add the plugin that has it");
    if (services->chain.count == 0) {
        rk_fail(err, RK_CODE_SERVICE_MISSING, (rk_place){0}, "there is no service '%s'; %s", name, remedy.text);
        return;
    }
    rk_fail(err, RK_CODE_SERVICE_MISSING, (rk_place){0}, "there is no service '%s', which '%s' needs (%s); %s", name,
            root->descs.items[services->chain.items[services->chain.count - 1]].name,
            spell_chain(services, 0, name).text, remedy.text);
}

static void explain_outside_scene(const rk_services *root, const char *name, rk_error *err) {
    for (size_t i = root->chain.count; i-- > 0;) {
        const rk_service_desc *holder = &root->descs.items[root->chain.items[i]];
        if (holder->lifetime == RK_LIFETIME_SINGLETON) {
            rk_fail(err, RK_CODE_SERVICE_OUTSIDE_SCENE, (rk_place){0},
                    "the singleton '%s' would hold the per-scene service '%s' after its scene has ended (%s); make "
                    "'%s' per-scene too",
                    holder->name, name, spell_chain(root, i, name).text, holder->name);
            return;
        }
    }
    rk_fail(err, RK_CODE_SERVICE_OUTSIDE_SCENE, (rk_place){0},
            "the per-scene service '%s' was asked for outside any scene (%s); ask a scene's services instead", name,
            spell_chain(root, 0, name).text);
}

static bool can_make(const rk_services *owner, size_t index, rk_error *err) {
    const rk_service_desc *desc = &owner->root->descs.items[index];
    if (owner->is_ending || !desc->create) {
        return rk_fail(err, RK_CODE_SERVICE_NOT_MADE, (rk_place){0}, "the service '%s' %s", desc->name,
                       owner->is_ending ? "was asked for while services are being destroyed; get it in the factory"
                                        : "has no factory and no instance yet; give it one, or ask for it later");
    }
    for (size_t i = 0; i < owner->chain.count; i++) {
        if (owner->chain.items[i] == index) {
            return rk_fail(err, RK_CODE_SERVICE_CYCLE, (rk_place){0},
                           "services need each other in a circle (%s); let one of them ask when it first uses the "
                           "other, rather than in its factory",
                           spell_chain(owner, i, desc->name).text);
        }
    }
    return true;
}

/// Needs the lock.
static void *make(rk_services *owner, size_t index, rk_error *err) {
    const rk_service_desc *desc = &owner->root->descs.items[index];
    // Another thread may have made it while this one waited for the lock.
    void *instance = atomic_load(&owner->instances[index]);
    if (instance || !can_make(owner, index, err)) {
        return instance;
    }
    rk_error problem = {0};
    rk_array_push(&owner->chain, index);
    instance = desc->create(owner, desc->user, &problem);
    owner->chain.count--;
    if (instance) {
        rk_array_push(&owner->made, (made_service){index, instance});
        atomic_store(&owner->instances[index], desc->lifetime == RK_LIFETIME_TRANSIENT ? NULL : instance);
    } else if (!problem.message[0]) {
        rk_fail(err, RK_CODE_SERVICE_NOT_MADE, (rk_place){0},
                "the factory of the service '%s' returned NULL without a reason; have it call rk_fail", desc->name);
    } else if (problem.code >= RK_CODE_SERVICE_MISSING && problem.code <= RK_CODE_SERVICE_NOT_MADE) {
        rk_fail(err, problem.code, (rk_place){0}, "%s", problem.message);
    } else {
        rk_fail(err, problem.code ? problem.code : RK_CODE_SERVICE_NOT_MADE,
                (rk_place){problem.file, problem.line, problem.column}, "the service '%s' cannot be made: %s",
                desc->name, problem.message);
    }
    return instance;
}

void *rk_services_get(rk_services *services, const char *name, rk_error *err) {
    rk_services *root = services->root;
    const rk_service_desc *desc = find_desc(root, name);
    if (!desc || (desc->lifetime == RK_LIFETIME_SCENE && services == root)) {
        if (err) {
            rk_mutex_lock(services->mutex);
            (desc ? explain_outside_scene : explain_missing)(services, name, err);
            rk_mutex_unlock(services->mutex);
        }
        return NULL;
    }
    const size_t index = (size_t)(desc - root->descs.items);
    rk_services *owner = desc->lifetime == RK_LIFETIME_SINGLETON ? root : services;
    void *instance = desc->instance ? desc->instance : atomic_load(&owner->instances[index]);
    if (!instance) {
        rk_mutex_lock(owner->mutex);
        instance = make(owner, index, err);
        rk_mutex_unlock(owner->mutex);
    }
    return instance;
}

void rk_services_release(rk_services *services, void *instance) {
    rk_mutex_lock(services->mutex);
    for (size_t i = services->made.count; i-- > 0;) {
        const made_service *made = &services->made.items[i];
        if (made->instance == instance && services->root->descs.items[made->index].lifetime == RK_LIFETIME_TRANSIENT) {
            destroy_made(services, i);
            break;
        }
    }
    rk_mutex_unlock(services->mutex);
}

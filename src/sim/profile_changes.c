#include "sim/profile_changes.h"

#include "ecs/bounded.h"
#include "ecs/scalar.h"
#include "sim/codes.h"
#include "sim/sim.h"

static const rk_type change_type = {.name = "rk_profile_change",
                                    .kind = RK_KIND_STRUCT,
                                    .role = RK_ROLE_COMPONENT,
                                    .size = sizeof(rk_profile_change),
                                    .purpose = RK_PURPOSE_EFFECT,
                                    .waits = true};
// No world has it, and its index keeps it from being taken for the correction of another effect.
static const rk_layout change_layout = {.type = &change_type, .index = UINT32_MAX};

typedef struct asked {
    rk_profile_request_ request;
    uint8_t value[8];
} asked;

/// The name is what shows that an index has run off its array, into the next field.
static const rk_leaf *find_leaf(const rk_layout *layout, const rk_profile_request_ *request) {
    const size_t length = strcspn(request->field, "[");
    for (const rk_leaf *leaf = layout->leaves; leaf < layout->leaves + layout->leaf_count; leaf++) {
        if (request->offset >= leaf->offset &&
            request->offset - leaf->offset < (size_t)leaf->count * leaf->type->size) {
            const bool is_named =
                strcspn(leaf->path, "[") == length && strncmp(leaf->path, request->field, length) == 0;
            const bool is_number = leaf->type->kind <= RK_KIND_ENUM && leaf->type->size == request->size;
            return is_number && (is_named || request->field[length] == '\0') ? leaf : NULL;
        }
    }
    return NULL;
}

static bool ask(rk_world *world, const rk_errand *errand, rk_error *err) {
    const asked *body = errand->body;
    const rk_profile_request_ *request = &body->request;
    const rk_layout *layout = rk_registry_find_id(&world->registry, request->type->id);
    if (layout == NULL || layout->type->purpose != RK_PURPOSE_PROFILE) {
        return rk_fail(err, RK_CODE_WRONG_PURPOSE, (rk_place){0}, "%s is not a profile; declare it with RK_PROFILE",
                       request->type->name);
    }
    const rk_leaf *leaf = find_leaf(layout, request);
    if (leaf == NULL) {
        return rk_fail(err, RK_CODE_PROFILE_BAD_FIELD, (rk_place){0},
                       "%s.%s is no number, bool or enum of the profile; name one, and keep any index within its array",
                       request->type->name, request->field);
    }
    rk_profile_change change = {layout->type, leaf->type, (uint32_t)request->offset, request->player, request->op};
    memcpy(change.value, body->value, sizeof change.value);
    rk_effects_add(world->sim, &change_layout, errand, &change);
    return true;
}

void rk_outbox_change_profile_(rk_outbox *outbox, const rk_profile_request_ *request, const void *value) {
    asked body = {*request};
    memcpy(body.value, value, request->size < sizeof body.value ? request->size : sizeof body.value);
    rk_outbox_errand(outbox, ask, &(rk_errand){.body = &body}, sizeof body);
}

const rk_profile_change *rk_profile_change_in(rk_value effect) {
    return effect.type == &change_type ? effect.data : NULL;
}

static bool is_less(const rk_type *type, const uint8_t *a, const uint8_t *b) {
    if (type->kind == RK_KIND_FLOAT) {
        return rk_scalar_float(a) < rk_scalar_float(b);
    }
    const uint64_t left = rk_scalar_bits(type->kind, type->size, a);
    const uint64_t right = rk_scalar_bits(type->kind, type->size, b);
    return type->kind == RK_KIND_UINT ? left < right : (int64_t)left < (int64_t)right;
}

static void add_to(const rk_type *type, uint8_t *field, const uint8_t *amount) {
    if (type->kind == RK_KIND_FLOAT) {
        const float sum = rk_scalar_float(field) + rk_scalar_float(amount);
        memcpy(field, &sum, sizeof sum);
        return;
    }
    const uint64_t left = rk_scalar_bits(type->kind, type->size, field);
    const uint64_t right = rk_scalar_bits(type->kind, type->size, amount);
    uint64_t sum = left + right;
    if (type->kind == RK_KIND_UINT) {
        sum = sum < left ? UINT64_MAX : sum;
    } else if (__builtin_add_overflow((int64_t)left, (int64_t)right, &(int64_t){0})) {
        sum = (uint64_t)((int64_t)left < 0 ? INT64_MIN : INT64_MAX);
    }
    const rk_type wide = {.kind = type->kind == RK_KIND_UINT ? RK_KIND_UINT : RK_KIND_INT, .size = sizeof sum};
    rk_scalar_convert(&wide, (const uint8_t *)&sum, type, field);
}

void rk_profile_change_apply(const rk_profile_change *change, uint8_t *profile) {
    const rk_type *type = change->scalar;
    uint8_t *field = profile + change->offset;
    if (change->op == RK_PROFILE_ADD_) {
        add_to(type, field, change->value);
    } else if (change->op == RK_PROFILE_SET_ ||
               (change->op == RK_PROFILE_RAISE_ && is_less(type, field, change->value)) ||
               (change->op == RK_PROFILE_LOWER_ && is_less(type, change->value, field))) {
        memcpy(field, change->value, type->size);
    }
    rk_bounded_mend(change->profile, profile);
}

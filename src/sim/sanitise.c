#include "sim/sanitise.h"

#include "base/hash.h"
#include "ecs/bounded.h"
#include "ecs/outbox.h"
#include "ecs/scalar.h"
#include <float.h>
#include <retick/bounded.h>
#include <retick/math.h>

/// How wide a random number's range is where its field leaves that open.
#define RANDOM_SPREAD 8.0

/// One part of a value, with the range that the fields around it allow.
typedef struct part {
    const rk_type *type;
    size_t offset;
    double min, max;
} part;

typedef struct walk {
    void (*on_scalar)(struct walk *self, part scalar);
    const uint8_t *from;
    const uint8_t *defaults; ///< Or NULL for zeroes.
    uint8_t *to;
    uint64_t bits;
} walk;

static part field_of(part whole, const rk_field *field) {
    return (part){field->type, whole.offset + field->offset,
                  field->has_min && field->min > whole.min ? field->min : whole.min,
                  field->has_max && field->max < whole.max ? field->max : whole.max};
}

static void visit(walk *self, part whole);

static void visit_items(walk *self, part array, uint32_t count) {
    const rk_type *element = array.type->element;
    for (size_t i = 0; i < count; i++) {
        visit(self, (part){element, array.offset + i * element->size, array.min, array.max});
    }
}

static void visit_bounded(walk *self, part whole) {
    const rk_type *type = whole.type;
    uint8_t *to = self->to + whole.offset;
    if (type->bound == RK_BOUND_STRING) {
        if (self->from != NULL) {
            rk_string_put_((char *)to, type->size, (const char *)self->from + whole.offset, false);
        }
        return;
    }
    self->bits = rk_hash_combine(self->bits, whole.offset);
    const uint32_t count = self->from != NULL ? rk_bounded_count(type, self->from + whole.offset)
                                              : (uint32_t)(self->bits % (rk_bounded_array(type)->count + 1));
    visit_items(self, field_of(whole, &type->fields[0]), count);
    rk_bounded_set_count(type, to, count);
}

static void visit(walk *self, part whole) {
    if (whole.type->bound != RK_BOUND_NONE) {
        visit_bounded(self, whole);
    } else if (whole.type->kind == RK_KIND_ARRAY) {
        visit_items(self, whole, whole.type->count);
    } else if (whole.type->kind == RK_KIND_STRUCT) {
        for (uint32_t i = 0; i < whole.type->count; i++) {
            visit(self, field_of(whole, &whole.type->fields[i]));
        }
    } else {
        self->on_scalar(self, whole);
    }
}

static void take_default(const walk *self, part scalar) {
    if (self->defaults != NULL) {
        memcpy(self->to + scalar.offset, self->defaults + scalar.offset, scalar.type->size);
    } else {
        memset(self->to + scalar.offset, 0, scalar.type->size);
    }
}

static double number_at(const rk_type *type, const uint8_t *value) {
    if (type->kind == RK_KIND_FLOAT) {
        return rk_scalar_float(value);
    }
    const uint64_t bits = rk_scalar_bits(type->kind, type->size, value);
    return type->kind == RK_KIND_UINT ? (double)bits : (double)(int64_t)bits;
}

/// Saturates, and gives 0 for what is negative.
static uint64_t whole_part(double number) {
    return number >= 0x1p64 ? UINT64_MAX : (uint64_t)(number > 0 ? number : 0);
}

static void put_number(const rk_type *type, uint8_t *to, double number) {
    if (type->kind == RK_KIND_FLOAT) {
        const float nearest = (float)number;
        memcpy(to, &nearest, sizeof nearest);
    } else {
        const rk_type widest = {.kind = number < 0 ? RK_KIND_INT : RK_KIND_UINT, .size = sizeof(uint64_t)};
        const uint64_t bits = number < 0 ? 0 - whole_part(number > -0x1p63 ? -number : 0x1p63) : whole_part(number);
        rk_scalar_convert(&widest, (const uint8_t *)&bits, type, to);
    }
}

static void clamp_number(part scalar, uint8_t *value) {
    const double number = number_at(scalar.type, value);
    if (number < scalar.min || number > scalar.max) {
        put_number(scalar.type, value, number < scalar.min ? scalar.min : scalar.max);
    }
}

static bool is_a_constant(const rk_type *type, const uint8_t *value) {
    return rk_enum_name(type, (int32_t)rk_scalar_bits(type->kind, type->size, value)) != NULL;
}

static void sanitise_enum(const walk *self, part scalar) {
    uint8_t *value = self->to + scalar.offset;
    if (!is_a_constant(scalar.type, value)) {
        take_default(self, scalar);
    }
    if (!is_a_constant(scalar.type, value) && scalar.type->count > 0) {
        memcpy(value, &scalar.type->constants[0].value, scalar.type->size);
    }
}

static void sanitise_entity(uint8_t *value) {
    rk_entity entity;
    memcpy(&entity, value, sizeof entity);
    if (rk_entity_is_none(entity) || (entity.index & (RK_ENTITY_LOCAL | RK_ENTITY_PENDING)) != 0) {
        memset(value, 0, sizeof entity);
    }
}

static void sanitise_scalar(walk *self, part scalar) {
    const rk_kind kind = scalar.type->kind;
    uint8_t *value = memcpy(self->to + scalar.offset, self->from + scalar.offset, scalar.type->size);
    if (kind == RK_KIND_FLOAT && !rk_is_finite(rk_scalar_float(value))) {
        take_default(self, scalar);
    }
    if (kind == RK_KIND_BOOL) {
        *value = *value != 0;
    } else if (kind == RK_KIND_ENUM) {
        sanitise_enum(self, scalar);
    } else if (kind == RK_KIND_ENTITY) {
        sanitise_entity(value);
    } else if (kind != RK_KIND_ASSET) {
        clamp_number(scalar, value);
    }
}

static void walk_whole(walk *self, const rk_type *type) {
    self->defaults = type->defaults;
    memset(self->to, 0, type->size);
    visit(self, (part){type, 0, -FLT_MAX, FLT_MAX});
}

void rk_sanitise(rk_value value, uint8_t *to) {
    const uint8_t *from = value.data != NULL ? value.data : value.type->defaults;
    if (from != NULL) {
        walk_whole(&(walk){.on_scalar = sanitise_scalar, .from = from, .to = to}, value.type);
    } else {
        memset(to, 0, value.type->size);
    }
}

static double random_number(part scalar, uint64_t bits) {
    const bool has_max = scalar.max < FLT_MAX;
    const double open_min = has_max && scalar.max <= 0 ? scalar.max - RANDOM_SPREAD : 0;
    const double min = scalar.min > -FLT_MAX ? scalar.min : open_min;
    const double max = has_max ? scalar.max : min + RANDOM_SPREAD;
    if (scalar.type->kind == RK_KIND_FLOAT) {
        return min + (max - min) * (double)(bits >> 11) * 0x1p-53;
    }
    const uint64_t count = whole_part(max - min + 1);
    return min + (double)(count > 0 ? bits % count : 0);
}

static void randomise_scalar(walk *self, part scalar) {
    const rk_type *type = scalar.type;
    uint8_t *value = self->to + scalar.offset;
    self->bits = rk_hash_combine(self->bits, scalar.offset);
    if (type->kind == RK_KIND_BOOL) {
        *value = self->bits & 1;
    } else if (type->kind == RK_KIND_ENUM && type->count > 0) {
        memcpy(value, &type->constants[self->bits % type->count].value, type->size);
    } else if (type->kind == RK_KIND_INT || type->kind == RK_KIND_UINT || type->kind == RK_KIND_FLOAT) {
        put_number(type, value, random_number(scalar, self->bits));
    } else {
        take_default(self, scalar);
    }
}

void rk_randomise(const rk_type *type, uint64_t bits, uint8_t *to) {
    walk_whole(&(walk){.on_scalar = randomise_scalar, .to = to, .bits = bits}, type);
}

#include "ecs/scalar.h"

#include <retick/entity.h>
#include <retick/math.h>

const char *rk_enum_name(const rk_type *type, int32_t value) {
    for (uint32_t i = 0; i < type->count; i++) {
        if (type->constants[i].value == value) {
            return type->constants[i].name;
        }
    }
    return NULL;
}

const rk_constant *rk_enum_find(const rk_type *type, const char *name) {
    for (uint32_t i = 0; i < type->count; i++) {
        if (strcmp(type->constants[i].name, name) == 0) {
            return &type->constants[i];
        }
    }
    return NULL;
}

/// A whole number of any width and either sign.
typedef struct whole {
    uint64_t bits;
    bool is_negative;
} whole;

static whole whole_of(const rk_type *type, const uint8_t *value) {
    if (type->kind == RK_KIND_FLOAT) {
        const float number = rk_scalar_float(value);
        return number <= -1.0f ? (whole){(uint64_t)rk_to_int64(number), true} : (whole){rk_to_uint64(number), false};
    }
    const uint64_t bits = rk_scalar_bits(type->kind, type->size, value);
    return (whole){bits, type->kind != RK_KIND_UINT && (int64_t)bits < 0};
}

static double double_of(whole number) {
    return number.is_negative ? (double)(int64_t)number.bits : (double)number.bits;
}

static uint64_t nearest_that_fits(const rk_type *type, whole number) {
    const bool is_signed = type->kind == RK_KIND_INT || type->kind == RK_KIND_ENUM;
    const uint64_t greatest = type->kind == RK_KIND_BOOL ? 1 : UINT64_MAX >> (64 - type->size * 8 + is_signed);
    if (!number.is_negative) {
        return number.bits < greatest ? number.bits : greatest;
    }
    if (!is_signed) {
        return 0;
    }
    return number.bits > ~greatest ? number.bits : ~greatest;
}

bool rk_scalar_convert(const rk_type *from_type, const uint8_t *from, const rk_type *to_type, uint8_t *to) {
    const bool is_reference = from_type->kind == RK_KIND_ENTITY || from_type->kind == RK_KIND_ASSET ||
                              to_type->kind == RK_KIND_ENTITY || to_type->kind == RK_KIND_ASSET;
    if (is_reference || (from_type->kind == RK_KIND_FLOAT && to_type->kind == RK_KIND_FLOAT)) {
        if (from_type->kind == to_type->kind) {
            memcpy(to, from, to_type->size);
        }
        return from_type->kind == to_type->kind;
    }
    const whole number = whole_of(from_type, from);
    if (to_type->kind == RK_KIND_FLOAT) {
        const float nearest = (float)double_of(number);
        memcpy(to, &nearest, sizeof nearest);
        return nearest == double_of(number);
    }
    const char *name = from_type->kind == RK_KIND_ENUM ? rk_enum_name(from_type, (int32_t)number.bits) : NULL;
    if (name != NULL && to_type->kind == RK_KIND_ENUM) {
        const rk_constant *constant = rk_enum_find(to_type, name);
        if (constant != NULL) {
            memcpy(to, &constant->value, sizeof constant->value);
        }
        return constant != NULL;
    }
    const uint64_t bits = nearest_that_fits(to_type, number);
    memcpy(to, &bits, to_type->size);
    return bits == number.bits && (from_type->kind != RK_KIND_FLOAT || rk_scalar_float(from) == double_of(number));
}

void rk_scalar_describe(rk_text *text, const rk_type *type, const uint8_t *value) {
    const uint64_t bits = rk_scalar_bits(type->kind, type->size, value);
    const char *constant = type->kind == RK_KIND_ENUM ? rk_enum_name(type, (int32_t)bits) : NULL;
    if (constant != NULL) {
        rk_text_append(text, constant);
    } else if (type->kind == RK_KIND_BOOL) {
        rk_text_append(text, bits != 0 ? "true" : "false");
    } else if (type->kind == RK_KIND_FLOAT) {
        char number[RK_FLOAT_TEXT_SIZE];
        rk_format_float(rk_scalar_float(value), number);
        rk_text_append(text, number);
    } else if (type->kind == RK_KIND_ENTITY) {
        rk_text_printf(text, "entity %u:%u", (uint32_t)bits, (uint32_t)(bits >> 32));
    } else if (type->kind == RK_KIND_ASSET) {
        rk_text_printf(text, "asset %016llx", (unsigned long long)bits);
    } else if (type->kind == RK_KIND_UINT) {
        rk_text_printf(text, "%llu", (unsigned long long)bits);
    } else {
        rk_text_printf(text, "%lld", (long long)bits);
    }
}

#pragma once
#include <retick/marks.h>
#include <retick/tick.h>

/// A struct that lives in `.data` files, shared by reference: `RK_DATA(Weapon) { float damage; };`. Beyond what a
/// component can hold, its fields may be strings (`const char *`, never NULL) and lists. It also declares `Weapon_ref`,
/// which components, resources and other data can hold, and which is the type of each such file's ASSET_ constant.
#define RK_DATA(name)                                                                                                  \
    typedef struct RK_MARK("asset:data:" #name) name##_ref {                                                           \
        uint64_t id;                                                                                                   \
    } name##_ref;                                                                                                      \
    RK_DECLARE_("data:" #name, name, )

/// A field of any length in an RK_DATA struct: `RK_LIST(Wave) waves;`.
#define RK_LIST(type)                                                                                                  \
    struct RK_MARK("list") {                                                                                           \
        type const *items;                                                                                             \
        uint32_t count;                                                                                                \
    }

/// The data that a reference names: `RK_READ(tick, Weapon, gun->weapon)->damage`. `context` is an `rk_tick *` or an
/// `rk_frame *`. Never NULL: the zero reference gives the type's defaults. It never changes while the scene lasts.
#define RK_READ(context, name, ...)                                                                                    \
    ((const name *)rk_resident_data_((context)->engine.resident, RK_TYPE(name),                                        \
                                     (const name##_ref[]){__VA_ARGS__}[0].id))

/// One asset that ticks can read. The members are the engine's, here and below.
typedef struct rk_resident_asset {
    uint64_t id;         ///< 0 in an empty slot.
    const rk_type *type; ///< An RK_DATA type, `rk_animation` for a sheet, or NULL for a prefab.
    const void *value;
} rk_resident_asset;

/// The data, sheets and prefabs of a scene, by id, in a table with linear probing that always has an empty slot.
struct rk_resident {
    const rk_resident_asset *slots;
    uint64_t mask; ///< The number of slots, a power of two, less one.
};

/// Returns an empty slot if there is no such asset.
RK_INLINE const rk_resident_asset *rk_resident_find_(const rk_resident *resident, uint64_t id) {
    uint64_t at = id & resident->mask;
    while (resident->slots[at].id != id && resident->slots[at].id != 0) {
        at = (at + 1) & resident->mask;
    }
    return &resident->slots[at];
}

RK_INLINE const void *rk_resident_data_(const rk_resident *resident, const rk_type *type, uint64_t id) {
    const rk_resident_asset *asset = rk_resident_find_(resident, id);
    return asset->type != NULL && asset->type->id == type->id ? asset->value : type->defaults;
}

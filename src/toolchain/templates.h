#pragma once
#include <retick/error.h>

/// What a new project can start from: a folder of this name in templates/.
typedef struct rk_template {
    const char *name;
    const char *summary;
    const char *hint; ///< How it is played. It follows a colon.
} rk_template;

enum { RK_TEMPLATE_COUNT = 4 };
/// The first is the default.
extern const rk_template rk_templates[RK_TEMPLATE_COUNT];

/// Makes a project in a new or empty folder. A failure leaves none of its files there.
bool rk_template_write(const rk_template *template, const char *folder, rk_error *err);

#pragma once
// Maths that gives the same bits on every machine, and that a system's loop can inline and vectorise.
// docs/maths.md states each function's error. Names that end with an underscore are not for games.

#include <retick/math/affine.h>
#include <retick/math/convert.h>
#include <retick/math/exponential.h>
#include <retick/math/quat.h>
#include <retick/math/rect.h>
#include <retick/math/scalar.h>
#include <retick/math/trig.h>
#include <retick/math/vec2.h>
#include <retick/math/vec3.h>

rk_library(rk_geometry SOURCES cast.c convex.c distance.c manifold.c split.c sweep.c USES rk_base)

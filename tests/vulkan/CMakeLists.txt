if(RETICK_SIMULATION_ONLY)
    return()
endif()

# The renderer is linked in, rather than loaded, so that a test can put a failing function in the place of Vulkan's.
rk_library(test_card SOURCES card.c USES test_pictures rk_vulkan)
rk_test(test_vulkan_likeness SOURCES test_likeness.c USES test_card)
rk_test(test_vulkan_caches SOURCES test_caches.c USES test_card)
# Counts the engine's allocations, and not the driver's.
target_link_options(test_vulkan_caches PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)

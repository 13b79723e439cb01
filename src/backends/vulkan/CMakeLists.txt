if(RETICK_SIMULATION_ONLY)
    return()
endif()

find_program(GLSLC glslc REQUIRED)
find_file(VOLK_SOURCE volk.c REQUIRED)

# rk_shaders(TARGET FILE...): each GLSL file becomes NAME.inc, an initialiser of SPIR-V words for TARGET to include.
function(rk_shaders target)
    foreach(shader IN LISTS ARGN)
        cmake_path(GET shader FILENAME name)
        set(output ${CMAKE_CURRENT_BINARY_DIR}/${name}.inc)
        add_custom_command(OUTPUT ${output}
            COMMAND ${GLSLC} -O -Werror -mfmt=c -MD -MF ${output}.d -o ${output} ${CMAKE_CURRENT_SOURCE_DIR}/${shader}
            DEPENDS ${shader} DEPFILE ${output}.d VERBATIM)
        target_sources(${target} PRIVATE ${output})
    endforeach()
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# The package has volk only as source, which is not ours to warn about.
add_library(rk_volk STATIC ${VOLK_SOURCE})
cmake_path(GET VOLK_SOURCE PARENT_PATH volk_folder)
target_include_directories(rk_volk SYSTEM PUBLIC ${volk_folder})
target_compile_options(rk_volk PRIVATE -w)
target_link_libraries(rk_volk PUBLIC ${CMAKE_DL_LIBS})

rk_library(rk_vulkan
    SOURCES chunks.c device.c instance.c memory.c pipelines.c renderer.c stream.c swapchain.c textures.c views.c
    USES rk_render rk_volk)
rk_shaders(rk_vulkan shaders/quad.vert shaders/quad.frag)

rk_backend(vulkan SOURCES table.c USES rk_vulkan)

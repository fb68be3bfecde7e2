add_custom_command(OUTPUT vulkan_tables.inc
    COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/vulkan_tables.py ${GLSPV_VK_XML} vulkan_tables.inc
    DEPENDS vulkan_tables.py ${GLSPV_VK_XML} VERBATIM)

add_library(glspv_gpu STATIC
    gpu_device.c gpu_features.c gpu_matrices.c gpu_memory.c gpu_pipeline.c vulkan_tables.inc)
target_include_directories(glspv_gpu PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(glspv_gpu PRIVATE _GNU_SOURCE)
# One generic struct replaces each of Vulkan's feature structs.
target_compile_options(glspv_gpu PRIVATE -fno-strict-aliasing)
target_link_libraries(glspv_gpu PUBLIC Vulkan::Vulkan PRIVATE ${CMAKE_DL_LIBS})

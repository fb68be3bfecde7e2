add_library(glspv_glslang_c SHARED
    bindings.c buffer.c edit.c generate.c include.c options.c program.c resources.c shader.c)
set_target_properties(glspv_glslang_c PROPERTIES OUTPUT_NAME glspv-glslang)
target_link_libraries(glspv_glslang_c PRIVATE glspv_core)
glspv_plain_c(glspv_glslang_c)
glspv_export_only(glspv_glslang_c glslang_ ${CMAKE_CURRENT_SOURCE_DIR}/abi.h)

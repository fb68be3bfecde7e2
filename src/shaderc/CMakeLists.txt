add_library(glspv_shaderc SHARED compile.c include.c options.c)
# Windows has no soname for a link to give, so there it has the name of the original.
set_target_properties(glspv_shaderc PROPERTIES
    OUTPUT_NAME $<IF:$<PLATFORM_ID:Windows>,shaderc_shared,glspv-shaderc>)
target_link_libraries(glspv_shaderc PRIVATE glspv_core)
glspv_plain_c(glspv_shaderc)
glspv_export_only(glspv_shaderc shaderc_ ${CMAKE_CURRENT_SOURCE_DIR}/abi.h)

get_target_property(spirv_headers glspv_spirv_headers INTERFACE_INCLUDE_DIRECTORIES)
add_test(NAME registry COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/registry_test.py
    ${GLSPV_SPIRV_GRAMMAR} ${GLSPV_VK_XML} ${CMAKE_C_COMPILER} -I${spirv_headers})

# Debian 12's files have errors that Khronos has since corrected.
if(NOT GLSPV_REGISTRY_ROOT)
    set_tests_properties(registry PROPERTIES DISABLED ON)
endif()

# What only tests, examples and benchmarks need: the targets glspv_check and Vulkan::Vulkan, and the
# files GLSPV_VK_XML and GLSPV_SPIRV_GRAMMAR.

glspv_declare_prefix(GLSPV_REGISTRY_ROOT "Prefix of a newer vk.xml and SPIR-V grammar, for tests")
glspv_declare_prefix(GLSPV_LAVAPIPE_ROOT "Prefix of a second, newer lavapipe, for tests")
glspv_declare_prefix(GLSPV_GLSLANG16_ROOT "Prefix of glslang 16.6, to test its replacement")

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(GLSPV_CHECK QUIET IMPORTED_TARGET GLOBAL check)
endif()
find_package(Vulkan QUIET)
find_file(GLSPV_VK_XML share/vulkan/registry/vk.xml
    HINTS ${GLSPV_REGISTRY_ROOT} ${Vulkan_INCLUDE_DIR}/.. PATHS /usr NO_CACHE)
find_file(GLSPV_SPIRV_GRAMMAR spirv/unified1/spirv.core.grammar.json
    HINTS ${GLSPV_REGISTRY_ROOT}/include NO_CACHE)

if(GLSPV_CHECK_FOUND AND Vulkan_FOUND AND GLSPV_VK_XML)
    add_library(glspv_check ALIAS PkgConfig::GLSPV_CHECK)
    set(GLSPV_TEST_DEPENDENCIES_FOUND ON)
else()
    message(STATUS "Leaving out the tests, examples and benchmarks, which need Check and Vulkan. "
        "scripts/test installs both.")
endif()

# ctest reads this file before it runs anything, so every test finds the newer spirv-val first.
if(GLSPV_SPIRV_TOOLS_ROOT)
    file(CONFIGURE OUTPUT test-path.cmake @ONLY
        CONTENT [[set(ENV{PATH} "@GLSPV_SPIRV_TOOLS_ROOT@/bin:$ENV{PATH}")]])
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${PROJECT_BINARY_DIR}/test-path.cmake)
endif()

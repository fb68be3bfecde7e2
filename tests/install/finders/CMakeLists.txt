# A project that knows nothing of glspv, and takes the compilers that FindVulkan finds.
cmake_minimum_required(VERSION 3.22)
project(finders C)

find_package(Vulkan REQUIRED)

set(shader ${PROJECT_SOURCE_DIR}/shader.frag)
add_custom_command(OUTPUT glslc.spv DEPENDS ${shader} DEPFILE glslc.d
    COMMAND Vulkan::glslc -MD -MF glslc.d ${shader} -o glslc.spv)
add_custom_command(OUTPUT validator.spv DEPENDS ${shader} DEPFILE validator.d
    COMMAND Vulkan::glslangValidator -V --depfile validator.d ${shader} -o validator.spv)
add_custom_target(shaders ALL DEPENDS glslc.spv validator.spv)

# The programs that bench/run starts.

find_path(GLSPV_SHADERC_INCLUDE_DIR shaderc/shaderc.h)
if(NOT GLSPV_SHADERC_INCLUDE_DIR OR GLSPV_SANITIZE)
    return()
endif()

add_library(glspv_bench STATIC bench.c)

add_executable(glspv-bench-library library.c)
target_include_directories(glspv-bench-library SYSTEM PRIVATE ${GLSPV_SHADERC_INCLUDE_DIR})
target_link_libraries(glspv-bench-library PRIVATE glspv_bench Threads::Threads ${CMAKE_DL_LIBS})

add_executable(glspv-bench-interfaces
    interfaces/glslang.c interfaces/main.c interfaces/mesa.c interfaces/native.c interfaces/shaderc.c)
target_include_directories(glspv-bench-interfaces PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(glspv-bench-interfaces SYSTEM PRIVATE ${GLSPV_SHADERC_INCLUDE_DIR})
target_link_libraries(glspv-bench-interfaces PRIVATE glspv_bench glspv::glspv m ${CMAKE_DL_LIBS})

add_executable(glspv-bench-empty EXCLUDE_FROM_ALL empty.c)
target_link_options(glspv-bench-empty PRIVATE -static)

add_executable(glspv-bench-stages stages.c)
target_link_libraries(glspv-bench-stages PRIVATE glspv_bench glspv_static)
foreach(stage read_source parse_stage lower_stages translate_unit)
    target_link_options(glspv-bench-stages PRIVATE LINKER:--wrap=glspv_${stage})
endforeach()

foreach(name pipelines execution checks)
    add_executable(glspv-bench-${name} ${name}.c)
    target_link_libraries(glspv-bench-${name} PRIVATE glspv_bench glspv_gpu glspv::glspv)
endforeach()

# A reference compiler, and the only target in which glslang's own SPIR-V generator is linked.
if(NOT GLSPV_GLSLANG_VERSION)
    return()
endif()
find_library(generator SPIRV HINTS ${GLSPV_GLSLANG_ROOT}/lib REQUIRED NO_CACHE)
find_library(limits glslang-default-resource-limits HINTS ${GLSPV_GLSLANG_ROOT}/lib REQUIRED NO_CACHE)
# The generator is compiled against the SPIRV-Tools that is installed beside it.
find_library(peer_optimizer SPIRV-Tools-opt HINTS ${GLSPV_GLSLANG_ROOT}/lib REQUIRED NO_CACHE)
find_library(peer_tools SPIRV-Tools HINTS ${GLSPV_GLSLANG_ROOT}/lib REQUIRED NO_CACHE)
add_library(glspv-bench-glslang MODULE glslang_peer.cpp)
set_target_properties(glspv-bench-glslang PROPERTIES CXX_VISIBILITY_PRESET default)
target_include_directories(glspv-bench-glslang SYSTEM PRIVATE ${GLSPV_SHADERC_INCLUDE_DIR})
target_link_libraries(glspv-bench-glslang PRIVATE
    ${generator} ${limits} glspv_glslang ${peer_optimizer} ${peer_tools})
glspv_export_only(glspv-bench-glslang "shaderc_*")

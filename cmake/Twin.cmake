# glspv_twin: the program linked to the component module, which src/cli/twin.c executes.

if(NOT GLSPV_HAS_COMPONENT_MODULE)
    return()
endif()

get_target_property(program_sources glspv SOURCES)
list(TRANSFORM program_sources PREPEND src/cli/)
add_executable(glspv_twin ${program_sources})
set_target_properties(glspv_twin PROPERTIES OUTPUT_NAME glspv-dynamic)
target_include_directories(glspv_twin PRIVATE include src)
target_link_libraries(glspv_twin PRIVATE glspv_components Threads::Threads)
glspv_plain_c(glspv_twin)

# This object precedes glspv_core on the link line, so the archive's loader is not linked.
target_sources(glspv PRIVATE src/cli/twin.c src/support/components_missing.c)
target_compile_definitions(glspv PRIVATE GLSPV_TWIN_DIRECTORY="${BINDIR_TO_LIBDIR}/glspv")

add_dependencies(glspv glspv_twin)
foreach(library glspv_shared glspv_archive glspv_shaderc glspv_glslang_c)
    add_dependencies(${library} glspv_components)
endforeach()

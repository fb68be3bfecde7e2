# The library, in these forms:
#
#   glspv_shared      for users
#   glspv_core        the same as an archive, for the program and the drop-in libraries
#   glspv_static      with the components linked in and the internal headers, for tests
#   glspv_components  the module that the first two load, if GLSPV_HAS_COMPONENT_MODULE is set
#
# The components are glslang and SPIRV-Tools. Without the module, every form links them.

set(patterns "")
foreach(layer support tree analysis frontend gl link translator builder optimizer reflect report binary api)
    list(APPEND patterns src/${layer}/*.c src/${layer}/*.cpp)
endforeach()
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${patterns})
list(FILTER sources EXCLUDE REGEX "^src/(support/components|api/module_entry)")

# Moves the sources that match `pattern` to the list `destination` if `present` is true, and
# otherwise replaces them there with `stub`.
macro(glspv_choose_sources destination present pattern stub)
    list(REMOVE_ITEM sources src/${stub})
    set(matching ${sources})
    list(FILTER matching INCLUDE REGEX "^src/${pattern}")
    list(REMOVE_ITEM sources ${matching})
    if(${present})
        list(APPEND ${destination} ${matching})
    else()
        list(APPEND ${destination} src/${stub})
    endif()
endmacro()

set(glslang_stub frontend/glslang/adapter_stub.c)
set(spirv_tools_stub binary/spirv_tools_stub.c)
set(component_sources src/support/components_linked.c)
glspv_choose_sources(component_sources GLSPV_HAS_GLSLANG frontend/glslang/ ${glslang_stub})
glspv_choose_sources(component_sources GLSPV_HAS_SPIRV_TOOLS "binary/(spirv_tools|tool_job)"
    ${spirv_tools_stub})
glspv_choose_sources(sources GLSPV_HAS_JANSSON reflect/json reflect/json_stub.c)
glspv_choose_sources(sources GLSPV_HAS_JANSSON report/sites report/sites_stub.c)
glspv_choose_sources(sources GLSPV_HAS_JANSSON api/diagnostics_json api/diagnostics_json_stub.c)

file(GLOB builtin_sources CONFIGURE_DEPENDS src/frontend/builtins/*.c)
add_custom_command(OUTPUT name_indexes.c
    COMMAND ${CMAKE_COMMAND} -DDIRECTORY=${PROJECT_SOURCE_DIR}/src/frontend/builtins
        -DOUTPUT=name_indexes.c -P ${CMAKE_CURRENT_LIST_DIR}/NameIndex.cmake
    DEPENDS ${builtin_sources} src/frontend/resource_limits.c
        ${CMAKE_CURRENT_LIST_DIR}/NameIndex.cmake
    VERBATIM)
list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/name_indexes.c)

set(core_dependencies glspv_spirv_headers glspv_jansson)
set(component_dependencies glspv_glslang glspv_spirv_tools)
set(GLSPV_RUNTIME "") # the system's libraries that a C program needs for the static library
if(NOT WIN32)
    set(GLSPV_RUNTIME m)
endif()

function(glspv_add_objects target)
    add_library(${target} OBJECT ${ARGN})
    target_include_directories(${target} PRIVATE include src)
    target_compile_definitions(${target} PRIVATE GLSPV_VERSION="${PROJECT_VERSION}")
    target_link_libraries(${target} PRIVATE ${core_dependencies})
    glspv_plain_c(${target})
endfunction()

glspv_add_objects(glspv_objects ${sources})
glspv_add_objects(glspv_component_objects ${component_sources})
target_link_libraries(glspv_component_objects PRIVATE ${component_dependencies})

file(RELATIVE_PATH BINDIR_TO_LIBDIR ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
foreach(part GLSPV_HAS_GLSLANG GLSPV_HAS_SPIRV_TOOLS GLSPV_HAS_JANSSON)
    set_property(SOURCE src/support/build_features.c APPEND PROPERTY COMPILE_DEFINITIONS ${part}=${${part}})
endforeach()

file(GLOB public_headers include/glspv/*.h)
set(complete_objects $<TARGET_OBJECTS:glspv_objects> $<TARGET_OBJECTS:glspv_component_objects>)
add_library(glspv_static STATIC ${complete_objects})
set_target_properties(glspv_static PROPERTIES OUTPUT_NAME glspv-internal)
target_include_directories(glspv_static PUBLIC include src)
target_link_libraries(glspv_static PUBLIC
    ${core_dependencies} ${component_dependencies} ${GLSPV_RUNTIME})

# GLSPV_OBJECT_TARGETS and GLSPV_LINKED_DEPENDENCIES make up the users' libraries.
if(GLSPV_HAS_COMPONENT_MODULE)
    # The name has the version, since the library passes internal structs to the module.
    add_library(glspv_components SHARED ${complete_objects} src/api/module_entry.c)
    set_target_properties(glspv_components PROPERTIES OUTPUT_NAME glspv-components-${PROJECT_VERSION})
    target_include_directories(glspv_components PRIVATE include src)
    target_link_libraries(glspv_components PRIVATE
        ${core_dependencies} ${component_dependencies} ${GLSPV_RUNTIME})
    target_link_options(glspv_components PRIVATE LINKER:-Bsymbolic)
    glspv_export_only(glspv_components glspv_)

    glspv_add_objects(glspv_loader_objects
        src/support/components.c src/${glslang_stub} src/${spirv_tools_stub})
    target_compile_definitions(glspv_loader_objects PRIVATE
        GLSPV_COMPONENT_MODULE="$<TARGET_FILE_NAME:glspv_components>")
    set(GLSPV_OBJECT_TARGETS glspv_objects glspv_loader_objects)
    list(APPEND GLSPV_RUNTIME ${CMAKE_DL_LIBS})
else()
    set(GLSPV_OBJECT_TARGETS glspv_objects glspv_component_objects)
endif()
list(TRANSFORM GLSPV_OBJECT_TARGETS REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE GLSPV_OBJECTS)

add_library(glspv_core STATIC ${GLSPV_OBJECTS})
set_target_properties(glspv_core PROPERTIES OUTPUT_NAME glspv-core)
target_include_directories(glspv_core PUBLIC include src)
target_link_libraries(glspv_core PUBLIC glspv_spirv_headers ${GLSPV_LINKED_DEPENDENCIES} ${GLSPV_RUNTIME})

set(GLSPV_PUBLIC_INCLUDE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

if(NOT EMSCRIPTEN)
    add_library(glspv_shared SHARED ${GLSPV_OBJECTS})
    set_target_properties(glspv_shared PROPERTIES
        OUTPUT_NAME glspv EXPORT_NAME glspv VERSION ${PROJECT_VERSION} SOVERSION 0)
    target_include_directories(glspv_shared PUBLIC ${GLSPV_PUBLIC_INCLUDE})
    target_link_libraries(glspv_shared PRIVATE ${GLSPV_LINKED_DEPENDENCIES} ${GLSPV_RUNTIME})
    glspv_export_only(glspv_shared glspv_ ${public_headers})
    add_library(glspv::glspv ALIAS glspv_shared)
endif()

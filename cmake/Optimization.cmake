# Link-time and profile-guided optimization of the program and the shared libraries, with GCC.

if(NOT GLSPV_USE_LTO)
    return()
endif()

# Vector loads of fields that were just stored one by one stall the processor, and loops are short.
target_compile_options(glspv_objects PRIVATE
    -fno-tree-loop-vectorize -fno-tree-slp-vectorize -fno-plt)

# The objects keep their machine code, for every other link and for the users' static library.
target_compile_options(glspv_objects PRIVATE -flto -ffat-lto-objects)
foreach(target glspv glspv_shared glspv_shaderc glspv_glslang_c)
    set_target_properties(${target} PROPERTIES GLSPV_LINK_WITH_LTO ON)
    target_link_options(${target} PRIVATE -flto=auto -ffp-contract=off)
endforeach()

if(NOT GLSPV_PGO OR GLSPV_SANITIZE)
    return()
endif()

# An instrumented copy of the library compiles glsl_corpus before the real objects are built.
get_target_property(profiled_sources glspv_objects SOURCES)
add_executable(glspv_trainer cmake/pgo_training.c ${profiled_sources}
    src/support/components_missing.c src/${glslang_stub} src/${spirv_tools_stub})
set_target_properties(glspv_trainer PROPERTIES OUTPUT_NAME glspv-trainer)
target_include_directories(glspv_trainer PRIVATE include src)
target_compile_definitions(glspv_trainer PRIVATE GLSPV_VERSION="${PROJECT_VERSION}")
target_link_libraries(glspv_trainer PRIVATE ${core_dependencies} ${GLSPV_RUNTIME})
glspv_plain_c(glspv_trainer)
target_compile_options(glspv_trainer PRIVATE -fPIC -fprofile-generate)
target_link_options(glspv_trainer PRIVATE -fprofile-generate)
target_compile_options(glspv_objects PRIVATE -fprofile-use -Wno-missing-profile)

# A profile enables these duplications of code, but instruction cache misses dominate a small compile.
target_compile_options(glspv_objects PRIVATE
    -fno-unroll-loops -fno-peel-loops -fno-split-loops -fno-unswitch-loops -fno-tracer)

# Code that the training doesn't reach is optimized for size, except where it is a whole feature.
set(untrained_sources ${profiled_sources})
list(FILTER untrained_sources INCLUDE REGEX "^src/(analysis|binary|gl|link|reflect)/")
set_property(SOURCE ${untrained_sources} APPEND PROPERTY COMPILE_OPTIONS
    -O2 -fprofile-partial-training)

# GCC names a profile, and identifies the static functions in it, by the object's path. So each
# instrumented object is given the path of the real one. ccache would rewrite the sources' paths.
set(object_directory CMakeFiles/glspv_objects.dir)
foreach(source IN LISTS profiled_sources)
    set_property(SOURCE ${source} APPEND PROPERTY COMPILE_OPTIONS
        "$<$<STREQUAL:$<TARGET_PROPERTY:NAME>,glspv_trainer>:-dumpbase;${object_directory}/${source}>")
endforeach()
set_target_properties(glspv_trainer glspv_objects PROPERTIES C_COMPILER_LAUNCHER "")
set_target_properties(glspv_trainer PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# An edit retrains, and recompiles only the objects that it affects.
file(GLOB training_shaders glsl_corpus/*/*)
add_custom_command(OUTPUT profile.stamp
    COMMAND ${CMAKE_COMMAND} -E make_directory ${object_directory}
    COMMAND find ${object_directory} -name *.gcda -delete
    COMMAND glspv_trainer ${training_shaders}
    COMMAND ${CMAKE_COMMAND} -E touch profile.stamp
    DEPENDS glspv_trainer
    COMMENT "Recording a profile"
    VERBATIM)
add_custom_target(glspv_profile DEPENDS profile.stamp)
add_dependencies(glspv_objects glspv_profile)

add_library(glspv_validity STATIC validity.c)
target_include_directories(glspv_validity PUBLIC .)
target_link_libraries(glspv_validity PUBLIC glspv_static ${CMAKE_DL_LIBS})
set(validator "")
if(GLSPV_SPIRV_TOOLS_ROOT)
    find_library(newer_validator SPIRV-Tools-shared PATHS ${GLSPV_SPIRV_TOOLS_ROOT}/lib
        NO_DEFAULT_PATH NO_CACHE)
endif()
if(newer_validator)
    set(validator ${newer_validator})
    # It needs the C++ library that is beside it.
    target_link_options(glspv_validity PUBLIC LINKER:-rpath,${GLSPV_SPIRV_TOOLS_ROOT}/lib)
endif()
target_compile_definitions(glspv_validity PRIVATE VALIDATOR_LIBRARY="${validator}")

add_executable(glspv-mutants main.c mutate.c mutate_program.c program.c random_options.c)
target_include_directories(glspv-mutants PRIVATE ${PROJECT_SOURCE_DIR}/src) # the list of extensions
target_link_libraries(glspv-mutants PRIVATE glspv_validity)
add_test(NAME mutants COMMAND glspv-mutants 1 3000
    ${PROJECT_SOURCE_DIR}/glsl_corpus ${PROJECT_SOURCE_DIR}/tests/cases)

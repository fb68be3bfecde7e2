foreach(name interface threads memory cache cache_threads editor)
    add_executable(api_${name}_test ${name}_test.c suite.c support.c)
    target_link_libraries(api_${name}_test PRIVATE glspv_shared glspv_check Threads::Threads)
    add_test(NAME api_${name} COMMAND api_${name}_test)
endforeach()
target_sources(api_cache_test PRIVATE cache_sources.c)
target_sources(api_cache_threads_test PRIVATE cache_sources.c)
add_executable(api_null_test null_test.c suite.c support.c)
target_include_directories(api_null_test PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(api_null_test PRIVATE glspv_shared glspv_shaderc glspv_glslang_c glspv_check)
add_test(NAME api_null COMMAND api_null_test)
set_tests_properties(api_threads api_cache_threads PROPERTIES LABELS threads)
add_dependencies(glspv_thread_tests api_threads_test api_cache_threads_test)

# It replaces malloc, as the sanitizers do.
set_tests_properties(api_memory PROPERTIES LABELS no-sanitizer)
if(GLSPV_SANITIZE)
    set_target_properties(api_memory_test PROPERTIES EXCLUDE_FROM_ALL ON)
    set_tests_properties(api_memory PROPERTIES DISABLED ON)
endif()

# The public headers compile on their own, in strict C and C++.
set(strict -fsyntax-only -pedantic-errors -Wall -Wextra -Werror
    ${PROJECT_SOURCE_DIR}/include/glspv/glspv.h
    ${PROJECT_SOURCE_DIR}/include/glspv/editor.h
    ${PROJECT_SOURCE_DIR}/include/glspv/spirv_reader.h)
add_test(NAME api_header_c COMMAND ${CMAKE_C_COMPILER} -x c -std=c99 ${strict})
add_test(NAME api_header_cxx COMMAND ${CMAKE_CXX_COMPILER} -x c++ -std=c++11 ${strict})

add_test(NAME api_exports COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/exports
    $<TARGET_FILE:glspv_shared> glspv_ ${PROJECT_SOURCE_DIR}/include/glspv)

# SPIRV-Tools' libstdc++ is loaded at start-up, so that a throw needs no thread-local allocation.
target_link_options(api_memory_test PRIVATE LINKER:--push-state,--no-as-needed,-lstdc++,--pop-state)

# What a shared library exports, in each linker's way. The objects serve all of the libraries and the
# program, so they can't carry Windows's dllexport.

if(GLSPV_HAS_JANSSON AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    add_library(glspv_no_stdin OBJECT cmake/no_stdin.c)
    target_compile_options(glspv_no_stdin PRIVATE -g0) # ld 2.40 crashes on its debug info under --wrap
endif()

function(glspv_write_def file prefix)
    set(names "")
    foreach(header IN LISTS ARGN)
        file(READ ${header} text)
        string(REGEX MATCHALL "\nGLSPV_API[^(]*[ *\n]${prefix}[A-Za-z0-9_]*" declarations "${text}")
        list(TRANSFORM declarations REPLACE ".*[ *\n]" "")
        list(APPEND names ${declarations})
    endforeach()
    list(JOIN names "\n" names)
    file(CONFIGURE OUTPUT ${file} CONTENT "EXPORTS\n${names}\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
endfunction()

# Makes `target` export the functions of the headers, whose names start with `prefix`, and none of
# its dependencies'.
function(glspv_export_only target prefix)
    set(list ${CMAKE_CURRENT_BINARY_DIR}/${target})
    if(WIN32)
        glspv_write_def(${list}.def ${prefix} ${ARGN})
        target_sources(${target} PRIVATE ${list}.def)
        set_target_properties(${target} PROPERTIES PREFIX "" PDB_NAME ${target})
    elseif(APPLE) # where the compiler has hidden all but the public functions
        target_link_options(${target} PRIVATE LINKER:-dead_strip)
        if(CMAKE_C_COMPILER_ID STREQUAL AppleClang)
            target_link_options(${target} PRIVATE LINKER:-exported_symbol,_${prefix}*)
        endif()
    else()
        # It stays loaded after dlclose(), since glslang's tables of built-ins are never released.
        file(CONFIGURE OUTPUT ${list}.map CONTENT "{ global: ${prefix}*; local: *; };\n")
        target_link_options(${target} PRIVATE LINKER:--version-script=${list}.map LINKER:--as-needed
            LINKER:-z,nodelete)
    endif()
    if(TARGET glspv_no_stdin)
        target_link_options(${target} PRIVATE LINKER:--wrap=stdin)
        target_link_libraries(${target} PRIVATE glspv_no_stdin)
    endif()
endfunction()

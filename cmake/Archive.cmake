# glspv_archive, the static library for users. With GNU binutils it is one object that holds the
# library and its static dependencies, with every symbol local but the public ones. So a program can
# link it beside a glslang or SPIRV-Tools of its own. Elsewhere it is a plain archive.

# A C program can link it: nothing here asks for CMake's C++ support.
if(GLSPV_LANGUAGE STREQUAL CXX)
    set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
    list(REMOVE_ITEM cxx_runtime m ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
    list(PREPEND GLSPV_RUNTIME ${cxx_runtime})
    if(GLSPV_LINUX)
        list(APPEND GLSPV_RUNTIME pthread)
    endif()
endif()

if(GLSPV_LINUX AND NOT CMAKE_CROSSCOMPILING)
    find_program(gnu_ld ld.bfd NO_CACHE)
    find_program(gnu_nm nm NO_CACHE)
    find_program(gnu_objcopy objcopy NO_CACHE)
endif()

if(gnu_ld AND gnu_nm AND gnu_objcopy)
    set(contents ${PROJECT_BINARY_DIR}/glspv-merged.o)
    set(GLSPV_UNMERGED ${GLSPV_SHARED_OBJECTS})
    set(objects ${GLSPV_OBJECTS})
    set(no_stdin "")
    if(TARGET glspv_no_stdin)
        set(no_stdin glspv_no_stdin)
        list(APPEND objects $<TARGET_OBJECTS:glspv_no_stdin>)
    endif()
    # GCC's LTO sections are removed, so that any compiler can link the result.
    # Section groups are dissolved, or a program's link would swap our copies of inline functions for
    # those of its own glslang. GNU-unique symbols can become local only after they are made weak.
    add_custom_command(OUTPUT ${contents}
        COMMAND ${gnu_ld} -r --force-group-allocation --wrap=stdin -o ${contents}
            ${objects} --start-group ${GLSPV_ARCHIVES} --end-group
        COMMAND ${gnu_nm} -P ${contents}
            | sed -n -e "1i # objcopy rejects an empty file" -e "s/ u .*//p" > ${contents}.unique
        COMMAND ${gnu_objcopy} --weaken-symbols=${contents}.unique ${contents}
        COMMAND ${gnu_objcopy} --wildcard --keep-global-symbol=glspv_* --localize-hidden
            --remove-section=.gnu.lto_* --remove-section=.gnu.debuglto_* ${contents}
        DEPENDS ${GLSPV_OBJECT_TARGETS} ${no_stdin} ${objects}
        COMMENT "Merging the static library"
        COMMAND_EXPAND_LISTS VERBATIM)
else()
    set(contents ${GLSPV_OBJECTS})
    set(GLSPV_UNMERGED ${GLSPV_LIBRARY_FILES})
endif()

add_library(glspv_archive STATIC ${contents})
set_target_properties(glspv_archive PROPERTIES OUTPUT_NAME glspv EXPORT_NAME static LINKER_LANGUAGE C)
if(MSVC) # where glspv.lib is the DLL's
    set_target_properties(glspv_archive PROPERTIES OUTPUT_NAME glspv-static)
endif()
target_include_directories(glspv_archive INTERFACE ${GLSPV_PUBLIC_INCLUDE})
target_link_libraries(glspv_archive INTERFACE "$<BUILD_INTERFACE:${GLSPV_UNMERGED}>" ${GLSPV_RUNTIME})
if(GLSPV_HAS_COMPONENT_MODULE)
    target_link_options(glspv_archive INTERFACE "$<BUILD_INTERFACE:LINKER:-rpath,${PROJECT_BINARY_DIR}>")
endif()
add_library(glspv::static ALIAS glspv_archive)

# Links the program and the shared libraries so that they start fast: a compile takes less time
# than the dynamic linker needs for libstdc++ alone.

if(NOT CMAKE_EXECUTABLE_FORMAT STREQUAL ELF)
    return()
endif()

include(CheckLinkerFlag)

# Adds a link option to the targets, if the toolchain can link with it.
function(glspv_try_link_option option)
    string(MAKE_C_IDENTIFIER "GLSPV_LINKS_WITH_${option}" works)
    check_linker_flag(${GLSPV_LANGUAGE} "LINKER:--fatal-warnings;${option}" ${works})
    if(${works})
        foreach(target IN LISTS ARGN)
            target_link_options(${target} PRIVATE ${option})
        endforeach()
    endif()
endfunction()

# The linker would scatter our strings among glslang's and SPIRV-Tools', over ten times the pages.
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND GLSPV_LANGUAGE STREQUAL CXX)
    foreach(target glspv_objects glspv)
        target_compile_options(${target} PRIVATE -fno-merge-constants)
    endforeach()
endif()

set(libraries glspv_shared glspv_shaderc glspv_glslang_c)

glspv_try_link_option(LINKER:--gc-sections glspv ${libraries})
# A cross target's loader may be too old for packed relocations, as musl 1.2.3 is. mold 1.10 omits
# the version dependency GLIBC_ABI_DT_RELR, so glibc rejects its output.
if(NOT CMAKE_CROSSCOMPILING AND NOT
        (CMAKE_C_COMPILER_LINKER_ID STREQUAL MOLD AND CMAKE_C_COMPILER_LINKER_VERSION VERSION_LESS 2))
    glspv_try_link_option(LINKER:-z,pack-relative-relocs glspv ${libraries})
endif()

# A program at a fixed address has no relocations, so it touches only the pages of the tables
# that it uses. A shared dependency and the sanitizers each need the shared runtime.
if(GLSPV_STATIC_RUNTIME AND NOT GLSPV_SHARED_OBJECTS AND NOT GLSPV_SANITIZE)
    glspv_try_link_option(-static glspv)
    # A static program's start-up code sorts all unwind tables if it finds these two weak symbols,
    # which takes longer than a compile. Renamed, they stay undefined, and the unwinder uses the
    # linker's index.
    glspv_try_link_option(
        "-static;LINKER:--eh-frame-hdr,--wrap=__register_frame_info,--wrap=__deregister_frame_info"
        glspv)
endif()

# glspv_add_shaders(<target> SOURCES <file>...
#                   [EMBED] [OUTPUT_DIRECTORY <dir>] [INCLUDE_DIRECTORIES <dir>...]
#                   [DEFINITIONS <name[=value]>...] [OPTIONS <flag>...])
#
# Compiles each source before <target>, and again whenever it or a file that it includes changes.
# If there is no <target> yet, it is made, as part of the default build.
#
# shaders/a.frag becomes shaders/a.frag.spv under OUTPUT_DIRECTORY, by default the current binary
# directory. With EMBED it becomes shaders/a.frag.inc, a C initializer that <target> can include.

cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

function(glspv_add_shaders target)
    cmake_parse_arguments(PARSE_ARGV 1 arg
        "EMBED" "OUTPUT_DIRECTORY" "SOURCES;INCLUDE_DIRECTORIES;DEFINITIONS;OPTIONS")
    if(NOT arg_SOURCES OR arg_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "glspv_add_shaders(${target}) takes its shaders after SOURCES.")
    endif()
    cmake_path(APPEND CMAKE_CURRENT_BINARY_DIR "${arg_OUTPUT_DIRECTORY}" OUTPUT_VARIABLE root)

    # A target of their own lets the shaders belong to a target of another directory.
    string(MD5 hash "${root};${arg_EMBED};${CMAKE_CURRENT_SOURCE_DIR};${arg_SOURCES}")
    string(SUBSTRING ${hash} 0 8 hash)
    set(shaders ${target}_shaders_${hash})

    # A generator expression may give any number of definitions, so -D is added after evaluation.
    # They pass through a property, where a comma or a '>' in a value needs no escape.
    set(definitions "$<GENEX_EVAL:$<TARGET_PROPERTY:${shaders},GLSPV_DEFINITIONS>>")
    set(definitions "$<JOIN:${definitions},$<SEMICOLON>-D>")
    set(flags "$<$<NOT:$<STREQUAL:${definitions},>>:-D${definitions}>")
    foreach(directory IN LISTS arg_INCLUDE_DIRECTORIES)
        cmake_path(ABSOLUTE_PATH directory NORMALIZE)
        list(APPEND flags -I${directory})
    endforeach()
    set(suffix spv)
    if(arg_EMBED)
        set(suffix inc)
        list(APPEND flags -mfmt=c)
    endif()

    set(outputs "")
    foreach(source IN LISTS arg_SOURCES)
        cmake_path(ABSOLUTE_PATH source NORMALIZE)
        cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE name)
        if(name MATCHES "^\\.\\./")
            cmake_path(GET source FILENAME name)
        endif()
        cmake_path(SET output NORMALIZE ${root}/${name}.${suffix})
        cmake_path(GET output PARENT_PATH directory)
        add_custom_command(OUTPUT ${output}
            COMMAND ${CMAKE_COMMAND} -E make_directory ${directory}
            COMMAND glspv::compiler ${flags} ${arg_OPTIONS} -MD -MF ${output}.d -MT ${output}
                ${source} -o ${output}
            DEPENDS ${source} glspv::compiler
            DEPFILE ${output}.d
            COMMENT "Compiling shader ${name}"
            COMMAND_EXPAND_LISTS VERBATIM)
        list(APPEND outputs ${output})
    endforeach()

    if(NOT TARGET ${target})
        add_custom_target(${target} ALL)
    endif()
    add_custom_target(${shaders} DEPENDS ${outputs})
    string(REPLACE "\\;" ";" arg_DEFINITIONS "${arg_DEFINITIONS}") # PARSE_ARGV escapes a quoted list
    set_property(TARGET ${shaders} PROPERTY GLSPV_DEFINITIONS "${arg_DEFINITIONS}")
    add_dependencies(${target} ${shaders})
    get_target_property(type ${target} TYPE)
    if(arg_EMBED AND NOT type STREQUAL UTILITY)
        target_include_directories(${target} PRIVATE ${root})
    endif()
endfunction()

cmake_policy(POP)

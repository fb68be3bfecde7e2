# Declares the cache variable `name`, which holds the prefix of a dependency. The environment
# variable of the same name, which the scripts export, sets it unless -D has given another value.
function(glspv_declare_prefix name description)
    set(${name} "" CACHE PATH "${description}")
    if(DEFINED ENV{${name}} AND "${${name}}" STREQUAL "${${name}_FROM_ENVIRONMENT}")
        set(${name} "$ENV{${name}}" CACHE PATH "${description}" FORCE)
        set(${name}_FROM_ENVIRONMENT "$ENV{${name}}" CACHE INTERNAL "")
    endif()
endfunction()

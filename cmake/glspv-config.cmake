# Defines glspv::glspv (the shared library), glspv::static, glspv::compiler (the program) and
# glspv_add_shaders().

include(${CMAKE_CURRENT_LIST_DIR}/glspv-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/glspv-add-shaders.cmake)

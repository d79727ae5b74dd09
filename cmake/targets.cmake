# browsersim_library(NAME [RECURSE] [FOLDER dir] [LINK target...] [TEST_LINK target...])
#
# Makes a static library of the folder's *.cc files, and a test program NAME_test of its
# *_test.cc files. A main.cc belongs to neither.
function(browsersim_library name)
  cmake_parse_arguments(arg "RECURSE" "FOLDER" "LINK;TEST_LINK" ${ARGN})
  set(glob GLOB)
  if(arg_RECURSE)
    set(glob GLOB_RECURSE)
  endif()
  file(${glob} sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${arg_FOLDER}/*.cc)
  set(tests ${sources})
  list(FILTER tests INCLUDE REGEX "_test\\.cc$")
  list(FILTER sources EXCLUDE REGEX "(_test|[/_]main)\\.cc$")

  add_library(${name} STATIC ${sources} ${PROJECT_BINARY_DIR}/common_headers.cc)
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${arg_LINK})
  target_precompile_headers(${name} REUSE_FROM common_headers)

  if(BROWSERSIM_TESTS AND tests)
    add_executable(${name}_test ${tests})
    target_link_libraries(${name}_test ${name} ${arg_TEST_LINK} GTest::gmock GTest::gtest_main)
    # Optimising test bodies takes longer than running them.
    target_compile_options(${name}_test PRIVATE -O0)
    set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  endif()
endfunction()

add_custom_target(programs)

# browsersim_program(NAME SOURCE target...) makes build/bin/NAME.
function(browsersim_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} ${ARGN})
  add_dependencies(programs ${name})
endfunction()

cmake_minimum_required(VERSION 3.25)
project(browsersim VERSION 0.1.0 LANGUAGES CXX)

option(BROWSERSIM_TESTS "Build the unit tests" ON)

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)
include(cmake/embed.cmake)

foreach(folder proto base net script analysis lab network_proc gpu_proc renderer_proc plugin_proc
               browser_proc viewer cli)
  add_subdirectory(${folder})
endforeach()

include(cmake/package.cmake)

# libcurl is loaded at the first transfer from a real server, so only its headers are used here.
browsersim_library(network LINK base net ${CMAKE_DL_LIBS})
target_include_directories(network SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})

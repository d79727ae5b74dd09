browsersim_library(script RECURSE LINK base)
target_link_libraries(script PRIVATE PkgConfig::MOZJS)
browsersim_embed(script script::internal builtins)

# SpiderMonkey's rooting macros trip this warning, and its classes have no type information.
target_compile_options(script PRIVATE -Wno-dangling-pointer)
set_source_files_properties(internal/legacy_platform_object.cc PROPERTIES
                            COMPILE_OPTIONS -fno-rtti SKIP_PRECOMPILE_HEADERS ON)

# Part of the engine is written in JavaScript. Compiling that now saves each run 9 ms.
set(cache ${CMAKE_CURRENT_BINARY_DIR}/self_hosted.bin)
add_executable(compile_self_hosted internal/self_hosted_main.cc)
target_include_directories(compile_self_hosted PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(compile_self_hosted PkgConfig::MOZJS)
set_target_properties(compile_self_hosted PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT ${cache} COMMAND compile_self_hosted ${cache} DEPENDS compile_self_hosted)
target_sources(script PRIVATE ${cache})
set_source_files_properties(internal/self_hosted.cc PROPERTIES OBJECT_DEPENDS ${cache}
                            COMPILE_OPTIONS -Wa,-I${CMAKE_CURRENT_BINARY_DIR})

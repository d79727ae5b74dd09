# Every dependency is a Debian package; cmake/packages.txt lists them.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# Loading gRPC, Protobuf and Abseil as shared libraries costs each process about 10 ms, so they are
# linked statically. They refer to each other in circles, which a link group resolves.
find_library(ABSL_BASE libabsl_base.a REQUIRED)
get_filename_component(library_folder ${ABSL_BASE} DIRECTORY)
file(GLOB static_libraries ${library_folder}/libabsl_*.a ${library_folder}/libupb*.a)
list(FILTER static_libraries EXCLUDE REGEX "test|mock|flags")
foreach(name grpc++_unsecure grpc_unsecure gpr address_sorting cares re2 protobuf z)
  find_library(STATIC_${name} lib${name}.a REQUIRED)
  list(APPEND static_libraries ${STATIC_${name}})
endforeach()
list(JOIN static_libraries "," static_libraries)
add_library(grpc_stack INTERFACE)
target_link_libraries(grpc_stack INTERFACE "$<LINK_GROUP:RESCAN,${static_libraries}>" Threads::Threads)

find_program(PROTOC protoc REQUIRED)
pkg_check_modules(MOZJS REQUIRED IMPORTED_TARGET mozjs-102)
pkg_check_modules(GUMBO REQUIRED IMPORTED_TARGET gumbo)
pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET expat)
pkg_check_modules(TEXT REQUIRED IMPORTED_TARGET harfbuzz fontconfig cairo-ft)
pkg_check_modules(CURL REQUIRED IMPORTED_TARGET libcurl)

# The shared Cairo loads twelve X11 libraries, which costs a renderer over a millisecond. From its
# archive the linker takes only what draws in memory. Paint's other libraries go with it.
get_target_property(drawing_libraries PkgConfig::TEXT INTERFACE_LINK_LIBRARIES)
list(FILTER drawing_libraries EXCLUDE REGEX cairo)
foreach(name pixman-1 cairo webp)
  find_library(STATIC_${name} NAMES lib${name}.a ${name} REQUIRED)
  list(PREPEND drawing_libraries ${STATIC_${name}})
endforeach()
set_property(TARGET PkgConfig::TEXT PROPERTY INTERFACE_LINK_LIBRARIES ${drawing_libraries} png z)

# Only --profile uses SQLite, and no run should wait for it to be loaded.
find_library(SQLITE libsqlite3.a REQUIRED)

# ICU is linked statically too. With its data in a shared library, the loader would copy all 31 MB.
find_library(ICU_COMMON libicuuc.a REQUIRED)
find_library(ICU_DATA_STATIC libicudata.a REQUIRED)
add_library(icu INTERFACE)
target_link_libraries(icu INTERFACE ${ICU_COMMON} ${ICU_DATA_STATIC} ${CMAKE_DL_LIBS})

if(BROWSERSIM_TESTS)
  find_package(GTest REQUIRED)
endif()

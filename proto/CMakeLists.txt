file(GLOB protos CONFIGURE_DEPENDS *.proto)
set(generated_folder ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated_folder})

foreach(proto ${protos})
  get_filename_component(stem ${proto} NAME_WE)
  set(outputs ${generated_folder}/proto/${stem}.pb.cc ${generated_folder}/proto/${stem}.pb.h)
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND ${PROTOC} -I ${PROJECT_SOURCE_DIR} --cpp_out ${generated_folder} ${proto}
    DEPENDS ${proto})
  list(APPEND generated ${outputs})
endforeach()

add_library(proto STATIC ${generated})
target_include_directories(proto SYSTEM PUBLIC ${generated_folder})
target_link_libraries(proto PUBLIC grpc_stack)

# The cost profiles, as string literals.
foreach(profile chromium native)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS costs/${profile}.txt)
  file(READ costs/${profile}.txt text)
  file(CONFIGURE OUTPUT ${generated_folder}/proto/costs/${profile}.inc CONTENT "R\"~(@text@)~\"\n" @ONLY)
endforeach()

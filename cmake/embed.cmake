# browsersim_embed(TARGET NAMESPACE FOLDER)
#
# Puts the folder's *.js files into the target, as the function
#   std::string_view NAMESPACE::EmbeddedScript(std::string_view file_name)
# which is empty for any other name. A sandboxed process could not open them.
function(browsersim_embed target namespace folder)
  file(GLOB scripts CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scripts})
  set(cases "")
  foreach(script ${scripts})
    get_filename_component(name ${script} NAME)
    file(READ ${script} text)
    string(APPEND cases "  if (name == \"${name}\") return R\"embedded(${text})embedded\";\n")
  endforeach()
  file(CONFIGURE OUTPUT embedded_scripts.cc @ONLY CONTENT
       "#include <string_view>\nnamespace @namespace@ {\nstd::string_view EmbeddedScript(std::string_view name) {\n@cases@  return {};\n}\n}\n")
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_scripts.cc)
endfunction()

browsersim_library(viewer LINK base)

# The page, the editor and the lessons are read as they are, from beside the programs.
find_path(CODEMIRROR lib/codemirror.js PATHS /usr/share/javascript/codemirror REQUIRED)
set(share ${PROJECT_BINARY_DIR}/share/browsersim)
file(MAKE_DIRECTORY ${share})
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/web ${share}/web SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples/lessons ${share}/lessons SYMBOLIC)
file(CREATE_LINK ${CODEMIRROR} ${share}/codemirror SYMBOLIC)

pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)
browsersim_library(viewer_server FOLDER server LINK viewer base_real net PkgConfig::HTTPLIB)
browsersim_program(browsersim-viewer server/main.cc viewer_server)

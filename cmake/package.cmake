# `cmake --install`, and the Debian package that CPack makes of the same files.
include(GNUInstallDirs)

# Each program finds the others beside itself, and its data in ../share/browsersim.
set(data share/browsersim)
get_property(programs TARGET programs PROPERTY MANUALLY_ADDED_DEPENDENCIES)
install(TARGETS ${programs} DESTINATION bin)
install(DIRECTORY examples DESTINATION ${data})
# The build links the viewer's files into place, and an installation needs copies.
file(GLOB links ${PROJECT_BINARY_DIR}/${data}/*)
foreach(link ${links})
  file(REAL_PATH ${link} folder)
  get_filename_component(name ${link} NAME)
  install(DIRECTORY ${folder}/ DESTINATION ${data}/${name})
endforeach()
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR} FILES_MATCHING PATTERN *.md PATTERN *.png)
install(CODE "include(\"${PROJECT_SOURCE_DIR}/cmake/manual.cmake\")
              write_manual(\"$<TARGET_FILE:browsersim>\" \"${PROJECT_BINARY_DIR}/browsersim.1\")")
install(FILES ${PROJECT_BINARY_DIR}/browsersim.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The browsersim project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "small real browser that shows its processes and event loop")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "It runs real pages in browser, renderer, network, GPU and plugin processes,\n"
    "for teaching browser architecture and for latency experiments.")
list(JOIN CPACK_DEBIAN_PACKAGE_DESCRIPTION "" CPACK_DEBIAN_PACKAGE_DESCRIPTION)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_STRIP_FILES ON)
# The libraries that the programs link, and then what no link shows. libcurl is loaded on first use,
# and the fontconfig package keeps the cache of fonts that start-up reads.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "ca-certificates, libcurl4, fontconfig, fonts-dejavu-core, fonts-dejavu-extra, fonts-liberation2, fonts-noto-cjk")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "chromium-headless-shell, nodejs")
include(CPack)

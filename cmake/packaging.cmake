# What is installed, and the .deb and the tarball that `cpack` makes of it.
include(GNUInstallDirs)

add_custom_command(
  OUTPUT perceptrace.1
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:perceptrace> -DOUTPUT=perceptrace.1
          -DVERSION=${PROJECT_VERSION} -P ${PROJECT_SOURCE_DIR}/cmake/man.cmake
  DEPENDS perceptrace cmake/man.cmake
  VERBATIM)
add_custom_target(manual ALL DEPENDS perceptrace.1)

install(TARGETS perceptrace)
install(FILES ${PROJECT_BINARY_DIR}/perceptrace.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 OPTIONAL)
install(FILES packaging/perceptrace.bash RENAME perceptrace
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The perceptrace authors")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "It runs a fixed McCulloch-Pitts neuron beside a learning perceptron, and shows every\nforward pass, error and update with the numbers that a person gets on paper.")
include(CPack)

# `cmake --install`, and the Debian package.
include(GNUInstallDirs)
# Packaging needs only the program, and would otherwise build every test first.
set(CMAKE_SKIP_INSTALL_ALL_DEPENDENCY ON)
install(TARGETS combatd)
install(DIRECTORY deploy/rules proto DESTINATION ${CMAKE_INSTALL_DATADIR}/combatd PATTERN generate EXCLUDE PATTERN pack EXCLUDE)
install(FILES deploy/alerts.yaml deploy/haproxy.cfg DESTINATION ${CMAKE_INSTALL_DATADIR}/combatd)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES deploy/combatd.service DESTINATION lib/systemd/system)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The combatd project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# libwebsockets loads this at run time, so the linker's list misses it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libwebsockets-evlib-ev)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ca-certificates)
include(CPack)

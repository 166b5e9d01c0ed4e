# add_module(FOLDER [USES module-or-library...] [PACKAGES pkg-config-name...] [PRIVATE_HEADERS name...])
#
# A folder of sources is one library. It may include its own headers, and the public ones of the modules that it uses,
# directly or not. Those in a module's subfolders are private too. Any other include fails the build.
function(add_module folder)
  cmake_parse_arguments(ARG "" "" "USES;PACKAGES;PRIVATE_HEADERS" ${ARGN})
  cmake_path(GET folder FILENAME name)
  cmake_path(GET folder PARENT_PATH root)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.[ch])
  file(GLOB_RECURSE own_headers RELATIVE ${PROJECT_SOURCE_DIR}/${root} ${folder}/*.h)
  file(GLOB public_headers RELATIVE ${PROJECT_SOURCE_DIR}/${root} ${folder}/*.h)
  list(TRANSFORM ARG_PRIVATE_HEADERS PREPEND ${name}/)
  list(REMOVE_ITEM public_headers ${ARG_PRIVATE_HEADERS})

  set(usable_headers "")
  foreach(used IN LISTS ARG_USES)
    get_property(usable_headers_of_used GLOBAL PROPERTY ${used}_headers)
    list(APPEND usable_headers ${usable_headers_of_used})
  endforeach()
  list(REMOVE_DUPLICATES usable_headers)
  set_property(GLOBAL PROPERTY ${name}_headers ${usable_headers} ${public_headers})

  set(checked ${CMAKE_BINARY_DIR}/${name}-includes.checked)
  add_custom_command(
    OUTPUT ${checked}
    COMMAND ${CMAKE_COMMAND} -DMODULE=${name} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${files}"
            "-DALLOWED=${own_headers};${usable_headers}" -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/check-includes.cmake
    COMMAND ${CMAKE_COMMAND} -E touch ${checked}
    DEPENDS ${files}
    COMMENT "Checking the includes of ${name}"
    VERBATIM)

  add_library(${name} STATIC ${files} ${checked})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/${root})
  target_link_libraries(${name} PUBLIC ${ARG_USES})
  if(ARG_PACKAGES)
    pkg_check_modules(${name}_packages REQUIRED QUIET IMPORTED_TARGET ${ARG_PACKAGES})
    target_link_libraries(${name} PUBLIC PkgConfig::${name}_packages)
  endif()
endfunction()

# Each test_*.c is a program. The other sources here are what they share.
pkg_check_modules(cmocka REQUIRED QUIET IMPORTED_TARGET cmocka)
file(GLOB programs CONFIGURE_DEPENDS test_*.c)
file(GLOB shared CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM shared ${programs})

add_library(test_support STATIC ${shared})
target_link_libraries(test_support PUBLIC cli PkgConfig::cmocka)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")

foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  add_executable(${name} ${program})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

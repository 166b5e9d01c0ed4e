# Each test_*.c is a program, in a folder named as the module that it tests. support/ holds what they share.
pkg_check_modules(cmocka REQUIRED QUIET IMPORTED_TARGET cmocka)
file(GLOB_RECURSE programs CONFIGURE_DEPENDS test_*.c)
file(GLOB shared CONFIGURE_DEPENDS support/*.c)

add_library(test_support STATIC ${shared})
target_link_libraries(test_support PUBLIC cli PkgConfig::cmocka)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")

foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  add_executable(${name} ${program})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# Builds the shipped packs, the protocol's documents and the playground into the program (see base/assets.h).
file(GLOB asset_files CONFIGURE_DEPENDS deploy/rules/*.json proto/*.json api/playground/*.* api/client/*.js)

find_program(FY_TOOL fy-tool REQUIRED)
set(openapi_json ${CMAKE_BINARY_DIR}/proto/openapi.json)
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/proto)
add_custom_command(
  OUTPUT ${openapi_json}
  COMMAND ${FY_TOOL} --resolve --mode json-oneline ${PROJECT_SOURCE_DIR}/proto/openapi.yaml > ${openapi_json}
  DEPENDS proto/openapi.yaml)
list(APPEND asset_files ${openapi_json})

set(asset_bytes "")
set(asset_rows "")
foreach(file IN LISTS asset_files)
  string(REGEX MATCH "[^/]+/[^/]+$" name ${file})
  string(MAKE_C_IDENTIFIER asset_${name} symbol)
  string(APPEND asset_bytes "ASSET_BYTES(${symbol}, \"${file}\");\n")
  string(APPEND asset_rows "    {\"${name}\", ${symbol}, ${symbol}_end},\n")
endforeach()
file(CONFIGURE OUTPUT assets.c @ONLY CONTENT
     "#include \"base/assets.h\"\n@asset_bytes@const Asset ASSETS[] = {\n@asset_rows@    {0}};\n")

add_library(assets STATIC ${CMAKE_BINARY_DIR}/assets.c)
set_source_files_properties(${CMAKE_BINARY_DIR}/assets.c PROPERTIES OBJECT_DEPENDS "${asset_files}")
target_link_libraries(assets PUBLIC base)
# The link-time optimiser does not see symbols that assembly defines.
set_target_properties(assets PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)

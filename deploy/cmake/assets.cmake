# Builds the shipped packs, the protocol's documents and the playground into the program (see base/assets.h).
file(GLOB asset_files CONFIGURE_DEPENDS deploy/rules/*.json proto/*.json api/playground/*.* api/playground/*/*.* api/client/*.js)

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
  string(REGEX MATCH "(playground/)?[^/]+/[^/]+$" name ${file})
  string(MAKE_C_IDENTIFIER ${name} symbol)
  string(APPEND asset_bytes "static const unsigned char ${symbol}[] = {\n#embed \"${file}\"\n};\n")
  string(APPEND asset_rows "    {\"${name}\", {(const char *)${symbol}, sizeof ${symbol}}},\n")
endforeach()
file(CONFIGURE OUTPUT assets.c @ONLY CONTENT
     "#include \"base/assets.h\"\n@asset_bytes@const Asset ASSETS[] = {\n@asset_rows@    {}};\n")

add_library(assets STATIC ${CMAKE_BINARY_DIR}/assets.c ${openapi_json})
target_link_libraries(assets PUBLIC base)
# ccache 4.7 does not see the files that #embed reads, and would return an object with their old contents.
set_target_properties(assets PROPERTIES C_COMPILER_LAUNCHER "")

# The library alone, as tacgrid::tacgrid. The tests, benchmark and examples are built by Meson.
cmake_minimum_required(VERSION 3.16...3.25)

file(STRINGS meson.build version_line REGEX "^  version: ")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(tacgrid VERSION ${version} LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(TACGRID_INSTALL "Install the library, its headers and its CMake package" ${is_top_level})

include(cmake/tiers.cmake)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS kernel/sources.txt)
file(STRINGS kernel/sources.txt sources REGEX "^[a-z]")
list(TRANSFORM sources PREPEND kernel/)
set(tier_sources ${sources})
list(FILTER tier_sources INCLUDE REGEX "_simd.c$")
list(REMOVE_ITEM sources ${tier_sources})

# Static, unless BUILD_SHARED_LIBS is on.
add_library(tacgrid ${sources})
add_library(tacgrid::tacgrid ALIAS tacgrid)
set_target_properties(tacgrid PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} DEFINE_SYMBOL TAC_BUILDING_SHARED)
target_include_directories(tacgrid PUBLIC include)
tacgrid_compile_as_kernel(tacgrid)
tacgrid_add_options(tacgrid -fno-semantic-interposition)
if(BUILD_SHARED_LIBS AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(tacgrid PRIVATE LINKER:-Bsymbolic-functions)
endif()

foreach(tier ${tiers})
  add_library(tacgrid-${tier} OBJECT ${tier_sources})
  tacgrid_compile_as_tier(tacgrid-${tier} ${tier})
  target_sources(tacgrid PRIVATE $<TARGET_OBJECTS:tacgrid-${tier}>)
endforeach()

if(TACGRID_INSTALL)
  include(cmake/install.cmake)
endif()

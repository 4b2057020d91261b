# The library alone, as tacgrid::tacgrid. The tests, benchmark and examples are built by Meson.
cmake_minimum_required(VERSION 3.16...3.25)

file(STRINGS meson.build version_line REGEX "^  version: ")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(tacgrid VERSION ${version} LANGUAGES C)

# On in a parent too: CMake exports a target only if all that it links is installed and exported.
option(TACGRID_INSTALL "Install the library, its headers, its CMake package and its .pc file" ON)

include(cmake/tiers.cmake)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS kernel/sources.txt)
file(STRINGS kernel/sources.txt sources REGEX "^[a-z]")
set(tier_sources ${sources})
list(FILTER tier_sources INCLUDE REGEX "_simd.c$")
list(REMOVE_ITEM sources ${tier_sources})
list(TRANSFORM sources PREPEND kernel/)

# Static, unless BUILD_SHARED_LIBS is on.
add_library(tacgrid ${sources})
add_library(tacgrid::tacgrid ALIAS tacgrid)
set_target_properties(tacgrid PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} DEFINE_SYMBOL TAC_BUILDING_SHARED)
target_include_directories(tacgrid PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
tacgrid_compile_as_kernel(tacgrid)
if(BUILD_SHARED_LIBS AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(tacgrid PRIVATE LINKER:-Bsymbolic-functions)
endif()

foreach(tier ${tiers})
  tacgrid_add_tier(tacgrid ${tier} ${tier_sources})
endforeach()

# For a parent that exports its build tree.
export(TARGETS tacgrid NAMESPACE tacgrid:: FILE tacgrid-config.cmake)

if(TACGRID_INSTALL)
  include(cmake/install.cmake)
endif()

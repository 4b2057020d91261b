# Installs the library with the same CMake package that Meson writes, and a .pc file.

# CMake would let a parent export us from such a folder, and then install a package that lacks us.
set(folder "${PROJECT_SOURCE_DIR}")
while(folder)
  get_directory_property(is_excluded DIRECTORY "${folder}" EXCLUDE_FROM_ALL)
  if(is_excluded)
    message(STATUS "tacgrid is not installed or exported, since ${folder} is EXCLUDE_FROM_ALL")
    return()
  endif()
  get_directory_property(folder DIRECTORY "${folder}" PARENT_DIRECTORY)
endwhile()

include(GNUInstallDirs)
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/tacgrid")

set(VERSION ${PROJECT_VERSION})
set(POINTER_SIZE ${CMAKE_SIZEOF_VOID_P})
# A parent's prefix may be relative, or empty.
get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE BASE_DIR "${CMAKE_BINARY_DIR}")
get_filename_component(libdir "${CMAKE_INSTALL_LIBDIR}" ABSOLUTE BASE_DIR "${prefix}")
get_filename_component(includedir "${CMAKE_INSTALL_INCLUDEDIR}" ABSOLUTE BASE_DIR "${prefix}")
file(RELATIVE_PATH TO_PREFIX "${libdir}/cmake/tacgrid" "${prefix}")
file(RELATIVE_PATH LIB_TO_INCLUDE "${libdir}" "${includedir}")
set(INCLUDEDIR "${CMAKE_INSTALL_INCLUDEDIR}")
file(GLOB HEADERS RELATIVE "${PROJECT_SOURCE_DIR}/include/tacgrid" include/tacgrid/*.h)
set(STATIC "")
set(SHARED "")
set(IMPLIB "")
if(NOT BUILD_SHARED_LIBS)
  set(STATIC "${CMAKE_INSTALL_LIBDIR}/$<TARGET_FILE_NAME:tacgrid>")
elseif(WIN32)
  set(SHARED "${CMAKE_INSTALL_BINDIR}/$<TARGET_FILE_NAME:tacgrid>")
  set(IMPLIB "${CMAKE_INSTALL_LIBDIR}/$<TARGET_LINKER_FILE_NAME:tacgrid>")
else()
  set(SHARED "${CMAKE_INSTALL_LIBDIR}/$<TARGET_FILE_NAME:tacgrid>")
endif()

function(tacgrid_install_template name folder)
  configure_file(cmake/${name}.in ${name}.in @ONLY)
  file(GENERATE OUTPUT package$<CONFIG>/${name} INPUT "${PROJECT_BINARY_DIR}/${name}.in")
  install(FILES "${PROJECT_BINARY_DIR}/package$<CONFIG>/${name}" DESTINATION "${folder}")
endfunction()

install(TARGETS tacgrid EXPORT tacgrid)
install(DIRECTORY include/tacgrid TYPE INCLUDE)
target_include_directories(tacgrid INTERFACE "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
tacgrid_install_template(tacgrid-config.cmake "${package_folder}")
tacgrid_install_template(tacgrid-config-version.cmake "${package_folder}")
tacgrid_install_template(tacgrid.pc "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

# This lets a parent's export name tacgrid::tacgrid. The package defines that target itself, so the
# export's own file is left out of the install.
install(EXPORT tacgrid NAMESPACE tacgrid:: DESTINATION "${package_folder}" EXCLUDE_FROM_ALL)

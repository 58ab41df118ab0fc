# Defines civetweb::civetweb. Debian's own package file also demands the C++ library and the server
# program, so this looks for the C library alone.
include(FindPackageHandleStandardArgs)

if(TARGET civetweb::civetweb)
  set(civetweb_FOUND TRUE)
  return()
endif()

find_path(civetweb_INCLUDE_DIR civetweb.h)
find_library(civetweb_LIBRARY civetweb)
mark_as_advanced(civetweb_INCLUDE_DIR civetweb_LIBRARY)
find_package_handle_standard_args(civetweb REQUIRED_VARS civetweb_LIBRARY civetweb_INCLUDE_DIR)

if(civetweb_FOUND)
  add_library(civetweb::civetweb UNKNOWN IMPORTED)
  set_target_properties(civetweb::civetweb PROPERTIES
    IMPORTED_LOCATION "${civetweb_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${civetweb_INCLUDE_DIR}")
endif()

# Defines jansson::jansson, for this build and for users of an installed static gametags::io.
# Distributions seldom ship jansson's own CMake package, so it looks for the files themselves.
include(FindPackageHandleStandardArgs)

if(TARGET jansson::jansson)
  set(jansson_FOUND TRUE)
  return()
endif()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(jansson_pc QUIET jansson)
endif()
find_path(jansson_INCLUDE_DIR jansson.h HINTS ${jansson_pc_INCLUDE_DIRS})
find_library(jansson_LIBRARY jansson HINTS ${jansson_pc_LIBRARY_DIRS})
mark_as_advanced(jansson_INCLUDE_DIR jansson_LIBRARY)

find_package_handle_standard_args(jansson
  REQUIRED_VARS jansson_LIBRARY jansson_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "Install jansson (libjansson-dev on Debian and Ubuntu), or pass \
-DGAMETAGS_IO=OFF to build the runtime alone.")

if(jansson_FOUND)
  add_library(jansson::jansson UNKNOWN IMPORTED)
  set_target_properties(jansson::jansson PROPERTIES
    IMPORTED_LOCATION "${jansson_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${jansson_INCLUDE_DIR}")
endif()

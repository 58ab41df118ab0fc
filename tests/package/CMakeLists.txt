find_package(PkgConfig QUIET)

add_test(NAME package COMMAND "${CMAKE_COMMAND}"
  "-DBUILD=${PROJECT_BINARY_DIR}"
  "-DCONFIG=$<CONFIG>"
  "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/scratch"
  "-DGENERATOR=${CMAKE_GENERATOR}"
  "-DCOMPILER=${CMAKE_C_COMPILER}"
  "-DPKG_CONFIG=$<$<NOT:$<BOOL:${MSVC}>>:${PKG_CONFIG_EXECUTABLE}>"
  "-DBINDIR=${CMAKE_INSTALL_BINDIR}"
  "-DLIBDIR=${CMAKE_INSTALL_LIBDIR}"
  "-DIO=${GAMETAGS_IO}"
  "-DSHARED=${BUILD_SHARED_LIBS}"
  -P "${CMAKE_CURRENT_SOURCE_DIR}/check.cmake")

# Holds the consumer's sources to the same warnings and lint as the rest.
add_library(package_consumer OBJECT consumer/use_runtime.c consumer/use_io.c
  consumer/use_project.c)
gametags_configure(package_consumer)
target_link_libraries(package_consumer PRIVATE gametags::gametags)

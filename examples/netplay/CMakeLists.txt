find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(enet QUIET IMPORTED_TARGET libenet)
endif()
if(NOT enet_FOUND OR NOT UNIX)
  message(STATUS "Leaving out the netplay example, which needs POSIX and ENet (libenet-dev)")
  return()
endif()

add_executable(gametags_netplay client.c game.c main.c server.c wire.c)
gametags_configure(gametags_netplay)
target_link_libraries(gametags_netplay PRIVATE gametags::gametags gametags::io PkgConfig::enet)
target_compile_definitions(gametags_netplay PRIVATE
  _POSIX_C_SOURCE=200809L "NETPLAY_PROJECT=\"${CMAKE_CURRENT_SOURCE_DIR}\"")

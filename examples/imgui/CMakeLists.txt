# Debian ships the sources of ImGui's backends among its documents. Their names gained a 2 in 1.89.
include(CheckLanguage)
check_language(CXX)
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(window QUIET IMPORTED_TARGET imgui sdl2>=2.0.17)
endif()
set(GAMETAGS_IMGUI_BACKENDS /usr/share/doc/libimgui-dev/examples/backends
  CACHE PATH "The folder with the sources of Dear ImGui's backends, for the picker example")
file(GLOB backends "${GAMETAGS_IMGUI_BACKENDS}/imgui_impl_sdl*.cpp")
list(FILTER backends INCLUDE REGEX "_sdl(renderer)?2?\\.cpp$")
if(NOT CMAKE_CXX_COMPILER OR NOT window_FOUND OR NOT backends OR NOT TARGET gametags_project)
  message(STATUS "Leaving out the picker example, which needs C++, SDL2 (libsdl2-dev), and Dear "
                 "ImGui (libimgui-dev) with its backends in GAMETAGS_IMGUI_BACKENDS")
  return()
endif()
enable_language(CXX)

add_library(gametags_picker_backends STATIC ${backends})
find_path(imgui_backend_headers NAMES imgui_impl_sdl.h imgui_impl_sdl2.h NO_CACHE
  HINTS "${GAMETAGS_IMGUI_BACKENDS}" ${window_INCLUDE_DIRS} PATH_SUFFIXES backends)
target_include_directories(gametags_picker_backends SYSTEM PUBLIC "${imgui_backend_headers}")
target_link_libraries(gametags_picker_backends PUBLIC PkgConfig::window)

add_executable(gametags_picker main.cpp)
gametags_configure(gametags_picker)
target_link_libraries(gametags_picker PRIVATE
  gametags::imgui gametags::project gametags_picker_backends)
target_compile_definitions(gametags_picker PRIVATE
  "ARENA_PROJECT=\"${PROJECT_SOURCE_DIR}/examples/arena\"")

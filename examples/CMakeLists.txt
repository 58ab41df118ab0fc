if(TARGET gametags_io)
  add_subdirectory(arena)
endif()

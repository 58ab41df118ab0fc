if(TARGET gametags_io)
  add_subdirectory(arena)
  add_subdirectory(netplay)
endif()

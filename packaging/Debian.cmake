# Run by CPack on the staged files: Debian wants man pages compressed, and the licence as `copyright`.
if(CPACK_GENERATOR STREQUAL "DEB")
  set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
  file(COPY_FILE "${share}/doc/gametags/LICENSE" "${share}/doc/gametags/copyright")
  if(EXISTS "${share}/man/man1/gametags.1")
    execute_process(COMMAND gzip -9n "${share}/man/man1/gametags.1" COMMAND_ERROR_IS_FATAL ANY)
  endif()
endif()

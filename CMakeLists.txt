# libsward alone, as sward::sward; see docs/library.md. The Makefile builds the program.
cmake_minimum_required(VERSION 3.16...3.25)

if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_CURRENT_BINARY_DIR)
  message(FATAL_ERROR "Building here would overwrite the Makefile. Use: cmake -B build/cmake")
endif()

file(STRINGS src/lib/include/sward/version.h VERSION REGEX "define SWARD_VERSION_[A-Z]+ [0-9]")
string(REGEX MATCHALL "[0-9]+" VERSION "${VERSION}")
list(JOIN VERSION . VERSION)
project(sward VERSION ${VERSION} LANGUAGES C)

if(CMAKE_C_COMPILER_ID STREQUAL "MSVC" AND MSVC_VERSION LESS 1935)
  message(FATAL_ERROR "sward needs C11's atomics, which cl.exe has from Visual Studio 2022 17.5")
endif()

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
set(wants_shared OFF)
if(is_top_level OR BUILD_SHARED_LIBS)
  set(wants_shared ON)
endif()
option(SWARD_SHARED "Build sward::shared too" ${wants_shared})
option(SWARD_INSTALL "Install the library, its art and its shaders" ${is_top_level})
if(is_top_level)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
  endif()
  # So that `cmake -B build` spares the Makefile's build/libsward.a.
  foreach(kind ARCHIVE LIBRARY)
    if(NOT CMAKE_${kind}_OUTPUT_DIRECTORY)
      set(CMAKE_${kind}_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
    endif()
  endforeach()
endif()
set(SWARD_DATA_DIR "${PROJECT_SOURCE_DIR}" CACHE INTERNAL "Holds assets/ and shaders/")

# The optional parts.

include(packaging/cmake/sward-packages.cmake)
set(PARTS "")
set(macros "")
set(packages "")
option(SWARD_ASTC "Decode and encode ASTC, through libastcenc" OFF)
foreach(part image_files level_files world_files astc)
  string(TOUPPER ${part} name)
  if(NOT DEFINED SWARD_${name})
    set(SWARD_${name} AUTO CACHE STRING "ON, OFF, or AUTO for on where its packages are found")
  endif()
  set(SWARD_HAS_${name} FALSE CACHE INTERNAL "")
  if(NOT SWARD_${name})
    continue()
  endif()
  sward_find_packages(found missing ${sward_${part}_PACKAGES})
  if(part MATCHES "level|world" AND NOT SWARD_HAS_IMAGE_FILES)
    list(APPEND missing SWARD_IMAGE_FILES)
  endif()
  list(JOIN missing ", " missing)
  if(NOT missing)
    set(SWARD_HAS_${name} TRUE CACHE INTERNAL "")
    list(APPEND PARTS ${part})
    list(APPEND macros SWARD_HAS_${name})
    list(APPEND packages ${found})
  elseif(SWARD_${name} STREQUAL "AUTO")
    message(STATUS "SWARD_${name} is off, for lack of ${missing}")
  else()
    message(FATAL_ERROR "SWARD_${name} needs ${missing}")
  endif()
endforeach()
list(REMOVE_DUPLICATES packages)

# The sources.

set(wanted core ${PARTS})
if(SWARD_HAS_LEVEL_FILES OR SWARD_HAS_WORLD_FILES)
  list(APPEND wanted json)
endif()
file(GLOB_RECURSE every_source RELATIVE "${PROJECT_SOURCE_DIR}" CONFIGURE_DEPENDS
     src/lib/*.c third_party/*.c)
file(STRINGS src/lib/sources.txt lines REGEX "^[a-z]")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
             src/lib/sources.txt src/lib/include/sward/version.h)
set(sources "")
foreach(line IN LISTS lines)
  string(REGEX REPLACE " .*" "" part "${line}")
  string(REGEX REPLACE ".* (.*)" "^\\1(/|$)" pattern "${line}")
  list(FILTER sources EXCLUDE REGEX "${pattern}")
  if(part IN_LIST wanted)
    set(named ${every_source})
    list(FILTER named INCLUDE REGEX "${pattern}")
    list(APPEND sources ${named})
  endif()
endforeach()
if(SWARD_HAS_ASTC)
  enable_language(CXX)
  set(CMAKE_CXX_STANDARD 17)
  set(CMAKE_CXX_VISIBILITY_PRESET hidden)
  set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
  # A game in C does not link C++'s runtime by itself.
  set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
  list(FILTER cxx_runtime INCLUDE REGEX "c\\+\\+")
  list(APPEND packages ${cxx_runtime})
  list(APPEND sources src/lib/texture/astc_library.cpp)
  list(REMOVE_ITEM sources src/lib/texture/no_astc.c)
endif()

# The exact predicates need every product rounded as it is written, whatever the game's own flags.
set(flags -fno-fast-math -ffp-contract=off -fno-math-errno)
include(CheckCSourceCompiles)
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
  check_c_source_compiles("int main(void) { return __i386__; }" SWARD_IS_X86)
  if(SWARD_IS_X86)
    list(APPEND flags -msse2 -mfpmath=sse)
  endif()
endif()
if(CMAKE_C_COMPILER_ID STREQUAL "MSVC")
  # 4068 is a pragma of GCC's.
  set(flags /fp:precise /experimental:c11atomics /utf-8 /wd4068 /D_CRT_SECURE_NO_WARNINGS)
elseif(MSVC)
  list(TRANSFORM flags PREPEND /clang:)
  list(APPEND flags /D_CRT_SECURE_NO_WARNINGS)
elseif(MINGW)
  list(APPEND flags -D__USE_MINGW_ANSI_STDIO=1) # for %zu
endif()
# Nor should a game's choice of warnings, or its -Werror, stop the build.
if(NOT is_top_level)
  list(APPEND flags -w)
endif()

# The libraries.

include(GNUInstallDirs)

function(sward_add_library target name)
  add_library(${target} ${ARGN})
  add_library(sward::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name} LINKER_LANGUAGE C
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
  target_compile_options(${target} PRIVATE ${flags})
  target_compile_definitions(${target} INTERFACE ${macros})
  target_include_directories(${target} BEFORE
    PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/lib/include>"
           "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>"
    PRIVATE src third_party)
  list(TRANSFORM packages REPLACE "^sward::stb$" "$<BUILD_INTERFACE:sward::stb>")
  target_link_libraries(${target} PRIVATE ${packages})
  if(NOT WIN32)
    target_link_libraries(${target} PUBLIC m)
  endif()
endfunction()

sward_add_library(sward sward STATIC ${sources})
set(targets sward)
if(SWARD_SHARED)
  if(WIN32)
    # A DLL's exports are marked in its objects, and a game that links the archive should have none.
    sward_add_library(sward-shared shared SHARED ${sources})
  else()
    sward_add_library(sward-shared shared SHARED $<TARGET_OBJECTS:sward>)
    add_dependencies(sward-shared sward)
  endif()
  # Structs may grow from one minor version to the next.
  set_target_properties(sward-shared PROPERTIES DEFINE_SYMBOL SWARD_BUILDING_DLL
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  list(APPEND targets sward-shared)
endif()

if(SWARD_INSTALL)
  include(packaging/cmake/install.cmake)
endif()

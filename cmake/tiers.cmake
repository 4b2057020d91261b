# Sets `tiers` to those of the target's CPU, and says how each is compiled, as kernel/meson.build does.
include(CheckCCompilerFlag)
include(CheckCSourceCompiles)

option(TACGRID_PLAIN_ONLY "Build only the plain tier, which needs no SIMDe and is several times slower" OFF)
find_path(TACGRID_SIMDE_DIR simde/x86/avx2.h DOC "The folder that holds simde/")

# No check below links, which would need a signing identity on iOS.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)

# The compiler is asked, since flags such as -m32 and -arch decide. A universal binary is not x86-64.
function(tacgrid_target_has result condition)
  check_c_source_compiles("#if !(${condition})\n#error\n#endif\nextern int yes;\nint yes;\n" ${result})
endfunction()
tacgrid_target_has(TACGRID_IS_X86_64 "__x86_64__ + _M_X64 > 0 && !defined(_M_ARM64EC)")
tacgrid_target_has(TACGRID_IS_WASM "defined(__wasm__)")
tacgrid_target_has(TACGRID_HAS_SIMD128 "__SSE2__ + _M_X64 + __aarch64__ + _M_ARM64 + __wasm_simd128__ > 0")

set(tiers PLAIN)
if(TACGRID_HAS_SIMD128 AND NOT TACGRID_PLAIN_ONLY)
  list(APPEND tiers SIMD128)
  if(TACGRID_IS_X86_64)
    list(APPEND tiers AVX2)
  endif()
endif()

set(get_simde "Install it (Debian and Ubuntu: libsimde-dev), or set TACGRID_SIMDE_DIR to the folder that holds simde/.")
set(intrinsics none)
if(NOT "SIMD128" IN_LIST tiers OR TACGRID_IS_WASM)
  # These need no SIMDe.
elseif(EXISTS "${TACGRID_SIMDE_DIR}/simde/x86/avx2.h")
  set(intrinsics simde)
elseif(NOT TACGRID_IS_X86_64)
  message(FATAL_ERROR "tacgrid: SIMDe was not found, and this CPU's SIMD tier needs it. ${get_simde} "
    "TACGRID_PLAIN_ONLY=ON goes without, several times slower.")
else()
  message(WARNING "tacgrid: SIMDe was not found. On x86-64 every tier is built all the same, with the "
    "compiler's own intrinsics, but a build for ARM needs it. ${get_simde}")
  set(intrinsics own)
endif()
message(STATUS "tacgrid tiers: ${tiers}")

# Appends to a list those of gcc's options that the compiler takes.
function(tacgrid_append_options list)
  foreach(option ${ARGN})
    string(MAKE_C_IDENTIFIER "TACGRID_TAKES${option}" takes)
    check_c_compiler_flag(${option} ${takes})
    if(${takes})
      list(APPEND ${list} ${option})
    endif()
  endforeach()
  set(${list} ${${list}} PARENT_SCOPE)
endfunction()

function(tacgrid_compile_as_kernel target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} BEFORE PRIVATE kernel include)
  list(TRANSFORM tiers PREPEND TAC_HAS_ OUTPUT_VARIABLE definitions)
  set(options "")
  tacgrid_append_options(options -fno-semantic-interposition -fno-align-jumps
    -fvect-cost-model=cheap -fno-tree-slp-vectorize)
  # With no build type CMake would not optimise at all, and its release would only make more code.
  if(NOT MSVC AND NOT CMAKE_C_FLAGS MATCHES "(^| )-O")
    list(APPEND options $<$<OR:$<STREQUAL:$<CONFIG>,>,$<CONFIG:Release>>:-O2>)
  endif()
  if(intrinsics STREQUAL "own")
    list(APPEND definitions TAC_OWN_INTRINSICS)
  elseif(intrinsics STREQUAL "simde" AND CMAKE_CROSSCOMPILING AND NOT MSVC)
    # The folder may be the host's /usr/include, whose libc must not hide the target's.
    list(APPEND options "-idirafter${TACGRID_SIMDE_DIR}")
  elseif(intrinsics STREQUAL "simde")
    target_include_directories(${target} SYSTEM PRIVATE "${TACGRID_SIMDE_DIR}")
  endif()
  target_compile_definitions(${target} PRIVATE ${definitions})
  target_compile_options(${target} PRIVATE ${options})
endfunction()

# Compiles the sources for one tier, each through a file of its own name that includes it. Xcode
# and archives know an object by its base name alone, so the tiers' copies must differ in that.
function(tacgrid_add_tier target tier)
  set(options "")
  tacgrid_append_options(options -fno-tree-loop-distribute-patterns -fno-tree-reassoc)
  if(tier STREQUAL "PLAIN")
    tacgrid_append_options(options -ftree-slp-vectorize)
  endif()
  # MSVC is true for clang-cl too.
  if(tier STREQUAL "AVX2" AND MSVC)
    list(APPEND options /arch:AVX2)
  elseif(tier STREQUAL "AVX2")
    list(APPEND options -mavx2 -mbmi -mbmi2 -mpopcnt -mlzcnt)
    tacgrid_append_options(options -mmove-max=256 -mstore-max=256)
    if(WIN32)
      tacgrid_append_options(options -Wa,-muse-unaligned-vector-move)
    endif()
  endif()
  foreach(source ${ARGN})
    string(REPLACE "/" "_" name "${tier}/${source}")
    set(copy "${PROJECT_BINARY_DIR}/tiers/${name}")
    configure_file(cmake/tier_source.c.in "${copy}" @ONLY)
    target_sources(${target} PRIVATE "${copy}")
    set_source_files_properties("${copy}" PROPERTIES
      COMPILE_DEFINITIONS TAC_KERNELS_${tier} COMPILE_OPTIONS "${options}")
  endforeach()
endfunction()

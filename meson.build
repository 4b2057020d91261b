project('tacgrid', 'c',
  version: '1.2.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['warning_level=3', 'c_std=c11', 'cpp_std=c++17', 'buildtype=release', 'default_library=both'],
)

cc = meson.get_compiler('c')

if get_option('strict')
  add_project_arguments(cc.get_supported_arguments(
    '-Wconversion', '-Wsign-conversion', '-Wshadow',
    '-Wcast-qual', '-Wundef', '-Wvla', '-Wformat=2', '-Wstrict-prototypes',
    '-Wmissing-prototypes', '-Wwrite-strings', '-Wdouble-promotion',
  ), language: 'c')
endif

# Coverage for the fuzzers comes from the code under test alone, not from the reference. Only
# the readers of text trace comparisons: that is slow, and the kernels' bytes are dice, not data.
text_fuzz_args = get_option('fuzzers') ? ['-fsanitize=fuzzer-no-link'] : []
fuzz_args = get_option('fuzzers') ? text_fuzz_args + '-fno-sanitize-coverage=trace-cmp,stack-depth' : []

if get_option('b_sanitize') != 'none'
  add_project_arguments('-DTAC_SMALL_CODE', language: 'c')
endif

if get_option('asserts')
  add_project_arguments('-DTAC_ASSERTS', language: 'c')
endif

public_headers = include_directories('include')
if get_option('python_archive') == ''
  subdir('kernel')
endif

if get_option('python')
  subdir('bindings/python')
  subdir_done()
endif

install_subdir('include/tacgrid', install_dir: get_option('includedir'))
import('pkgconfig').generate(tacgrid,
  description: 'Reach, threats, flow fields and search for grid tactics games')
subdir('cmake')

tacgrid_dep = declare_dependency(link_with: tacgrid, include_directories: public_headers)
meson.override_dependency('tacgrid', tacgrid_dep)

tools = get_option('tools').disable_auto_if(meson.is_subproject())
if tools.allowed()
  # The tools link statically where they can, so that they run from anywhere.
  tool_dep = declare_dependency(
    link_with: libraries.get('static', tacgrid),
    include_directories: [public_headers, include_directories('.', 'support', 'tests')],
    compile_args: '-D_POSIX_C_SOURCE=200809L',
  )
  subdir('support')
  threads_dep = dependency('threads')
  python = find_program('python3')
  subdir('examples')
  # These compare the tiers, so they need them all.
  if not get_option('native')
    subdir('tests')
    subdir('bench')
    if get_option('fuzzers')
      subdir('fuzz')
    endif
  endif
endif

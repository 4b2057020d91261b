# The kernel as one wasm module with no imports. From the project's root:
# make -f bindings/javascript/wasm.mk out=FOLDER
rules := $(lastword $(MAKEFILE_LIST))
objects := $(patsubst %.c,$(out)/%.o,$(wildcard kernel/*/*.c bindings/javascript/glue/*.c))
target := --target=wasm32-wasi -msimd128 -mbulk-memory -msign-ext -mmutable-globals

# With the stack first, an overflow traps. With at most 2 GiB, every address is a positive int32.
$(out)/tacgrid.wasm: $(objects)
	clang $(target) -mexec-model=reactor $^ -o $@ -Wl,--export-dynamic,--export=malloc,--export=free \
	    -Wl,--export-table,--growable-table,--strip-all,--stack-first,-z,stack-size=1048576 \
	    -Wl,--max-memory=2147483648,--export=__stack_pointer,--compress-relocations

# The kernels unroll by hand where it pays, and the rest is compiled for size.
$(out)/%.o: %.c $(rules)
	mkdir -p $(@D)
	clang $(target) -std=c11 -Werror=implicit-function-declaration -fno-unroll-loops -fvisibility=hidden \
	    -Iinclude -Ikernel -MMD -MP -DTAC_HAS_SIMD128 \
	    $(if $(filter %_simd.c,$<),-O2 -DTAC_KERNELS_SIMD128,-Os) -c $< -o $@

-include $(objects:.o=.d)

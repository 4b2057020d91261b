# The kernel as one wasm module with no imports. From the project's root:
# make -f bindings/javascript/wasm.mk out=FOLDER
rules := $(lastword $(MAKEFILE_LIST))
objects := $(patsubst %.c,$(out)/%.o,$(wildcard kernel/*/*.c bindings/javascript/glue/*.c))
target := --target=wasm32-wasi -msimd128 -mbulk-memory -msign-ext -mmutable-globals

# This merges the helpers that each file has compiled for itself. Inlining large functions would
# only lengthen the numbers of their locals.
shrink := wasm-opt -Os --one-caller-inline-max-function-size=60 --enable-simd --enable-bulk-memory \
    --enable-sign-ext --enable-mutable-globals

$(out)/tacgrid.wasm: $(out)/linked.wasm
	$(shrink) $< -o $@

# With the stack first, an overflow traps. With at most 2 GiB, every address is a positive int32.
$(out)/linked.wasm: $(objects)
	clang $(target) -mexec-model=reactor $^ -o $@ -Wl,--export-dynamic,--export=malloc,--export=free \
	    -Wl,--export-table,--growable-table,--strip-all,--stack-first,-z,stack-size=1048576 \
	    -Wl,--max-memory=2147483648,--export=__stack_pointer,--compress-relocations

# To fit the budget, only the kernels that gain most from it keep a specialised copy for each rule.
unspecialised := cast board_strike wide_board flood_cuts tally reading linked jumps fire
level = -Oz -DTAC_SMALL_CODE
$(out)/%runs.o: level = -Os
$(out)/%_simd.o: level = -DTAC_KERNELS_SIMD128 \
    $(if $(filter $(unspecialised:%=%_simd.o),$(@F)),-Os -DTAC_SMALL_CODE,-O2)

$(out)/%.o: %.c $(rules)
	mkdir -p $(@D)
	clang $(target) -std=c11 -Werror=implicit-function-declaration -fno-unroll-loops -fvisibility=hidden \
	    -Iinclude -Ikernel -MMD -MP -DTAC_HAS_SIMD128 $(level) -c $< -o $@

-include $(objects:.o=.d)

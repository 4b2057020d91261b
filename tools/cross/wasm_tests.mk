# The signature and the comparisons for WASI, on the very objects that tacgrid.wasm is made of.
# make -f tools/cross/wasm_tests.mk out=FOLDER tests=FOLDER
all: $(tests)/tacgrid-signature $(tests)/tacgrid-compare

include bindings/javascript/wasm.mk

objects_of = $(patsubst %.c,$(tests)/%.o,$(wildcard $1/*.c))

$(tests)/tacgrid-signature: $(call objects_of,tests/scenario)
$(tests)/tacgrid-compare: $(call objects_of,tests/compare) $(call objects_of,support/reference)
$(tests)/tacgrid-signature $(tests)/tacgrid-compare: $(filter $(out)/kernel/%,$(objects))
	clang $(target) -Wl,-z,stack-size=1048576,--strip-all $^ -o $@.linked
	$(shrink) $@.linked -o $@

$(tests)/%.o: %.c
	mkdir -p $(@D)
	clang $(target) -std=c11 -O1 -D_POSIX_C_SOURCE=200809L -Iinclude -Itests -Isupport -MMD -MP -c $< -o $@

-include $(wildcard $(tests)/*/*/*.d)

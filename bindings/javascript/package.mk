# The npm package, as $(out)/tacgrid.tgz. From the project's root:
# make -f bindings/javascript/package.mk out=FOLDER tools=FOLDER
here := bindings/javascript
stage := $(tools)/stage
package := $(stage)/package
sources := $(shell find $(here)/src -type f)
bundle := cd $(stage) && ../node_modules/.bin/esbuild --bundle --target=es2022 --log-level=warning

.DELETE_ON_ERROR:

$(out)/tacgrid.tgz: $(stage)/bundled $(out)/tacgrid.wasm LICENSE docs/javascript.md
	cp $(out)/tacgrid.wasm LICENSE $(package)
	chmod 644 $(package)/tacgrid.wasm
	cp docs/javascript.md $(package)/README.md
	cd $(package) && npm pack --loglevel=error --pack-destination .. >/dev/null
	mv $(stage)/tacgrid-*.tgz $@

# The sources are compiled beside the generated ones and under the tools, where both are found.
$(stage)/staged: $(sources) $(here)/tsconfig.json $(here)/package.json $(here)/package.mk \
        $(wildcard include/tacgrid/*.h) bindings/generator/write_javascript.py tools/headers.py \
        $(tools)/package-lock.json
	rm -rf $(stage)
	mkdir -p $(package)
	cp -r $(here)/src $(here)/tsconfig.json $(stage)
	python3 -B bindings/generator/generate.py javascript $(stage)/src/generated
	touch $@

# In node, import wraps require, so that a program that uses both has one library.
$(stage)/bundled: $(stage)/staged
	$(tools)/node_modules/.bin/tsc -p $(stage)
	rm $(package)/types/node.d.ts
	$(bundle) src/browser.ts --format=esm --outfile=package/tacgrid.js
	$(bundle) src/node.ts --format=cjs --platform=node --outfile=package/node.cjs
	$(bundle) src/index.ts --format=cjs --platform=neutral --outfile=package/screeps.cjs
	echo 'export * from "./node.cjs";' >$(package)/node.js
	echo 'export * from "./types/browser.js";' >$(package)/tacgrid.d.ts
	echo '{ "type": "commonjs" }' >$(package)/types/package.json
	cp $(here)/package.json $(package)
	cd $(package) && npm pkg set version=$$(cat ../src/generated/version)
	touch $@

include $(here)/wasm.mk

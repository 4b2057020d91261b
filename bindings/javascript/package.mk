# The npm package, as $(out)/tacgrid.tgz. From the project's root:
# make -f bindings/javascript/package.mk out=FOLDER tools=FOLDER
here := bindings/javascript
stage := $(tools)/stage
package := $(stage)/package
sources := $(shell find $(here)/src -type f)
bundle := cd $(stage) && ../node_modules/.bin/esbuild --bundle --target=es2022 --log-level=warning \
    --loader:.wasm=binary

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

$(stage)/checked: $(stage)/staged
	$(tools)/node_modules/.bin/tsc -p $(stage)
	cd $(package)/types && rm node.d.ts embedded.d.ts binary.d.ts
	touch $@

# In node, import wraps require, and a bundler takes esm/ for both. So a program that uses both has
# one library.
$(stage)/bundled: $(stage)/checked $(out)/tacgrid.wasm
	cp $(out)/tacgrid.wasm $(stage)/src
	rm -rf $(package)/esm
	$(bundle) src/browser.ts --format=esm --outfile=package/tacgrid.js
	$(bundle) src/embedded.ts src/node.ts src/index.ts --format=esm --splitting '--external:node:*' \
	    --outdir=package/esm
	$(bundle) src/node.ts --format=cjs --platform=node --supported:dynamic-import=false \
	    --outfile=package/node.cjs
	$(bundle) src/index.ts --format=cjs --platform=node --outfile=package/screeps.cjs
	echo 'export * from "./node.cjs";' >$(package)/node.js
	echo 'export * from "./types/browser.js";' >$(package)/tacgrid.d.ts
	echo 'export * from "./types/index.js";' >$(package)/screeps.d.ts
	echo '{ "type": "commonjs" }' >$(package)/types/package.json
	cp $(here)/package.json $(package)
	cd $(package) && npm pkg set version=$$(cat ../src/generated/version)
	touch $@

include $(here)/wasm.mk

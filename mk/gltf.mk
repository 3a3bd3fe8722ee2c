# make gltf-test [CORPUS=folder]      the Khronos validator and three.js read what xmesh writes
# make blender-test [MODELS=files]    models go through Blender and back
GLTF_TEST := $(BUILD)/gltf
GLTF_SCRIPTS := $(patsubst tests/gltf/%,$(GLTF_TEST)/%,$(wildcard tests/gltf/*.mjs))

# Node looks for packages beside a script, so the scripts run from a copy in the build folder.
$(GLTF_TEST)/%: tests/gltf/%
	@mkdir -p $(@D)
	cp $< $@

$(GLTF_TEST)/installed: $(GLTF_TEST)/package.json $(GLTF_TEST)/package-lock.json
	cd $(@D) && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
	@touch $@

.PHONY: gltf-test blender-test
gltf-test: $(BUILD)/xmesh $(GLTF_TEST)/installed $(GLTF_SCRIPTS)
	@XMESH=$(BUILD)/xmesh node $(GLTF_TEST)/run.mjs $(GLTF_TEST)/work \
	    $(or $(CORPUS),testdata tests/conformance/models tests/gltf/models)

blender-test: $(BUILD)/xmesh
	@XMESH=$(BUILD)/xmesh node tests/gltf/blender.mjs $(GLTF_TEST)/blender \
	    $(or $(MODELS),testdata/samples/robot.gltf testdata/samples/fish.x)

# The library holds the text of effects/*.fx, each as a list of bytes that builtin.c includes.
# make compiled-effects D3DX=folder   makes testdata/effects/*.fxo anew, with Microsoft's DLLs
EMBEDDED_EFFECTS := $(patsubst effects/%,$(BUILD)/effects/%.inc,$(wildcard effects/*.fx))

$(BUILD)/effects/%.inc: effects/%
	@mkdir -p $(@D)
	od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@

$(call objects,src/effects/builtin.c) tidy/src/effects/builtin.c: $(EMBEDDED_EFFECTS)
$(call objects,src/effects/builtin.c) tidy/src/effects/builtin.c: DEFINES += -I$(BUILD)

# D3DX is a folder with the 64-bit d3dx9_43.dll, and d3dcompiler_43.dll or else d3dcompiler_47.dll.
# They are copied beside a viewer of their own, so that the other one still gets Wine's D3DX.
WITH_D3DX := build/windows/d3dx
D3DX_COMPILER = $(firstword $(wildcard $(addprefix $(D3DX)/,D3DCompiler_43.dll d3dcompiler_43.dll) \
                                       $(D3DX)/d3dcompiler_47.dll))

.PHONY: with-d3dx compiled-effects
with-d3dx: windows
	$(if $(D3DX_COMPILER),,$(error Give D3DX=folder, with d3dx9_43.dll and its compiler in it))
	@mkdir -p $(WITH_D3DX)
	cp build/windows/xmesh-view.exe $(D3DX)/d3dx9_43.dll $(WITH_D3DX)
	cp $(D3DX_COMPILER) $(WITH_D3DX)/d3dcompiler_43.dll
	$(MINGW)-gcc -std=c11 $(WARNINGS) $(CFLAGS) -o $(WITH_D3DX)/compile-effect.exe \
	    tests/display/compile_effect_win32.c -ld3dx9_43

compiled-effects: with-d3dx
	scripts/with-wine tests/display/compile-effects testdata/effects

view-test: $(if $(D3DX),with-d3dx)

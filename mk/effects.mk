# The library holds the text of effects/*.fx, each as a list of bytes that builtin.c includes.
# make compiled-effects D3DX=folder   makes testdata/effects/*.fxo anew, with Microsoft's DLLs
EMBEDDED_EFFECTS := $(patsubst effects/%,$(BUILD)/effects/%.inc,$(wildcard effects/*.fx))

$(BUILD)/effects/%.inc: effects/%
	@mkdir -p $(@D)
	od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@

$(call objects,src/effects/builtin.c) tidy/src/effects/builtin.c: $(EMBEDDED_EFFECTS)
$(call objects,src/effects/builtin.c) tidy/src/effects/builtin.c: DEFINES += -I$(BUILD)

# libxmesh, static and shared. Both show only the names of xmesh.h; docs/library.md has the promises.
NM ?= nm
LIBRARY_OBJECTS := $(call objects,$(LIBRARY_SOURCES))
# Structs grow in a minor release, so the first two numbers name the binary interface.
INTERFACE := $(basename $(VERSION))

# $(call global_names,FILES) is a command that lists the C names that those objects define.
global_names = $(NM) --extern-only --defined-only $1 | awk '$$3 ~ /^[A-Za-z][A-Za-z0-9_]*$$/ { print $$3 }' | sort -u

# Each source stays a member of its own, so that a program links only what it calls. Private names
# get a prefix with a point, which no name of the program's can have.
$(BUILD)/libxmesh.a: $(LIBRARY_OBJECTS)
	@rm -f $@
	$(AR) rcs $@ $^
	$(call global_names,$@) | awk '!/^xm_/ { print $$1, "xmesh." $$1 }' >$(BUILD)/objects/private-names
	$(OBJCOPY) --redefine-syms=$(BUILD)/objects/private-names $@

ifdef WINDOWS
SHARED_LIBRARY := $(BUILD)/xmesh-$(INTERFACE).dll
IMPORT_LIBRARY := $(BUILD)/xmesh.lib

$(BUILD)/xmesh.def: $(LIBRARY_OBJECTS)
	{ printf 'LIBRARY "%s"\nEXPORTS\n' $(notdir $(SHARED_LIBRARY)); $(call global_names,$^) | grep '^xm_'; } >$@

$(SHARED_LIBRARY): $(BUILD)/xmesh.def $(LIBRARY_OBJECTS)
	$(LINK) -shared -Wl,--out-implib,$(IMPORT_LIBRARY) $(LIBS)
else
SONAME := libxmesh.so.$(INTERFACE)
SHARED_LIBRARY := $(BUILD)/libxmesh.so.$(VERSION)

$(SHARED_LIBRARY): $(LIBRARY_OBJECTS)
	$(LINK) -shared -Wl,-soname,$(SONAME) -Wl,--version-script=packaging/exports.map $(LIBS)
	ln -sf $(@F) $(@D)/$(SONAME)
endif

all: $(BUILD)/libxmesh.a $(SHARED_LIBRARY)

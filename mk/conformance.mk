# make conformance [CORPUS=folder] [PAIRS=folder] [HEIGHTMAPS=folder]
# Other people's loaders read what xmesh writes.
CONFORMANCE := $(BUILD)/conformance
MINGW_CC ?= x86_64-w64-mingw32-gcc
LOADER_FLAGS := -O2 -std=c11 $(WARNINGS)
LOADER_REPORT := tests/conformance/report.c tests/conformance/report.h

.PHONY: conformance conformance-loaders
conformance: $(BUILD)/xmesh conformance-loaders
	@XMESH=$(BUILD)/xmesh XCHECK_BUILD=$(CONFORMANCE) tests/conformance/run "$(or $(CORPUS),testdata)"

conformance-loaders: $(addprefix $(CONFORMANCE)/,assimp irrlicht d3dx.exe)

$(CONFORMANCE)/report.o: $(LOADER_REPORT)
	@mkdir -p $(@D)
	$(CC) $(LOADER_FLAGS) -c -o $@ $<

$(CONFORMANCE)/assimp: tests/conformance/assimp_load.c $(CONFORMANCE)/report.o
	$(CC) $(LOADER_FLAGS) -o $@ $^ -lassimp -lm

$(CONFORMANCE)/irrlicht: tests/conformance/irrlicht_load.cpp $(CONFORMANCE)/report.o
	$(CXX) -O2 -Wall -Wextra -o $@ $^ -lIrrlicht

$(CONFORMANCE)/d3dx.exe: tests/conformance/d3dx_load_win32.c $(LOADER_REPORT)
	@mkdir -p $(@D)
	$(MINGW_CC) $(LOADER_FLAGS) -D__USE_MINGW_ANSI_STDIO=1 -municode -o $@ $(filter %.c,$^) \
	    -ld3d9 -ld3dx9_43

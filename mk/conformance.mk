# make conformance [CORPUS=folder] [PAIRS=folder] [HEIGHTMAPS=folder] [D3DX=d3dx9_43.dll]
#                  [PANDA3D=python]
# Other people's loaders read what xmesh writes.
CONFORMANCE := $(BUILD)/conformance
MINGW_CC ?= x86_64-w64-mingw32-gcc
MINGW_CXX ?= x86_64-w64-mingw32-g++
LOADER_FLAGS := -O2 -std=c11 $(WARNINGS)
LOADER_REPORT := tests/conformance/report.c tests/conformance/report.h

ENGINE_TESTS := tests/conformance/engines
conform = @XMESH=$(BUILD)/xmesh XCHECK_BUILD=$(CONFORMANCE) $1 "$(or $(CORPUS),testdata)"

.PHONY: conformance $(addprefix conformance-,loaders encodings targets colors play)
conformance: $(addprefix conformance-,encodings targets colors $(if $(D3DX),play))

conformance-encodings: $(BUILD)/xmesh conformance-loaders
	$(call conform,tests/conformance/run)

conformance-targets: $(BUILD)/xmesh
	$(call conform,$(ENGINE_TESTS)/targets)

conformance-colors: $(BUILD)/xmesh $(addprefix $(CONFORMANCE)/,osg reference)
	$(call conform,$(ENGINE_TESTS)/colors)

conformance-play: $(BUILD)/xmesh $(addprefix $(CONFORMANCE)/,play.exe reference)
	$(call conform,$(ENGINE_TESTS)/play)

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

$(CONFORMANCE)/osg: $(ENGINE_TESTS)/osg_faces.cpp
	@mkdir -p $(@D)
	$(CXX) -Wall -Wextra -o $@ $< -losgDB -losg -lOpenThreads

$(CONFORMANCE)/play.exe: $(ENGINE_TESTS)/play_win32.cpp $(ENGINE_TESTS)/moments.h
	@mkdir -p $(@D)
	$(MINGW_CXX) -O1 -Wall -static -o $@ $< -ld3d9 -ld3dx9_43

$(CONFORMANCE)/reference: $(call objects,$(ENGINE_TESTS)/reference.c) $(PRIVATE)
	@mkdir -p $(@D)
	$(LINK) $(LIBS)

# xmesh-view: one viewer over Direct3D 9 on Windows, and over SDL2 and OpenGL elsewhere.
# make VIEWER=no   leaves it out
# make view-test   draws with both back ends and drives their windows, under Xvfb and Wine
VIEW_SOURCES := $(call sources_below,src/view)
VIEW_BACK_END := $(filter src/view/backend/%,$(VIEW_SOURCES))
VIEW_CORE := $(BUILD)/objects/view.a

ifdef WINDOWS
  VIEWER ?= yes
  VIEW_LIBS := -ld3d9 -lgdi32 -lshell32
else
  VIEWER ?= $(shell $(PKG_CONFIG) --exists sdl2 gl && echo yes)
  VIEW_CFLAGS = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags sdl2 gl))
  VIEW_LIBS = $(shell $(PKG_CONFIG) --libs sdl2 gl)
endif

$(call objects,$(VIEW_BACK_END)) $(addprefix tidy/,$(VIEW_BACK_END)): DEFINES += $(VIEW_CFLAGS)

$(VIEW_CORE): $(call objects,$(filter-out %/main.c $(VIEW_BACK_END),$(VIEW_SOURCES)))
	@rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/xmesh-view$(EXE): $(call objects,src/view/main.c $(VIEW_BACK_END)) $(VIEW_CORE) $(PRIVATE)
	$(LINK) $(VIEW_LIBS) $(LIBS)

.PHONY: without-viewer view-test
ifeq ($(VIEWER),yes)
  PROGRAMS += $(BUILD)/xmesh-view$(EXE)
  all test-programs: $(BUILD)/xmesh-view$(EXE)
else
  all: without-viewer
endif

without-viewer:
	@echo "Left out the viewer, which needs SDL2 and OpenGL (on Debian: libsdl2-dev)."

# These tests run the viewer over a back end of their own, which is among the tests' helpers.
VIEW_TESTS := $(filter $(BUILD)/tests/view/%,$(TESTS))
$(VIEW_TESTS): $(VIEW_CORE)
$(VIEW_TESTS): TEST_LIBS += $(VIEW_CORE) $(TEST_HELPERS) $(PRIVATE)

DISPLAY_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/display/*$(ONLY)*_test.c))
$(DISPLAY_TESTS): $(call objects,tests/display/display.c)
$(DISPLAY_TESTS): TEST_LIBS += $(PRIVATE)

view-test: $(PROGRAMS) windows $(DISPLAY_TESTS)
	@tests/display/run $(DISPLAY_TESTS)

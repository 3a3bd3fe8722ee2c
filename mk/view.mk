# xmesh-view: one viewer over Direct3D 9 on Windows, and over SDL2 and OpenGL elsewhere.
# make VIEWER=no   leaves it out
# make view-test   draws with both back ends and drives their windows, under Xvfb and Wine
VIEW_SOURCES := $(call sources_below,src/view)
VIEW_BACK_END := $(filter src/view/backend/%,$(VIEW_SOURCES))
VIEW_CORE := $(BUILD)/objects/view.a

ifdef WINDOWS
  VIEWER ?= yes
  WINDRES ?= $(TARGET)-windres
  VIEW_RESOURCES := $(BUILD)/objects/src/view/backend/viewer.o
  VIEW_LIBS := -mwindows -ld3d9 -limm32 -lcomdlg32 -lgdi32 -lshell32
  IMGUI_CFLAGS ?= $(foreach folder,$(filter-out -%,$(CPPFLAGS)),-isystem $(folder)/imgui)
  IMGUI_LIBS ?= -limgui -limm32
else
  VIEW_PACKAGES := sdl2 gl fontconfig x11
  VIEWER ?= $(shell $(PKG_CONFIG) --exists $(VIEW_PACKAGES) imgui && echo yes)
  VIEW_CFLAGS = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(VIEW_PACKAGES)))
  VIEW_LIBS = $(shell $(PKG_CONFIG) --libs $(VIEW_PACKAGES))
  IMGUI_CFLAGS ?= $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags imgui))
  IMGUI_LIBS ?= $(shell $(PKG_CONFIG) --libs imgui)
endif

$(call objects,$(VIEW_BACK_END)) $(addprefix tidy/,$(VIEW_BACK_END)): DEFINES += $(VIEW_CFLAGS)

# Dear ImGui is C++. The C compiler's driver takes it, so that CC and CFLAGS hold for it too.
# Sanitizers are left out, since for C++ they need a runtime that this driver does not link.
GUI_OBJECT := $(BUILD)/objects/src/view/ui/toolkit/gui.o
GUI_TEST_OBJECT := $(BUILD)/objects/tests/view/screen_text.o
$(GUI_OBJECT) $(GUI_TEST_OBJECT): $(BUILD)/objects/%.o: %.cpp
	@mkdir -p $(@D)
	$(CC) -std=c++11 -fno-exceptions $(filter-out %-prototypes,$(WARNINGS)) $(DEFINES) \
	    $(IMGUI_CFLAGS) $(CPPFLAGS) $(filter-out -fsanitize=%,$(CFLAGS)) -MMD -MP -c -o $@ $<

comma := ,
$(VIEW_RESOURCES): src/view/backend/viewer.rc src/view/backend/viewer.ico include/xmesh.h
	@mkdir -p $(@D)
	$(WINDRES) -I$(<D) -DVERSION_TEXT=$(VERSION) -DVERSION_NUMBERS=$(subst .,$(comma),$(VERSION)) $< $@

$(VIEW_CORE): $(call objects,$(filter-out %/main.c $(VIEW_BACK_END),$(VIEW_SOURCES))) $(GUI_OBJECT)
	@rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/xmesh-view$(EXE): $(call objects,src/view/main.c $(VIEW_BACK_END)) $(VIEW_RESOURCES) \
                           $(VIEW_CORE) $(PRIVATE)
	$(LINK) $(IMGUI_LIBS) -lstdc++ $(VIEW_LIBS) $(LIBS)

.PHONY: without-viewer view-test
ifeq ($(VIEWER),yes)
  PROGRAMS += $(BUILD)/xmesh-view$(EXE)
  all test-programs: $(BUILD)/xmesh-view$(EXE)
else
  all: without-viewer
endif

without-viewer:
	@echo "Left out the viewer, which needs SDL2, OpenGL, fontconfig and Dear ImGui" \
	    "(on Debian: libsdl2-dev, libfontconfig-dev and libimgui-dev)."

# These tests run the viewer over a back end of their own, which is among the tests' helpers.
VIEW_TESTS := $(filter $(BUILD)/tests/view/%,$(TESTS))
$(VIEW_TESTS): $(VIEW_CORE) $(GUI_TEST_OBJECT)
$(VIEW_TESTS): TEST_LIBS += $(VIEW_CORE) $(TEST_HELPERS) $(PRIVATE) $(IMGUI_LIBS) -lstdc++

DISPLAY_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/display/*$(ONLY)*_test.c))
$(DISPLAY_TESTS): $(call objects,tests/display/display.c)
$(DISPLAY_TESTS): TEST_LIBS += $(PRIVATE)

view-test: $(PROGRAMS) windows $(DISPLAY_TESTS)
	@tests/display/run $(DISPLAY_TESTS)

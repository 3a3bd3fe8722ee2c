# make            the programs and the libraries, in build/
# make test       the tests; ONLY=obj runs those whose path holds that word
# make windows    the same programs for Windows, in build/windows/
# docs/development.md lists the other targets.

BUILD ?= build
PKG_CONFIG ?= pkg-config
OBJCOPY ?= objcopy
CFLAGS ?= -O2 -g
VERSION := $(shell sed -n 's/^.define XM_VERSION "\(.*\)"/\1/p' include/xmesh.h)
TARGET := $(shell $(CC) -dumpmachine)
WINDOWS := $(findstring mingw,$(TARGET))

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wpedantic -Wstrict-prototypes \
            -Wmissing-prototypes -Wvla
# Fused multiply-adds would make the bytes written depend on the processor.
LANGUAGE := -std=c11 -ffp-contract=off -fno-math-errno
DEFINES := -Iinclude -Isrc

ifdef WINDOWS
  EXE := .exe
  FOREIGN := %_posix.c %_posix_test.c %_sdl.c %_gl.c
  DEFINES += -D__USE_MINGW_ANSI_STDIO=1 -D_WIN32_WINNT=0x0601
  LIBS := -ljansson -lmeshoptimizer -lstdc++ -lz
  # MinGW's own isnan() and isfinite() set this off.
  WARNINGS += -Wno-float-conversion
  # The default model reaches data through shared stubs, which libxmesh.a cannot keep private.
  LANGUAGE += $(if $(findstring x86_64,$(TARGET)),-mcmodel=small)
else
  FOREIGN := %_win32.c %_win32_test.c %_d3d9.c
  DEFINES += -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64
  LIBS := -ljansson -lmeshoptimizer -lz -lm -pthread
  # The programs and both libraries share their objects.
  LANGUAGE += -fPIC -fno-semantic-interposition
endif

TIFF ?= $(shell $(PKG_CONFIG) --atleast-version=4.5 libtiff-4 && echo yes)
ifeq ($(TIFF),yes)
  TIFF_CFLAGS ?= $(shell $(PKG_CONFIG) --cflags libtiff-4)
  TIFF_LIBS ?= $(shell $(PKG_CONFIG) --libs libtiff-4)
  DEFINES += -DHAVE_TIFF $(patsubst -I%,-isystem %,$(TIFF_CFLAGS))
  LIBS := $(TIFF_LIBS) $(LIBS)
endif

WEBP ?= $(shell $(PKG_CONFIG) --exists libwebp && echo yes)
ifeq ($(WEBP),yes)
  DEFINES += -DHAVE_WEBP
  LIBS := -lwebp $(LIBS)
endif

sources = $(filter-out $(FOREIGN),$(sort $(wildcard $1)))
# $(call below,FOLDERS,PATTERN) gives the files of that pattern, at any depth.
below = $(foreach entry,$(wildcard $(addsuffix /*,$1)),$(call below,$(entry),$2) $(filter $2,$(entry)))
sources_below = $(call sources,$(call below,$1,%.c))
objects = $(patsubst %.c,$(BUILD)/objects/%.o,$1)
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^

LIBRARY_SOURCES := $(filter-out src/app/% src/cli/% src/view/%,$(call sources_below,src))
CLI_SOURCES := $(call sources_below,src/app src/cli)

# Everything with its private names showing, for our own programs and the tests.
PRIVATE := $(BUILD)/objects/private.a

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY: $(call objects,$(call below,tests,%_test.c %_fuzz.c))
PROGRAMS := $(BUILD)/xmesh$(EXE)
all: $(PROGRAMS)

$(BUILD)/objects/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(DEFINES) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(PRIVATE): $(call objects,$(LIBRARY_SOURCES) $(filter-out %/main.c,$(CLI_SOURCES)))
	@rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/xmesh$(EXE): $(call objects,src/cli/main.c) $(PRIVATE)
	$(LINK) $(LIBS)

clean:
	rm -rf $(BUILD)

include $(sort $(wildcard mk/*.mk))
-include $(call below,$(BUILD)/objects,%.d)

# make windows                   cross-builds the programs and the library into build/windows/
# make windows-test [ONLY=word]  runs the tests under Wine
# make windows-deps              builds their libraries once, into WINDOWS_DEPS
MINGW := x86_64-w64-mingw32
WINDOWS_DEPS ?= build/windows/deps
CROSS = BUILD=build/windows CC=$(MINGW)-gcc CXX=$(MINGW)-g++ \
        AR=$(MINGW)-ar NM=$(MINGW)-nm OBJCOPY=$(MINGW)-objcopy \
        CPPFLAGS='-isystem $(WINDOWS_DEPS)/include' LDFLAGS='-static -L$(WINDOWS_DEPS)/lib' \
        TIFF=yes TIFF_CFLAGS= TIFF_LIBS=-ltiff WEBP=yes

.PHONY: windows windows-test windows-test-programs windows-deps
windows: windows-deps
	$(MAKE) $(CROSS) all

windows-test-programs: windows-deps
	$(MAKE) $(CROSS) test-programs

windows-test: windows-test-programs
	scripts/with-wine $(MAKE) $(CROSS) test RUNNER=wine

windows-deps: $(WINDOWS_DEPS)/complete
$(WINDOWS_DEPS)/complete: scripts/windows-deps
	scripts/windows-deps $(@D)
	@touch $@

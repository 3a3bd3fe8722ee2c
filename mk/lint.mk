# FILES='a.c b.c' narrows both targets. Windows sources are linted against MinGW's headers.
FILES ?= $(shell find $(wildcard include src tests bench examples) -name '*.[ch]' -o -name '*.cpp' | sort)
FOR_WINDOWS := %_win32.c %_win32_test.c %_d3d9.c
TIDY_FLAGS = $(LANGUAGE) $(DEFINES) -Itests -DBUILD_FOLDER='"build"'
TIDY_WINDOWS := --target=x86_64-w64-mingw32 -D_WIN32_WINNT=0x0601 -isystem build/windows/deps/include

.PHONY: format lint lint-scripts lint-manuals
format:
	clang-format -i $(FILES)

lint: $(addprefix tidy/,$(filter %.c,$(FILES)))
	clang-format --dry-run --Werror $(FILES)

tidy/%:
	@clang-tidy --quiet $* -- $(if $(filter $(FOR_WINDOWS),$*),$(TIDY_WINDOWS) \
	    -std=c11 -Iinclude -Isrc -Itests -DBUILD_FOLDER='"build"',$(TIDY_FLAGS)) 2>/dev/null

lint-scripts:
	shellcheck --external-sources $(shell grep -rlE '^.!/(bin/|usr/bin/env )(ba)?sh' .ci bench scripts testdata tests) \
	    completions/xmesh.bash

# Two of mandoc's remarks depend on which manuals the machine has installed.
lint-manuals:
	! mandoc -T lint man/*.[13] 2>&1 | grep -v -e 'referenced manual not found' -e 'outdated mandoc.db'

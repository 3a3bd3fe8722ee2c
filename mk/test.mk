# Each NAME_test.c below tests/ is a cmocka program. The other C files beside them are shared helpers.
HAS_IMGUI ?= $(if $(WINDOWS),yes,$(shell $(PKG_CONFIG) --exists imgui && echo yes))
TEST_SOURCES := $(filter-out $(if $(HAS_IMGUI),,tests/view/%) \
                             tests/fuzz/% tests/conformance/% tests/slow/% tests/display/% \
                             tests/release/%,$(call sources_below,tests))
TESTS := $(patsubst %.c,$(BUILD)/%$(EXE),$(filter %_test.c,$(TEST_SOURCES)))
is_chosen = $(strip $(foreach word,$(or $(ONLY),tests),$(findstring $(word),$(1:$(BUILD)/%=%))))
CHOSEN_TESTS := $(foreach test,$(TESTS),$(if $(call is_chosen,$(test)),$(test)))
TEST_HELPERS := $(BUILD)/objects/test-helpers.a

# Our allocations pass through tests/support/allocation.c, which can make them fail.
TEST_LIBS := -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc -lcmocka

$(BUILD)/objects/tests/%.o: DEFINES += -Itests -DBUILD_FOLDER='"$(BUILD)"'

$(TEST_HELPERS): $(call objects,$(filter-out %_test.c,$(TEST_SOURCES)))
	@rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/tests/%$(EXE): $(BUILD)/objects/tests/%.o $(TEST_HELPERS) $(PRIVATE)
	@mkdir -p $(@D)
	$(LINK) $(TEST_HELPERS) $(TEST_LIBS) $(LIBS)

.PHONY: test test-programs sanitize thread-sanitize
test-programs: $(BUILD)/xmesh$(EXE) $(CHOSEN_TESTS)

test: test-programs
	@RUNNER='$(RUNNER)' scripts/run-tests $(CHOSEN_TESTS)

# Before clang 18, a sanitizer may crash at start-up where the kernel randomises addresses widely.
FIXED_ADDRESSES = $(shell setarch -R true 2>/dev/null && echo setarch -R)
SANITIZE := -O1 -gline-tables-only -fno-omit-frame-pointer -fno-sanitize-recover=all -Werror
SANITIZED_TEST = test CC=clang RUNNER='$(FIXED_ADDRESSES)'

sanitize:
	$(MAKE) $(SANITIZED_TEST) BUILD=build/sanitize CFLAGS='$(SANITIZE) -fsanitize=address,undefined'

# By default, the tests that use threads.
THREADED = $(basename $(shell grep -lE 'threads|parallel_|"-j|--jobs' $(filter %_test.c,$(TEST_SOURCES))))
thread-sanitize:
	$(MAKE) $(SANITIZED_TEST) BUILD=build/threads CFLAGS='$(SANITIZE) -fsanitize=thread' \
	    ONLY='$(or $(ONLY),$(THREADED))'

# make slow-test [ONLY=word]: the tests that take too long, or too much memory, for CI.
SLOW_TESTS := $(patsubst %.c,$(BUILD)/%$(EXE),$(call sources,tests/slow/*$(ONLY)*_test.c))

.PHONY: slow-test
slow-test: $(SLOW_TESTS)
	@scripts/run-tests $^

# make coverage [ONLY=word]   runs the tests, and prints the share of branches taken in each folder
# An assertion is a branch that no test can take, so they are left out.
COVERAGE := build/coverage

.PHONY: coverage
coverage:
	@mkdir -p $(COVERAGE) && find $(COVERAGE) -name '*.gcda' -delete
	$(MAKE) test CC=gcc BUILD=$(COVERAGE) CFLAGS='-O0 -DNDEBUG --coverage -fprofile-update=atomic'
	@scripts/coverage $(COVERAGE)

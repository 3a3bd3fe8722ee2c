# make fuzz-NAME [SECONDS=600] [SEEDS=folder]   runs tests/fuzz/NAME_fuzz.c, keeping its corpus
# make fuzz                                     runs every target briefly, the same way each time
# FUZZ_FLAGS goes to libFuzzer, and so does tests/fuzz/NAME.dict if there is one.
SECONDS := 60
FUZZ_NAMES := $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZ_HELPERS := $(filter-out %_fuzz.c,$(wildcard tests/fuzz/*.c))
FUZZ_BUILD = BUILD=build/fuzz CC=clang \
             CFLAGS='$(SANITIZE) -fsanitize=address,undefined,fuzzer-no-link'
FUZZ_RUN = $(FIXED_ADDRESSES) build/fuzz/$*_fuzz -timeout=25 -artifact_prefix=build/fuzz/$*- \
           $(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) -print_final_stats=1 $(FUZZ_FLAGS)

# $(call seed_corpus,FOLDER): libFuzzer adds to its first folder, so that one is a copy.
seed_corpus = mkdir -p $1 $(if $(wildcard tests/fuzz/seeds/$*),&& cp -R tests/fuzz/seeds/$*/. $1)

$(BUILD)/%_fuzz: $(call objects,tests/fuzz/%_fuzz.c $(FUZZ_HELPERS)) $(PRIVATE)
	$(LINK) -fsanitize=fuzzer $(LIBS)

.PHONY: fuzz fuzzers $(FUZZ_NAMES:%=fuzz-%) $(FUZZ_NAMES:%=brief-fuzz-%)
fuzzers:
	$(MAKE) $(FUZZ_BUILD) $(FUZZ_NAMES:%=build/fuzz/%_fuzz)

$(FUZZ_NAMES:%=fuzz-%): fuzz-%:
	$(MAKE) $(FUZZ_BUILD) build/fuzz/$*_fuzz
	@$(call seed_corpus,build/fuzz/corpus/$*)
	$(FUZZ_RUN) -max_total_time=$(SECONDS) build/fuzz/corpus/$* $(SEEDS)

fuzz: $(FUZZ_NAMES:%=brief-fuzz-%)

$(FUZZ_NAMES:%=brief-fuzz-%): brief-fuzz-%: fuzzers
	@rm -rf build/fuzz/brief/$* && $(call seed_corpus,build/fuzz/brief/$*)
	@$(FUZZ_RUN) -seed=1 -reload=0 -runs=10000 -max_total_time=10 build/fuzz/brief/$* \
	    >build/fuzz/$*.log 2>&1 || { tail -n 60 build/fuzz/$*.log; exit 1; }
	@sed -n 's/^Done /$*: /p' build/fuzz/$*.log

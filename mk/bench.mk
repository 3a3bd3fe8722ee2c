# make bench   times xmesh against its peers. Inputs are kept in build/bench/inputs.
#   ONLY='convert weld'  the sections to run; docs/development.md lists them
#   RUNS=5               how many times each command runs
#   SHRINK=10            divides the inputs' sides and counts, to try the benchmark itself
#   FAST_OBJ=path        a program that parses its argument with fast_obj; hmm is found on PATH
BENCH_GENERATORS := $(BUILD)/bench/make-inputs $(BUILD)/bench/make-fbx
$(BENCH_GENERATORS): $(BUILD)/bench/%: $(BUILD)/objects/bench/%.o
	@mkdir -p $(@D)
	$(LINK) -lz -lm
	@rm -rf $(@D)/inputs

.PHONY: bench
bench: $(BUILD)/xmesh $(BENCH_GENERATORS)
	@BUILD=$(BUILD) bench/run $(ONLY)

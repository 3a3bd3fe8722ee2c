# make bench   times xmesh against its peers. Inputs are kept in build/bench/inputs.
#   ONLY='convert weld'  of: convert shapes info batch weld terrain large-map scaling huge
#   RUNS=5               how many times each command runs
#   SHRINK=10            divides the inputs' sides and counts, to try the benchmark itself
#   FAST_OBJ=path        a program that parses its argument with fast_obj; hmm is found on PATH
$(BUILD)/bench/make-inputs: $(call objects,bench/make-inputs.c)
	@mkdir -p $(@D)
	$(LINK) -lz -lm
	@rm -rf $(@D)/inputs

.PHONY: bench
bench: $(BUILD)/xmesh $(BUILD)/bench/make-inputs
	@BUILD=$(BUILD) bench/run $(ONLY)

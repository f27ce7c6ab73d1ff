# The benchmarks, which docs/benchmarks.md describes. Part of the top GNUmakefile.

.PHONY: bench tune bench-peers bench-attention bench-sarracen bench-frames bench-python bench-builds \
    bench-emulator bench-sanitizer bench-search bench-tuning

compare_with_sarracen = $(with_package) $(PYTHON) bench/peers/pictures.py

bench: dc-bench $(if $(VARIANTS),,$(libfvr))
	@$(if $(VARIANTS),,if $(PYTHON) -c 'import sarracen' 2>/dev/null; then \
	    $(compare_with_sarracen); \
	    else echo "$(PYTHON) lacks sarracen, so the renderer was not raced against it."; fi)
tune: dc-tune
dc-bench: | $(call for_goals,tune,dc-tune)

compile_peer := $(NVCC) -O3 $(patsubst %,-arch=sm_%,$(lastword $(dc_archs))) $(NVCCFLAGS)
$(call stamp_command,compile_peer)
$(BUILD)/obj/%.o: %.cu $(BUILD)/obj/compile_peer.cmd | $(DC_HEADERS)
	$(call dc_say,nvcc,$<)mkdir -p $(@D) && \
	$(call dc_compile,$(compile_peer) $(DC_CFLAGS_FOR_NVCC)) && $(dc_keep)

programs += $(BUILD)/bin/duel
$(BUILD)/bin/duel: libraries := $(addprefix -L$(dc_cuda_root)/,lib64 lib) \
    -lcudart_static -lrt -lstdc++
$(call objects_of,bench/duel/*.c): compile += -iquote host/harness
$(BUILD)/bin/duel: $(call objects_of,bench/duel/*.c) $(BUILD)/obj/bench/peers/peers.o \
    $(filter $(addprefix $(dc_harness_work)/,cache.o clock.o %device.o %probes.o), \
        $(dc_harness_objects)) \
    $(call archives_of,reduce_reference qmatvec_reference gemm_reference reduce qmatvec gemm blend)

bench-peers: $(BUILD)/bin/duel
	@$< $(DUELS)

search_objects := $(filter $(addprefix $(dc_harness_work)/tuner/,search.o model.o space.o), \
    $(dc_harness_objects))
programs += $(BUILD)/bin/replay
$(BUILD)/bin/replay: $(call objects_of,bench/search/*.c) $(search_objects) $(call archives_of)
$(call objects_of,bench/search/*.c): compile += -iquote host/harness

bench-search: $(BUILD)/bin/replay
	@set -- $(call dc_quote,$(patsubst ~/%,$(HOME)/%,$(SPACES)))/*.csv; \
	[ -e "$$1" ] || set --; $< "$$@"

bench-tuning:
	@PYTHON=$(call dc_quote,$(PYTHON)) bash bench/tuning/race.sh $(BUILD)/tuning-race $(STEPS)

bench-python: $(BUILD)/lib/libaxpby.so $(BUILD)/ffi/libaxpby.so
	@$(with_package) $(PYTHON) bench/peers/calls.py $^

bench-attention: $(BUILD)/lib/libattention.so
	@$(with_package) $(PYTHON) bench/peers/attending.py $<

bench-sarracen: $(libfvr)
	@$(compare_with_sarracen)

bench-frames: $(BUILD)/bin/fvr
	@$(with_bytecode) $(PYTHON) bench/peers/frames.py $< $(OTHER:%=%/build/bin/fvr)

bench-builds:
	@bash bench/builds/race.sh $(CORES)

bench-emulator:
	@bash bench/emulator/race.sh $(OTHER)

bench-sanitizer:
	@bash bench/sanitizer/race.sh

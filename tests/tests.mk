# The tests, which docs/development.md describes. Part of the top GNUmakefile.
#
# Each suite is a program, $(BUILD)/bin/check-SUITE, made from tests/PART/SUITE.c. Make runs the
# suites as jobs of its own, and each waits only for what it is listed with below.

.PHONY: check check-quick check-python check-frameworks check-pictures check-wisdom fuzz

# Make starts the suites in this order, so the longest come first.
suites := formulas build install rebuild surroundings searching comparing spaces strategy \
    gemm attention tuning tracking asynchrony checking vacuous strides entries overlaps implicit \
    streaming gridded manifest batch compatibility wolfram fourier archs pitfalls driver hosted \
    choices pictures splats fvr framing wanted small_types snapshots csv builtins libdevice qmatvec operations \
    intervals reduce axpby kernels emulator primitives attributes launching language runtime loading surface architecture

# These cover the runtime and the harness, and need none of the renderer's families.
quick_suites := tuning checking compatibility hosted driver reduce axpby kernels emulator \
    attributes launching language runtime loading architecture

# A -j on the command line overrides this one.
ifeq ($(MAKELEVEL)$(if $(call for_goals,check check-quick,yes),,no),0)
MAKEFLAGS += -j$(shell nproc)
endif

suite_programs := $(suites:%=$(BUILD)/bin/check-%)
programs += $(suite_programs)
$(suite_programs): libraries = $(shell pkg-config --libs check) $(suite_libraries)
$(suite_programs): $(call objects_of,tests/support/runner.c tests/support/support.c)

## What each suite is linked with

# $(call link_suite,SUITE,FAMILIES,SOURCES,LIBRARIES)
link_suite = $(eval $(BUILD)/bin/check-$1: suite_libraries = $4) \
    $(eval $(BUILD)/bin/check-$1: $(call objects_of,tests/*/$1.c $3) $(call archives_of,$2))

$(foreach suite,build formulas install tuning checking rebuild batch manifest compatibility hosted \
    wolfram loading surface architecture surroundings archs pitfalls wanted small_types vacuous \
    searching comparing spaces gemm attention asynchrony strides entries overlaps, \
    $(call link_suite,$(suite)))

$(call link_suite,tracking,,tests/harness/programs.c)
$(call link_suite,strategy)
$(BUILD)/bin/check-strategy: $(search_objects)
$(call objects_of,tests/harness/strategy.c): compile += -iquote host/harness
$(call link_suite,runtime,apart blend scalar)
$(call link_suite,language,numbers staged)
$(call link_suite,launching,axpby blend huge idle reduce together)
$(call link_suite,driver,blend reduce staged together)

$(call link_suite,kernels,apart together)
$(call link_suite,emulator,adding meeting warps,tests/kernels/formats.c,-lmpfr)
$(call link_suite,primitives,boxes fragments multiplying signalling)
$(call link_suite,attributes,boxes teams)
$(call link_suite,choices,chains_reference chains choosing)
$(call link_suite,operations,generic,tests/kernels/applying.c)
$(call link_suite,intervals,generic,tests/kernels/applying.c,-lmpfr)
$(call link_suite,libdevice,library,tests/kernels/exact.c,-lmpfr)
$(call link_suite,builtins,calling moving,tests/kernels/meanings.c tests/kernels/formats.c,-lmpfr)
$(call objects_of,tests/kernels/builtins.c): compile += -Ikernels/include
$(call link_suite,axpby,axpby)
$(call link_suite,implicit,implicit_reference implicit,,-lpng)
$(call link_suite,qmatvec,qmatvec_reference qmatvec)
$(call link_suite,reduce,reduce_reference reduce)
$(call link_suite,fourier,fourier,kernels/fourier/reference.c)

$(call link_suite,csv,,host/fvr/readers/*.c,$$(hdf5_libraries))
$(call link_suite,fvr,,tests/fvr/rendering.c kernels/fourier/reference.c,-lpng $$(hdf5_libraries))
$(foreach suite,framing snapshots streaming, \
    $(call link_suite,$(suite),,tests/fvr/rendering.c,-lpng $$(hdf5_libraries)))
$(foreach suite,gridded pictures splats,$(call link_suite,$(suite),$(renderer_families), \
    host/fvr/library/*.c kernels/fourier/reference.c,$(fft_libraries)))

## What each suite runs or reads

# $(call suites_use,SUITES,PATHS-UNDER-BUILD)
suites_use = $(eval $(1:%=run-%): $(addprefix $(BUILD)/,$2))

$(call suites_use,csv fvr framing snapshots streaming surface build,bin/fvr)
$(call suites_use,streaming,$(if $(shell command -v $(MPICC)),bin/fvr-mpi))
$(call suites_use,strategy,bin/replay)
$(call suites_use,pictures,bin/picture)
$(call suites_use,choices,bin/nearest)
$(call suites_use,implicit,bin/surface)
$(call suites_use,build,bin/spectrum lib/libfourier.so)
$(call suites_use,loading,bin/call lib/libaxpby.so lib/libreduce.so)
$(call suites_use,compatibility,bin/call lib/libdiecast.so.1)
$(call suites_use,surface,lib/libfourier.so lib/libfvr.so.1 lib/libreduce.a lib/libchains.a)
$(call suites_use,python,lib/libfvr.so.1 lib/libfvr_readers.so)
run-architecture: $(filter $(dc_harness_work)/%,$(dc_harness_objects))

## Running

logs := $(BUILD)/tests

# Tests compile the same files many times over, so their cc goes through ccache where there is one.
# Their files are always new, which ccache must be told to accept; it still compares the contents.
# Idle OpenMP threads sleep rather than spin, since other suites want the cores.
ccache := $(shell command -v ccache)
wrappers := $(abspath $(logs))/wrappers
test_environment := PATH=$(call dc_quote,$(wrappers)):"$$PATH" OMP_WAIT_POLICY=passive \
    CCACHE_DIR=$(call dc_quote,$(abspath $(logs))/ccache) CCACHE_DEPEND=1 \
    CCACHE_SLOPPINESS=include_file_ctime,include_file_mtime
$(logs)/wrappers:
	@mkdir -p $@ $(if $(ccache),&& ln -sf $(ccache) $@/cc)

# These measure the free memory of the whole GPU, so on a machine that has one they run alone.
run_alone = $(if $(shell nvidia-smi -L 2>/dev/null),runtime python)

# $(call run_logged,SUITE,COMMAND). A suite that fails leaves a mark, and does not stop the others.
run_logged = @rm -f $(logs)/$1.failed && \
    { $(test_environment) flock -o $(if $(filter $1,$(run_alone)),-x,-s) $(logs) env $2 \
    >$(logs)/$1.log 2>&1 || touch $(logs)/$1.failed; } && sed 's/^/$1: /' $(logs)/$1.log

.PHONY: $(suites:%=run-%) run-python
$(suites:%=run-%): run-%: $(BUILD)/bin/check-% | $(logs)/wrappers
	$(call run_logged,$*,$<)

run-python: $(python_tools)/for-test | $(logs)/wrappers
	$(call run_logged,python,$(with_package) $(python_tools)/python -m pytest -q \
	    -p no:cacheprovider tests/bindings/python)

chosen_suites := $(or $(CHECKS),$(suites))
ifneq ($(call for_goals,check,$(filter-out $(suites),$(chosen_suites))),)
$(error there is no suite $(filter-out $(suites),$(chosen_suites)); \
    the suites are $(sort $(suites)))
endif

# Python's tests are the longest job of all, so they start first if they are wanted too.
check: $(call for_goals,check-python,run-python) $(chosen_suites:%=run-%)
	@sh tests/support/summarize.sh $(logs) $(chosen_suites)

check-quick: $(quick_suites:%=run-%)
	@sh tests/support/summarize.sh $(logs) $(quick_suites)

check-python: run-python
	@tail -n 1 $(logs)/python.log && test ! -e $(logs)/python.failed

# PyPI's PyTorch brings gigabytes of CUDA libraries, and conda-forge has one for the CPU alone.
frameworks := $(BUILD)/frameworks
$(frameworks)/ready: .ci/framework-requirements.txt
	$(call dc_say,pip,$<){ test -x $(frameworks)/bin/pip || $(if $(shell command -v micromamba), \
	    micromamba create -q -y -p $(call dc_quote,$(abspath $(frameworks))) -c conda-forge \
	    python=3.12 pip pytorch-cpu,$(PYTHON) -m venv $(frameworks)); } && \
	$(frameworks)/bin/pip install -q --disable-pip-version-check -r $< && touch $@

# Some tests are skipped without a package, so its absence must fail here.
check-frameworks: $(frameworks)/ready | $(logs)/wrappers
	$(frameworks)/bin/python -c 'import torch, tvm_ffi, jax_tvm_ffi'
	$(test_environment) $(with_package) $(frameworks)/bin/python -m pytest -q -p no:cacheprovider \
	    tests/bindings/frameworks $$(grep -lE 'torch|jax' tests/bindings/python/test_*.py)

# These need the package's optional extras.
check-pictures: $(python_tools)/for-picture $(libfvr) $(libfvr_readers) | $(logs)/wrappers
	$(test_environment) $(with_package) $(python_tools)/python -m pytest -q -p no:cacheprovider \
	    tests/bindings/pictures

# The shipped wisdom is for the H100, and some of its variants have code for no other GPU.
with_wisdom := $(basename $(notdir $(wildcard kernels/*/*.wisdom)))
check-wisdom:
	@$(MAKE) --no-print-directory -f m4/diecast.mk dc-check-wisdom \
	    NVCCFLAGS=$(call dc_quote,$(NVCCFLAGS)) BUILD=$(BUILD)/hopper BACKENDS=cuda ARCHS=90 \
	    DC_MANIFESTS='$(foreach family,$(with_wisdom),kernels/$(family)/$(family).m4)'

# Only the text reader is built again, with Clang's instrumentation.
FUZZ_SECONDS ?= 60
fuzz:
	mkdir -p $(BUILD)/fuzz && clang -g -O1 -D_DEFAULT_SOURCE -fsanitize=fuzzer,address,undefined \
	    -fno-sanitize-recover=all -Ihost/include -iquote host/runtime -o $(BUILD)/fuzz/text \
	    tests/fvr/fuzz/text.c host/runtime/core/error.c \
	    $(patsubst %,host/fvr/readers/%.c,text header labels cuts numerals rows) -lm
	cd $(BUILD)/fuzz && mkdir -p corpus && ./text -max_total_time=$(FUZZ_SECONDS) -max_len=600 \
	    -dict=$(call dc_quote,$(CURDIR)/tests/fvr/fuzz/text.dict) corpus

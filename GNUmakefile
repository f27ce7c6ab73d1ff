# Diecast's own goals. The families are built by m4/diecast.mk, as in any user's project. The
# renderer, the benchmarks, the tests and the linters each have a makefile fragment of their own.
#
#   all              the runtime, the renderer and its families (the default)
#   mpi              the renderer for mpirun, fvr-mpi
#   deps             install missing packages, then make the other goals
#   demo             render the built-in model with each built basis
#   examples         build the other families, and the programs of docs/examples
#   list, report     the selected variants; and what each uses of a GPU
#   wolfram          the families' LibraryLink wrappers and packages; needs DC_WOLFRAM_INCLUDE
#   check            run the tests; CHECKS=runtime runs one suite; THOROUGH=1 adds the slowest
#   check-quick      run the suites that suit an edit-and-test loop
#   check-python     run those of the Python package, and of the Wolfram Language's
#   check-frameworks run those of PyTorch, tvm-ffi, JAX, CMake, wheels and clangd
#   check-pictures   run those of figures, the viewer and binary snapshots
#   fuzz             run libFuzzer on fvr's text reader, for FUZZ_SECONDS; needs Clang
#   dc-check         check each built variant against its reference; SANITIZE=1 on the CPU
#   check-wisdom     fail if the shipped wisdom is stale; needs nvcc, but no GPU
#   bench, tune      time each built variant; and store the fastest as wisdom
#   bench-peers      race launches, reduce, qmatvec and gemm against peers; DUELS=gemm chooses
#   bench-attention  race attention against cuDNN and FlexAttention; PYTHON must have PyTorch
#   bench-sarracen   compare the renderer on the CPU with sarracen, which PYTHON must have
#   bench-frames     time the renderer's frames on a GPU; OTHER is a built checkout to compare
#   bench-python     compare a call from Python with CuPy and Numba, which PYTHON must have
#   bench-builds     compare build times with templates; CORES="2 16" sets the core counts
#   bench-emulator   time the emulator, with and without tracking; OTHER is a checkout to compare
#   bench-sanitizer  compare the bugs that dc-check and compute-sanitizer find
#   bench-search     replay the recorded tuning spaces in the folder SPACES through the search
#   bench-tuning     tune a large family, and race Kernel Tuner if PYTHON has it; STEPS chooses
#   install          the toolkit and the renderer, under DESTDIR and PREFIX
#   install-toolkit  the toolkit alone
#   dist             a tarball of the source
#   format, lint     apply clang-format and ruff; check with them, clang-tidy, shellcheck and mypy
#   clean

.PHONY: all deps examples wolfram list report install install-toolkit dist clean
all:

ifneq ($(filter deps,$(MAKECMDGOALS)),)

# Make remakes its includes, with m4, before any goal. So the other goals go to a second make.
later_goals := $(filter-out deps,$(MAKECMDGOALS))
parallel = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

deps:
	@CC='$(CC)' sh .ci/deps.sh $(filter mpi check check-python check-frameworks format lint, \
	    $(patsubst check-pictures,check-python,$(later_goals:check-quick=check)))
ifneq ($(later_goals),)
	@$(MAKE) --no-print-directory $(parallel) $(later_goals)
$(later_goals): deps
	@:
endif

else

# Unrolled kernels get line tables alone, since full debug information adds half to their compile
# time. The machine code is the same.
ifeq ($(origin CFLAGS),undefined)
CFLAGS := -g
DC_CPUFLAGS ?= -g1
endif
WARNINGS := -Wall -Wextra -Wpedantic $(if $(WERROR),-Werror)
override CFLAGS += $(WARNINGS)
override NVCCFLAGS += $(if $(WERROR),-Werror all-warnings)

## Families. Each goal lists only those that it needs, so that VARIANTS does not match the others.

for_goals = $(if $(filter $1,$(MAKECMDGOALS)),$2)
timing_goals := bench tune dc-bench dc-tune
harness_goals := $(timing_goals) dc-check %/dc-harness
test_goals := check check-quick $(addprefix %/check-,$(basename $(notdir $(wildcard tests/*/*.c))))

gridded_parts := survey spread weigh
renderer_families := fourier project taper gather apportion splat splat_large $(gridded_parts)
example_families := reduce qmatvec chains implicit axpby

DC_MANIFESTS := $(strip kernels/fourier/fourier.m4 \
    $(patsubst %,kernels/fvr/%.m4,$(filter-out fourier,$(renderer_families))) \
    $(call for_goals,$(harness_goals) lint, \
        bench/baseline/baseline.m4 bench/by_hand/by_hand.m4 host/fvr/gridded/gridded.m4) \
    $(call for_goals,$(harness_goals) $(test_goals) examples list report bench-peers %/duel lint \
        %/nearest %/surface wolfram bench-python $(addprefix %/lib,$(example_families:=.so)), \
        $(foreach family,$(example_families),kernels/$(family)/$(family).m4)) \
    $(call for_goals,$(harness_goals) examples list report bench-peers %/duel lint %/libgemm.so, \
        kernels/gemm/gemm.m4) \
    $(call for_goals,$(harness_goals) examples list report bench-attention lint %/libattention.so, \
        kernels/attention/attention.m4) \
    $(call for_goals,dc-check $(test_goals) bench-peers %/duel lint,docs/examples/blend/blend.m4) \
    $(call for_goals,$(test_goals) lint,$(sort $(wildcard tests/*/families/*.m4))) \
    $(call for_goals,lint,bench/builds/smooth.m4))
DC_PLAIN_GOALS := list dist format check-wisdom \
    bench-builds bench-emulator bench-sanitizer bench-tuning
ifneq ($(call for_goals,$(test_goals) lint,$(strip $(VARIANTS))),)
$(error check and lint choose their own variants; run them without VARIANTS)
endif

# The tests leave out most of qmatvec's counts of columns, unless THOROUGH=1 or another goal is made.
other_goals := $(filter-out $(test_goals) check-python,$(MAKECMDGOALS))
ifeq ($(call for_goals,$(test_goals),tests)$(other_goals)$(filter 1,$(THOROUGH)),tests)
override VARIANTS := qmatvec:any,qmatvec:columns1,qmatvec:columns2,qmatvec:columns7
endif

baselines := baseline,by_hand

# VARIANTS=sph should run sph, and not also the whole of every family that it does not mention.
# The baselines are still needed, and so are the families that gridded launches, if it is selected.
ifneq ($(call for_goals,$(harness_goals),$(filter-out -%,$(firstword $(VARIANTS)))),)
selected := $(shell MAKEFLAGS= $(MAKE) -s -f m4/diecast.mk dc-list DC_MANIFESTS='$(DC_MANIFESTS)' \
    VARIANTS='-all,$(subst ',,$(VARIANTS))' 2>/dev/null)
needed := $(call for_goals,bench dc-bench,$(baselines)), \
    $(if $(filter gridded:%,$(selected)),$(gridded_parts:=,))
override VARIANTS := -all,$(needed),$(VARIANTS)
endif

# These host functions call only cuBLAS, so their shared libraries need not wait for other families.
dc_launched.axpby :=
dc_launched.gemm :=
include m4/diecast.mk

ifeq ($(dc_has_nvcc)$(BACKENDS)$(MAKE_RESTARTS)$(if $(dc_builds),,idle),)
$(info No nvcc, so this build is for the CPU. For a GPU, $(dc_how_to_get_nvcc).)
endif

## Programs. A fragment adds each of its own to programs, with its objects and archives as
## prerequisites, and any system libraries in the target's variable libraries.

system_flags = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $1 2>/dev/null))
nvcc_path := $(shell command -v $(or $(lastword $(filter %nvcc,$(NVCC))),nvcc))
include_flags := -Ikernels/fourier -Ibench -Ihost/fvr/include \
    $(addprefix -iquote ,host host/runtime tests/support)
compile_flags := -std=c11 -D_DEFAULT_SOURCE -O2 -fPIC -fvisibility=hidden $(DC_OPENMP) \
    $(include_flags) $(call system_flags,hdf5) $(dc_sanitizer_flags) $(CPPFLAGS) $(CFLAGS) \
    -DTESTED_NVCC='"$(if $(dc_with_cuda),$(abspath $(nvcc_path)))"'
compile := $(CC) $(compile_flags)
link := $(CC) $(CFLAGS) $(LDFLAGS)

# $(call stamp_command,VARIABLE): keeps that command line in $(BUILD)/obj/VARIABLE.cmd.
stamp_command = $(eval $1_state = $$($1) $$(dc_cc_identity)) \
    $(eval $(call dc_stamp,$(BUILD)/obj/$1.cmd,$1_state))
$(call stamp_command,compile)
$(call stamp_command,link)

objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(sort $(wildcard $1)))
archives_of = $(patsubst %,$(BUILD)/lib/lib%.a,$1 diecast)

$(BUILD)/obj/%.o: %.c $(BUILD)/obj/compile.cmd | $(DC_HEADERS)
	$(call dc_say,cc,$<)mkdir -p $(@D) && $(call dc_compile,$(compile) $(DC_CFLAGS)) && $(dc_keep)
include $(wildcard $(addprefix $(BUILD)/obj/,*/*.d */*/*.d */*/*/*.d))

# Python's tools get an environment of their own. Nothing of the C toolkit needs it. Modules are
# compiled to bytecode when they are first imported, since most of those installed never are.
PYTHON ?= python3
python_tools := $(BUILD)/python/bin
with_bytecode := PYTHONPYCACHEPREFIX=$(call dc_quote,$(abspath $(BUILD))/python/bytecode)
with_package := $(with_bytecode) PYTHONPATH=$(call dc_quote,$(CURDIR)/host/bindings) \
    DIECAST_FVR=$(call dc_quote,$(abspath $(BUILD))/lib/libfvr.so.1)

# $(call pip_install,ENVIRONMENT): a recipe that installs the first prerequisite's packages there.
pip_install = $(call dc_say,pip,$<){ test -x $1/bin/pip || $(PYTHON) -m venv $1; } && \
    $1/bin/pip install -q --disable-pip-version-check --no-compile -r $< && touch $@
$(addprefix $(python_tools)/for-,test picture): $(python_tools)/for-%: .ci/%-requirements.txt
	$(call pip_install,$(BUILD)/python)
$(python_tools)/for-picture: | $(python_tools)/for-test

example_programs := $(addprefix $(BUILD)/bin/,spectrum nearest surface call picture)
programs := $(example_programs)
$(example_programs): $(BUILD)/bin/%: $(BUILD)/obj/docs/examples/%.o
$(BUILD)/bin/spectrum: $(call archives_of,fourier)
$(BUILD)/bin/nearest: $(call archives_of,chains)
$(BUILD)/bin/surface: $(call archives_of,implicit)
$(BUILD)/bin/surface: libraries := -lpng
$(BUILD)/bin/picture: $(BUILD)/lib/libfvr.so $(BUILD)/lib/libdiecast.so
$(BUILD)/bin/picture: libraries := -L$(BUILD)/lib -lfvr -ldiecast -Wl,-rpath,'$$ORIGIN/../lib'

# A copy of the tree may leave out the benchmarks, the tests and the linters.
include host/fvr/fvr.mk $(wildcard bench/bench.mk tests/tests.mk .ci/lint.mk)

$(programs): $(BUILD)/obj/link.cmd
	$(call dc_say,link,$@)mkdir -p $(@D) && \
	$(link) -o $(dc_temporary) $(filter %.o,$^) $(filter %.a,$^) $(libraries) $(dc_system_libs) && \
	$(dc_publish)

all: $(BUILD)/lib/libdiecast.so
examples: $(example_programs) $(foreach family,$(example_families) gemm attention, \
    $(addprefix $(BUILD)/lib/lib$(family),.a .so _reference.a))
wolfram: dc-wolfram
list: dc-list
report: dc-report

## Installing

# m4/toolkit.txt lists the folders that a build reads. An installation adds the shipped families and
# the manual.
toolkit := $(strip $(file <m4/toolkit.txt)) kernels docs README.md

# Families are built in their users' projects, so the toolkit is installed as source, in the layout
# that diecast.mk expects. Version 0.1.0 also installed a folder bench.
install-toolkit: $(BUILD)/lib/libdiecast.a $(BUILD)/lib/libdiecast.so
	@rm -rf $(foreach folder,$(toolkit) bench,$(call dc_installed,share/diecast/$(folder)))
	@for file in $$(find $(toolkit) -name build -prune -o -type f ! -name app -print); do \
	    install -D -m 644 $$file $(call dc_installed,share/diecast/)$$file || exit; done
	@$(dc_install_runtime)
	@{ printf '%s=%s\n' prefix $(call dc_quote,$(dc_prefix)) version $(dc_version) && \
	    cat host/diecast.pc.in; } | \
	    install -D -m 644 /dev/stdin $(call dc_installed,lib/pkgconfig/diecast.pc)
	@for file in DiecastConfig.cmake DiecastConfigVersion.cmake; do \
	    printf 'include("$${CMAKE_CURRENT_LIST_DIR}/../../../share/diecast/m4/cmake/%s")\n' $$file | \
	    install -D -m 644 /dev/stdin $(call dc_installed,lib/cmake/Diecast/)$$file || exit; done
	@printf 'Installed Diecast %s. If pkg-config does not find it, add %s to PKG_CONFIG_PATH.\n' \
	    $(dc_version) $(call dc_installed,lib/pkgconfig)

install: install-toolkit install-fvr

tarball := $(BUILD)/diecast-$(dc_version).tar.gz
dist: $(tarball)
$(tarball): dc_force
	$(call dc_say,tar,$@)mkdir -p $(BUILD) && tar -czf $(dc_temporary) --sort=name \
	    --owner=0 --group=0 --numeric-owner --exclude=build --exclude=app --exclude=__pycache__ \
	    --transform 's|^|diecast-$(dc_version)/|S' GNUmakefile README.md .ci .clang-format \
	    .clang-tidy .gitignore .ruff.toml bench docs host kernels m4 tests && $(dc_publish)

clean:
	rm -rf $(BUILD)

endif

# Diecast's own goals. The families are built by m4/diecast.mk, as in any user's project.
#
#   all              the runtime, the renderer and its families (the default)
#   mpi              the renderer for mpirun, fvr-mpi
#   deps             install missing packages, then make the other goals
#   demo             render the built-in model with each built basis
#   examples         build the other families, and the programs of docs/examples
#   list, report     the selected variants; and what each uses of a GPU
#   wolfram          the families' LibraryLink wrappers and packages; needs DC_WOLFRAM_INCLUDE
#   check            run the tests; CHECKS=runtime runs one suite
#   check-python     run those of the Python package, and of the Wolfram Language's
#   fuzz             run libFuzzer on fvr's text reader, for FUZZ_SECONDS; needs Clang
#   dc-check         check each built variant against its reference; SANITIZE=1 on the CPU
#   bench, tune      time each built variant; and store the fastest as wisdom
#   bench-peers      race launches, reduce and qmatvec against C++; DUELS=launch chooses
#   bench-sarracen   race the renderer on the CPU against sarracen, which PYTHON must have
#   bench-python     race a call from Python against CuPy and Numba, which PYTHON must have
#   bench-builds     race builds against templates; CORES="2 16" chooses on how many
#   install          the toolkit and the renderer, under DESTDIR and PREFIX
#   install-toolkit  the toolkit alone
#   dist             a tarball of the source
#   format, lint     apply clang-format and ruff; check with them, clang-tidy, shellcheck and mypy
#   clean

.PHONY: all mpi deps demo examples wolfram list report check check-python fuzz bench tune \
    bench-peers bench-sarracen bench-python bench-builds install install-toolkit dist format lint \
    clean
all:

ifneq ($(filter deps,$(MAKECMDGOALS)),)

# Make remakes its includes, with m4, before any goal. So the other goals go to a second make.
later_goals := $(filter-out deps,$(MAKECMDGOALS))
parallel = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

deps:
	@CC='$(CC)' sh .ci/deps.sh $(filter mpi check check-python format lint,$(later_goals))
ifneq ($(later_goals),)
	@$(MAKE) --no-print-directory $(parallel) $(later_goals)
$(later_goals): deps
	@:
endif

else

CFLAGS ?= -g
WARNINGS := -Wall -Wextra -Wpedantic $(if $(WERROR),-Werror)
override CFLAGS += $(WARNINGS)
override NVCCFLAGS += $(if $(WERROR),-Werror all-warnings)

# The other goals' families stay out of the way of VARIANTS unless they are needed.
for_goals = $(if $(filter $1,$(MAKECMDGOALS)),$2)
example_families := reduce qmatvec chains implicit axpby
example_programs = $(addprefix $(BUILD)/bin/,spectrum nearest surface call picture)
timing_goals := bench tune dc-bench dc-tune
harness_goals := $(timing_goals) dc-check %/dc-harness
gridded_parts := survey spread weigh
DC_MANIFESTS := kernels/fourier/fourier.m4 kernels/project/project.m4 kernels/taper/taper.m4 \
    $(gridded_parts:%=kernels/gridded/%.m4) \
    $(call for_goals,$(harness_goals) lint,\
        $(foreach family,baseline by_hand gridded,bench/$(family)/$(family).m4)) \
    $(call for_goals,$(harness_goals) examples list report check %/check bench-peers %/duel lint \
        %/nearest %/surface wolfram bench-python $(addprefix %/lib,$(example_families:=.so)), \
        $(foreach family,$(example_families),kernels/$(family)/$(family).m4)) \
    $(call for_goals,dc-check check %/check bench-peers %/duel lint,docs/examples/blend/blend.m4) \
    $(call for_goals,check %/check lint,$(sort $(wildcard tests/families/*.m4))) \
    $(call for_goals,lint,bench/builds/smooth.m4)
DC_MANIFESTS := $(strip $(DC_MANIFESTS))
DC_PLAIN_GOALS := list dist format bench-builds
ifneq ($(call for_goals,check %/check lint,$(strip $(VARIANTS))),)
$(error check and lint cover every variant; run them without VARIANTS)
endif

baselines := baseline,by_hand

# VARIANTS=sph should run sph, and not also the whole of every family that it does not speak of.
# If it selects any of gridded, though, that needs its parts.
ifneq ($(call for_goals,$(harness_goals),$(filter-out -%,$(firstword $(VARIANTS)))),)
selected := $(shell MAKEFLAGS= $(MAKE) -s -f m4/diecast.mk dc-list DC_MANIFESTS='$(DC_MANIFESTS)' \
    VARIANTS='-all,$(subst ',,$(VARIANTS))' 2>/dev/null)
needed := $(call for_goals,bench dc-bench,$(baselines)), \
    $(if $(filter gridded:%,$(selected)),$(gridded_parts:=,))
override VARIANTS := -all,$(needed),$(VARIANTS)
endif
include m4/diecast.mk

ifeq ($(dc_has_nvcc)$(BACKENDS)$(MAKE_RESTARTS)$(if $(dc_builds),,idle),)
$(info No nvcc, so this build is for the CPU. For a GPU, $(dc_how_to_get_nvcc).)
endif

## Programs

MPICC ?= mpicc
system_flags = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $1 2>/dev/null))
hdf5_libraries = $(shell pkg-config --libs hdf5 2>/dev/null || echo -lhdf5)
nvcc_path := $(shell command -v $(or $(lastword $(filter %nvcc,$(NVCC))),nvcc))
compile_flags := -std=c11 -D_DEFAULT_SOURCE -O2 -fPIC -fvisibility=hidden $(DC_OPENMP) \
    -Ikernels/fourier -Ibench -Ihost/fvr/include $(call system_flags,hdf5) $(dc_sanitizer_flags) \
    $(CPPFLAGS) $(CFLAGS) -DTESTED_NVCC='"$(if $(dc_with_cuda),$(abspath $(nvcc_path)))"'
compile := $(CC) $(compile_flags)
link := $(CC) $(CFLAGS) $(LDFLAGS)
compile_peer := $(NVCC) -O3 $(patsubst %,-arch=sm_%,$(lastword $(dc_archs))) $(NVCCFLAGS)
$(foreach command,compile link compile_peer, \
    $(eval $(command)_state = $$($(command)) $$(dc_cc_identity)) \
    $(eval $(call dc_stamp,$(BUILD)/obj/$(command).cmd,$(command)_state)))

objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(sort $(wildcard $1)))
archives_of = $(patsubst %,$(BUILD)/lib/lib%.a,$1 diecast)

$(BUILD)/obj/%.o: %.c $(BUILD)/obj/compile.cmd | $(DC_HEADERS)
	$(call dc_say,cc,$<)mkdir -p $(@D) && $(call dc_compile,$(compile) $(DC_CFLAGS)) && $(dc_keep)
$(BUILD)/obj/%.o: %.cu $(BUILD)/obj/compile_peer.cmd | $(DC_HEADERS)
	$(call dc_say,nvcc,$<)mkdir -p $(@D) && \
	$(call dc_compile,$(compile_peer) $(DC_CFLAGS_FOR_NVCC)) && $(dc_keep)
include $(wildcard $(addprefix $(BUILD)/obj/,*/*.d */*/*.d */*/*/*.d))

programs := $(addprefix $(BUILD)/bin/,fvr fvr-mpi duel check) $(example_programs)
$(programs): $(BUILD)/obj/link.cmd
	$(call dc_say,link,$@)mkdir -p $(@D) && \
	$(link) -o $@.tmp $(filter %.o,$^) $(filter %.a,$^) $(libraries) $(dc_system_libs) && \
	$(dc_publish)

fft_libraries := -lfftw3 -lfftw3f
renderer_objects := $(call objects_of,host/fvr/library/*.c)
renderer_archives := $(call archives_of,fourier project taper $(gridded_parts))
team_objects := $(call objects_of,host/fvr/command/alone.c host/fvr/command/mpi.c)
$(BUILD)/bin/fvr $(BUILD)/bin/fvr-mpi: libraries = $(fft_libraries) -lpng $(hdf5_libraries)
$(BUILD)/bin/fvr $(BUILD)/bin/fvr-mpi: $(renderer_objects) $(renderer_archives) \
    $(filter-out $(team_objects),$(call objects_of,host/fvr/command/*.c host/fvr/readers/*.c))
$(BUILD)/bin/fvr: $(filter %/alone.o,$(team_objects))
$(BUILD)/bin/fvr-mpi: $(filter %/mpi.o,$(team_objects))
$(BUILD)/bin/fvr-mpi: private link := $(MPICC) $(CFLAGS) $(LDFLAGS)
$(filter %/mpi.o,$(team_objects)): private compile := $(MPICC) $(compile_flags)

$(BUILD)/lib/libfvr.so.1: $(renderer_objects) $(filter-out %/libdiecast.a,$(renderer_archives)) \
    $(BUILD)/lib/libdiecast.so.1 $(dc_work)/link_shared.cmd
	$(call dc_link,$(filter %.a,$^) $(dc_self_contained) $(dc_runtime_beside) $(fft_libraries) \
	    $(dc_system_libs))
$(BUILD)/lib/libfvr.so: $(BUILD)/lib/libfvr.so.1
	@ln -sf $(<F) $@

# For the family gridded, whose launch is the renderer's pipeline.
$(BUILD)/bin/dc-harness: private override LDLIBS += $(fft_libraries)
$(BUILD)/bin/dc-harness: $(filter %/gridder.o %/cufft.o %/fftw.o,$(renderer_objects))

$(BUILD)/bin/check: libraries = $(shell pkg-config --libs check) -lpng -lmpfr $(fft_libraries) \
    $(hdf5_libraries)
$(BUILD)/bin/check: $(call objects_of,tests/*.c kernels/fourier/reference.c host/fvr/readers/*.c) \
    $(renderer_objects) $(DC_REFERENCE_ARCHIVES) $(DC_ARCHIVES)
$(BUILD)/bin/duel: libraries := $(addprefix -L$(dc_cuda_root)/,lib64 lib) \
    -lcudart_static -lrt -lstdc++
$(BUILD)/bin/duel: $(call objects_of,bench/duel/*.c) $(BUILD)/obj/bench/peers/peers.o \
    $(call archives_of,reduce_reference qmatvec_reference reduce qmatvec blend)
$(BUILD)/bin/spectrum: $(call objects_of,docs/examples/spectrum.c) $(call archives_of,fourier)
$(BUILD)/bin/nearest: $(call objects_of,docs/examples/nearest.c) $(call archives_of,chains)
$(BUILD)/bin/picture: libraries := -L$(BUILD)/lib -lfvr -ldiecast -Wl,-rpath,'$$ORIGIN/../lib'
$(BUILD)/bin/picture: $(call objects_of,docs/examples/picture.c) \
    $(BUILD)/lib/libfvr.so $(BUILD)/lib/libdiecast.so
$(BUILD)/bin/call: $(call objects_of,docs/examples/call.c)
$(BUILD)/bin/surface: libraries := -lpng
$(BUILD)/bin/surface: $(call objects_of,docs/examples/surface.c) $(call archives_of,implicit)

## Goals

all: $(BUILD)/bin/fvr $(addprefix $(BUILD)/lib/lib,fvr.so fourier.so diecast.so)
mpi: $(BUILD)/bin/fvr-mpi

# For each built basis, its first variant that can take the model's radii.
varied := $(foreach variant,$(dc_variants.fourier), \
    $(if $(findstring +varied+,$(variant)),$(variant)))
bases := $(sort $(foreach variant,$(varied),$(firstword $(subst +, ,$(variant)))))
demo: $(BUILD)/bin/fvr
	$(if $(bases),,$(error the model's radii vary, so VARIANTS must keep a "varied" variant))
	@$(foreach basis,$(bases),echo && $< --demo --rotate 20,0,45 --size 640x512 \
	    --view -12.5,12.5,-9.5,10.5 --kernel $(firstword $(filter $(basis)+%,$(varied))) \
	    -o $(BUILD)/demo_$(basis).png &&) :

check: $(BUILD)/bin/check $(example_programs) all $(if $(shell command -v $(MPICC)),mpi) \
    $(BUILD)/lib/libaxpby.so $(BUILD)/lib/libreduce.so
	@$< $(CHECKS)

# The reader alone is built again, with Clang's instrumentation.
FUZZ_SECONDS ?= 60
fuzz: $(DC_HEADERS)
	mkdir -p $(BUILD)/fuzz && clang -g -O1 -D_DEFAULT_SOURCE -fsanitize=fuzzer,address,undefined \
	    -fno-sanitize-recover=all $(DC_CFLAGS) -Ikernels/fourier -o $(BUILD)/fuzz/text \
	    tests/fuzz/text.c host/runtime/error.c \
	    $(patsubst %,host/fvr/readers/%.c,text header labels cuts numerals rows) -lm
	cd $(BUILD)/fuzz && mkdir -p corpus && ./text -max_total_time=$(FUZZ_SECONDS) -max_len=600 \
	    -dict=$(call dc_quote,$(CURDIR)/tests/fuzz/text.dict) corpus

# Python's tools get an environment of their own. Nothing of the C toolkit needs it.
PYTHON ?= python3
python_tools := $(BUILD)/python/bin
with_package := PYTHONPATH=$(call dc_quote,$(CURDIR)/host/bindings) PYTHONDONTWRITEBYTECODE=1 \
    DIECAST_FVR=$(call dc_quote,$(abspath $(BUILD))/lib/libfvr.so.1)
$(python_tools)/installed: .ci/requirements.txt
	$(call dc_say,pip,$<)$(PYTHON) -m venv $(BUILD)/python && \
	$(python_tools)/pip install -q --disable-pip-version-check -r $< && touch $@

# After check, even under -j, whose tests of tuning want the cores.
check-python: $(python_tools)/installed $(BUILD)/lib/libfvr.so | $(call for_goals,check,check)
	@$(with_package) $(python_tools)/python -m pytest -q -p no:cacheprovider tests/python

examples: $(example_programs) $(foreach family,$(example_families), \
    $(addprefix $(BUILD)/lib/lib$(family),.a .so _reference.a))

wolfram: dc-wolfram
list: dc-list
report: dc-report
bench: dc-bench $(if $(VARIANTS),,$(BUILD)/lib/libfvr.so)
	@$(if $(VARIANTS),,if $(PYTHON) -c 'import sarracen' 2>/dev/null; then $(race_sarracen); \
	    else echo "$(PYTHON) lacks sarracen, so the renderer was not raced against it."; fi)
tune: dc-tune
dc-bench: | $(call for_goals,tune,dc-tune)

# clang-tidy reads kernels through their units, where the axis macros are defined.
sources = $(shell find bench docs host kernels tests -name build -prune -o \
    \( -name '*.[ch]' -o -name '*.cu' -o -name '*.cpp' \) -print)
python_sources := bench/peers host/bindings/diecast tests/python
host_sources := $(wildcard bench/harness/*.c bench/duel/*.c docs/examples/*.c \
    host/*/*.c host/*/*/*.c tests/*.c tests/driver/*.c tests/fuzz/*.c tests/wolfram/*.c \
    kernels/fourier/reference.c)
tidy_flags := -std=c11 -D_DEFAULT_SOURCE -fopenmp $(WARNINGS) $(DC_CFLAGS) -Ikernels/include \
    -Ibench -Ihost/runtime -Itests/wolfram -Ihost/fvr/include \
    $(call for_goals,lint,$(call system_flags,hdf5 mpi-c)) \
    -DDC_WITH_CUDA=1 -DDC_WITH_CPU=1 -DDC_CUDA_ROOT='""' -DTESTED_NVCC='""'

# Each line is a file and its own flags.
tidy = printf '%s\n' $1 | xargs -P "$$(nproc)" -L 1 sh -c \
    'clang-tidy --quiet "$$0" -- "$$@" '$(call dc_quote,$(tidy_flags))
units_of = $(foreach family,$1, \
    '$(strip $(firstword $(dc_stems.$(family))).unit.c -iquote $(dc_folder.$(family)) $2)')

format: $(python_tools)/installed
	clang-format -i $(sources)
	$(python_tools)/ruff format -q $(python_sources)

lint: $(DC_HEADERS) $(python_tools)/installed
	$(python_tools)/ruff format --check $(python_sources)
	$(python_tools)/ruff check $(python_sources)
	$(python_tools)/mypy --strict --cache-dir $(BUILD)/mypy host/bindings/diecast bench/peers
	clang-format --dry-run --Werror $(sources)
	shellcheck .ci/run $(wildcard .ci/*.sh m4/*.sh bench/*/*.sh tests/*.sh)
	$(call tidy,$(patsubst %,'% -Ikernels/fourier',$(host_sources)) \
	    $(call units_of,$(filter-out gridded,$(dc_families))) \
	    $(call units_of,fourier baseline project spread,-DDC_ISA=portable) \
	    $(call units_of,fourier project taper $(gridded_parts) $(example_families), \
	        -DDC_AS_REFERENCE) \
	    $(call units_of,fourier qmatvec spread,-DDC_AS_HOOKS) \
	    '$(dc_work)/gridded/sph+f32+varied+digits5.unit.c -iquote bench/gridded -DDC_AS_HOST' \
	    '$(dc_work)/axpby/f32+cublas.unit.c -iquote kernels/axpby -DDC_AS_HOST')

bench-peers: $(BUILD)/bin/duel
	@$< $(DUELS)

bench-python: $(BUILD)/lib/libaxpby.so
	@$(with_package) $(PYTHON) bench/peers/calls.py $<

race_sarracen = $(with_package) $(PYTHON) bench/peers/pictures.py
bench-sarracen: $(BUILD)/lib/libfvr.so
	@$(race_sarracen)

bench-builds:
	@bash bench/builds/race.sh $(CORES)

## Installing

version := $(shell sed -n 's/^.define DC_VERSION "\(.*\)"/\1/p' host/include/diecast.h)
toolkit := m4 bench/harness host/bindings/wolfram host/include host/runtime kernels docs README.md

# Families are built in their users' projects, so the toolkit is installed as source, in the layout
# that diecast.mk expects.
install-toolkit: $(BUILD)/lib/libdiecast.a $(BUILD)/lib/libdiecast.so
	@rm -rf $(foreach folder,$(toolkit),$(call dc_installed,share/diecast/$(folder)))
	@for file in $$(find $(toolkit) -name build -prune -o -type f ! -name app -print); do \
	    install -D -m 644 $$file $(call dc_installed,share/diecast/)$$file || exit; done
	@$(dc_install_runtime)
	@{ printf '%s=%s\n' prefix $(call dc_quote,$(dc_prefix)) version $(version) && \
	    cat host/diecast.pc.in; } | \
	    install -D -m 644 /dev/stdin $(call dc_installed,lib/pkgconfig/diecast.pc)
	@printf 'Installed Diecast %s. If pkg-config does not find it, add %s to PKG_CONFIG_PATH.\n' \
	    $(version) $(call dc_installed,lib/pkgconfig)

install: install-toolkit $(BUILD)/bin/fvr $(BUILD)/lib/libfvr.so $(call for_goals,mpi,mpi)
	@install -D -t $(call dc_installed,bin) $(BUILD)/bin/fvr $(call for_goals,mpi,$(BUILD)/bin/fvr-mpi)
	@$(call dc_install,include,host/fvr/include/fvr.h)
	@$(call dc_install,lib,$(BUILD)/lib/libfvr.so.1)
	@ln -sf libfvr.so.1 $(call dc_installed,lib/libfvr.so)

tarball := $(BUILD)/diecast-$(version).tar.gz
dist:
	$(call dc_say,tar,$(tarball))mkdir -p $(BUILD) && tar -czf $(tarball).tmp --sort=name \
	    --owner=0 --group=0 --numeric-owner --exclude=build --exclude=app --exclude=__pycache__ \
	    --transform 's|^|diecast-$(version)/|S' GNUmakefile README.md .ci .clang-format .clang-tidy \
	    .gitignore .ruff.toml bench docs host kernels m4 tests && mv $(tarball).tmp $(tarball)

clean:
	rm -rf $(BUILD)

endif

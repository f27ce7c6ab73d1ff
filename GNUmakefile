# Diecast's own goals. The families are built by m4/diecast.mk, as in any user's project.
#
#   all        the runtime, the renderer and its family (the default)
#   deps       install missing packages, then make the other goals
#   demo       render the built-in model with each built basis
#   check      run the tests; CHECKS=runtime runs one suite
#   bench      race each built variant; WORKLOADS="cpu small" chooses what runs
#   examples   build docs/examples/spectrum.c
#   format     apply clang-format
#   lint       clang-format, clang-tidy and shellcheck
#   clean

.PHONY: all deps demo check bench examples format lint clean
all:

ifneq ($(filter deps,$(MAKECMDGOALS)),)

# Make remakes its includes, with m4, before any goal. So the other goals go to a second make.
later_goals := $(filter-out deps,$(MAKECMDGOALS))
parallel = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

deps:
	@CC='$(CC)' sh .ci/deps.sh $(filter lint,$(later_goals))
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
DC_MANIFESTS := kernels/fourier/fourier.m4
ifneq ($(filter bench lint %/race,$(MAKECMDGOALS)),)
DC_MANIFESTS += bench/baseline.m4
endif
ifneq ($(filter check lint %/check,$(MAKECMDGOALS)),)
DC_MANIFESTS += $(sort $(wildcard tests/families/*.m4)) docs/examples/blend/blend.m4
ifneq ($(strip $(VARIANTS)),)
$(error check and lint cover every variant; run them without VARIANTS)
endif
endif
include m4/diecast.mk

ifeq ($(dc_has_nvcc)$(BACKENDS)$(MAKE_RESTARTS)$(filter clean,$(MAKECMDGOALS)),)
$(info No nvcc, so this build is for the CPU. For a GPU, $(dc_how_to_get_nvcc).)
endif

## Programs

compile := $(CC) -std=c11 -D_DEFAULT_SOURCE -O2 $(DC_OPENMP) -Ikernels/fourier \
    $(CPPFLAGS) $(CFLAGS) -DCUDA_ROOT='"$(or $(dir $(dc_has_nvcc)),/usr/local/cuda/bin/).."'
link := $(CC) $(CFLAGS) $(LDFLAGS)
$(foreach command,compile link,$(eval $(call dc_stamp,$(BUILD)/obj/$(command).cmd,$(command))))

objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(sort $(wildcard $1)))
archives_of = $(patsubst %,$(BUILD)/lib/lib%.a,$1 diecast)

$(BUILD)/obj/%.o: %.c $(BUILD)/obj/compile.cmd | $(DC_HEADERS)
	$(call dc_say,cc,$<)mkdir -p $(@D) && $(compile) $(DC_CFLAGS) -MMD -MP -c -o $@ $<
include $(wildcard $(addprefix $(BUILD)/obj/,*/*.d */*/*.d */*/*/*.d))

programs := $(addprefix $(BUILD)/bin/,fvr race check spectrum)
$(programs): $(BUILD)/obj/link.cmd
	$(call dc_say,link,$@)mkdir -p $(@D) && \
	$(link) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(libraries) $(DC_SYSTEM_LIBS)

$(BUILD)/bin/fvr: libraries := -lfftw3 -lpng
$(BUILD)/bin/fvr: $(call objects_of,host/fvr/*.c) $(call archives_of,fourier)
$(BUILD)/bin/race: $(call objects_of,bench/race.c bench/workload.c kernels/fourier/reference.c) \
    $(call archives_of,fourier baseline)
$(BUILD)/bin/check: libraries = $(shell pkg-config --libs check) -lpng
$(BUILD)/bin/check: $(call objects_of,tests/*.c kernels/fourier/reference.c) $(DC_ARCHIVES)
$(BUILD)/bin/spectrum: $(call objects_of,docs/examples/spectrum.c) $(call archives_of,fourier)

## Goals

all: $(BUILD)/bin/fvr $(BUILD)/lib/libfourier.so $(BUILD)/lib/libdiecast.so

# For each built basis, its first variant that can take the model's radii.
varied := $(filter %+varied,$(dc_variants.fourier))
bases := $(sort $(foreach variant,$(varied),$(firstword $(subst +, ,$(variant)))))
demo: $(BUILD)/bin/fvr
	$(if $(bases),,$(error the model's radii vary, so VARIANTS must keep a "varied" variant))
	@$(foreach basis,$(bases),echo && $< --demo --rotate 20,0,45 --size 640x512 \
	    --view -12.5,12.5,-9.5,10.5 --kernel $(firstword $(filter $(basis)+%,$(varied))) \
	    -o $(BUILD)/demo_$(basis).png &&) :

check: $(BUILD)/bin/check $(BUILD)/bin/spectrum all
	@$< $(CHECKS)

examples: $(BUILD)/bin/spectrum

# clang-tidy reads kernels through their units, where the axis macros are defined.
sources = $(shell find bench docs host kernels tests -name build -prune -o \
    \( -name '*.[ch]' -o -name '*.cu' \) -print)
host_sources := $(wildcard bench/race.c bench/workload.c docs/examples/*.c host/*/*.c tests/*.c \
    kernels/fourier/reference.c)
units := $(foreach family,$(dc_families),$(firstword $(dc_stems.$(family))).unit.c)
tidy_flags := -std=c11 -D_DEFAULT_SOURCE -fopenmp $(WARNINGS) $(DC_CFLAGS) -Ikernels/include \
    $(foreach family,$(dc_families),-iquote $(dc_folder.$(family))) \
    -DDC_WITH_CUDA=1 -DDC_WITH_CPU=1 -DCUDA_ROOT='""'
tidy = printf '%s\n' $1 | xargs -P "$$(nproc)" -I {} clang-tidy --quiet {} -- $(tidy_flags) $2
format:
	clang-format -i $(sources)

lint: $(DC_HEADERS)
	clang-format --dry-run --Werror $(sources)
	shellcheck .ci/run $(wildcard .ci/*.sh m4/*.sh)
	$(call tidy,$(host_sources) $(units))
	$(call tidy,$(filter $(dc_work)/fourier/% $(dc_work)/baseline/%,$(units)),-DDC_ISA=portable)

bench: $(BUILD)/bin/race
	@$< $(WORKLOADS)

clean:
	rm -rf $(BUILD)

endif

# Diecast's own goals. The families are built by m4/diecast.mk, as in any user's project.
#
#   all        the runtime, the renderer and its family (the default)
#   deps       install missing packages, then make the other goals
#   demo       render the built-in model with each built basis
#   check      run the tests; CHECKS=runtime runs one suite
#   bench      race each built variant; WORKLOADS="cpu small" chooses what runs
#   examples   build docs/examples
#   lint       clang-format, clang-tidy and shellcheck
#   clean

.PHONY: all deps demo check bench examples lint clean
all:

ifneq ($(filter deps,$(MAKECMDGOALS)),)

# Make remakes its includes, with m4, before any goal. So the other goals go to a second make.
later_goals := $(filter-out deps,$(MAKECMDGOALS))
parallel = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

deps:
	@CC='$(CC)' sh m4/deps.sh $(filter lint,$(later_goals))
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

compile := $(CC) -std=c11 -D_DEFAULT_SOURCE -O2 $(DC_OPENMP) $(CPPFLAGS) $(CFLAGS)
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
$(BUILD)/bin/spectrum: $(call objects_of,docs/examples/spectrum.c) $(call archives_of,fourier)

## Goals

all: $(BUILD)/bin/fvr $(BUILD)/lib/libfourier.so $(BUILD)/lib/libdiecast.so

bench: $(BUILD)/bin/race
	@$< $(WORKLOADS)

clean:
	rm -rf $(BUILD)

endif

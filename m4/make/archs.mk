# ARCHS: which GPU architectures each image is compiled for. Part of diecast.mk.

dc_digits := 0 1 2 3 4 5 6 7 8 9
dc_numbers := $(foreach dc_tens,$(dc_digits),$(addprefix $(dc_tens),$(dc_digits)))
dc_spell_archs = $(sort $(patsubst sm_%,%,$(subst .,,$1)))

# $(call dc_valid_archs,ARCHS): those that are architectures, from the oldest up.
dc_valid_archs = $(strip $(filter $(dc_numbers) 90a,$1) \
    $(filter $(addprefix 1,$(dc_numbers) $(dc_numbers:=a) $(dc_numbers:=f)),$1))

# dc-check uses these even if nothing is compiled for a GPU.
dc_chosen_archs := $(strip $(subst $(dc_comma), ,$(ARCHS)))
dc_named_archs := $(call dc_valid_archs,$(call dc_spell_archs,$(dc_chosen_archs)))

ifneq ($(dc_with_cuda),)
dc_nvcc_version := $(shell $(NVCC) --version)

# Without a GPU to ask, the oldest architecture of CUDA 13: its PTX serves every later one.
dc_archs := $(or $(dc_chosen_archs), \
    $(shell nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | \
        sed -n 's/^\([0-9]*\)\.\([0-9]\)$$/\1\2/p'),75)
dc_archs := $(call dc_spell_archs,$(dc_archs))
ifneq ($(filter-out $(call dc_valid_archs,$(dc_archs)),$(dc_archs)),)
$(error ARCHS=$(ARCHS) is not a list of GPU architectures; write one such as 80,90)
endif
dc_archs := $(call dc_valid_archs,$(dc_archs))
endif

dc_with_commas = $(subst $(dc_space),$(dc_comma),$(strip $1))

# $(call dc_archs_from,NUMBER,LIST): those of LIST that MIN_ARCH(NUMBER) allows.
dc_archs_from = $(filter-out $(foreach dc_arch, \
    $(wordlist 1,$(or $1,0),$(dc_numbers) $(addprefix 1,$(dc_numbers))), \
    $(dc_arch) $(dc_arch)a $(dc_arch)f),$2)

dc_without_suffix = $(patsubst %a,%,$(patsubst %f,%,$1))

# A need is the number in a MIN_ARCH, or only-ARCH for an ONLY_ARCH, or nothing.
dc_only_arch = $(patsubst only-%,%,$(filter only-%,$1))

# $(call dc_archs_for,NEED): what a variant with that need is compiled for.
dc_archs_for = $(strip $(if $(dc_only_arch),$(if $(filter $(call dc_without_suffix,$(dc_only_arch)), \
    $(call dc_without_suffix,$(dc_archs))),$(dc_only_arch)),$(call dc_archs_from,$1,$(dc_archs))))

## In a recipe, where $1 is the family and $* the image

dc_image_archs = $(call dc_archs_for,$(dc_need.$1.$*))

# Machine code for 100f runs wherever that for 100 does, and nvcc refuses to make both.
dc_machine_archs = $(filter-out $(patsubst %f,%,$(filter %f,$(dc_image_archs))),$(dc_image_archs))

# Later GPUs cannot load the PTX of an architecture with a suffix.
dc_ptx_arch = $(lastword $(or $(filter-out %a %f,$(dc_image_archs)),$(dc_image_archs)))

dc_gencode = $(call dc_check_archs,$(dc_image_archs)) \
    $(foreach dc_arch,$(dc_machine_archs),-gencode arch=compute_$(dc_arch),code=sm_$(dc_arch)) \
    $(if $(call dc_only_arch,$(dc_need.$1.$*)),, \
        -gencode arch=compute_$(dc_ptx_arch)$(dc_comma)code=compute_$(dc_ptx_arch))

## Messages

# nvcc is asked once, when it is first needed. A wrapper that gives no list is not second-guessed.
dc_known_archs = $(eval dc_known_archs := $(patsubst sm_%,%,$(filter sm_%, \
    $(shell $(NVCC) --list-gpu-code 2>/dev/null | sort -V))))$(dc_known_archs)

# $(call dc_check_archs,ARCHS) stops the build if nvcc does not know one of them.
dc_check_archs = $(if $(dc_known_archs),$(foreach dc_arch, \
    $(filter-out $(dc_known_archs),$(dc_without_suffix)), \
    $(error $(if $(dc_chosen_archs),ARCHS has,the GPU of this machine is) sm_$(dc_arch), and this \
        nvcc knows only $(call dc_with_commas,$(dc_known_archs)); install an nvcc that knows it, \
        or set ARCHS to an older one of these, or set BACKENDS=cpu)))

dc_arch_for_need = $(or $(call dc_without_suffix,$(call dc_only_arch,$(dc_need))), \
    $(firstword $(call dc_archs_from,$(dc_need),$(dc_known_archs)) $(dc_need)))
dc_statement_of_need = $(if $(call dc_only_arch,$(dc_need)),ONLY,MIN)_ARCH($(dc_need:only-%=%))

# $(call dc_warn_of_missing_code,FAMILY), in a recipe.
dc_warn_of_missing_code = $(if $(dc_with_cuda),$(foreach dc_need,$(dc_needs.$1), \
    $(if $(call dc_archs_for,$(dc_need)),,echo '$1: warning: the variants with \
    $(dc_statement_of_need), such as $(dc_first_needing.$1.$(dc_need)), get no GPU code from \
    ARCHS=$(call dc_with_commas,$(dc_archs)); build with \
    ARCHS=$(call dc_with_commas,$(dc_archs) $(dc_arch_for_need))' >&2;)))

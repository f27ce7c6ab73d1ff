# The variables that users set, with their defaults and checks. Part of diecast.mk.

# conda exports BUILD, so the environment has no say in it.
ifneq ($(filter undefined environment,$(origin BUILD)),)
override BUILD := build
endif
ifneq ($(words $(BUILD)),1)
$(error BUILD must be one path without blanks, not "$(BUILD)")
endif
# Make drops a leading ./ from the name of a target.
ifneq ($(filter -% ~% @%,$(firstword $(filter-out .,$(subst /, ,$(filter-out /%,$(BUILD)))))),)
$(error BUILD is "$(BUILD)", and a path cannot start with that character; write the full path)
endif
$(call dc_check_path,BUILD,$(BUILD),$(dc_hash) $(dc_comma) =)

ifeq ($(origin VARIANT)$(VARIANTS),command line)
$(warning VARIANT does not select variants; write VARIANTS=$(VARIANT))
endif

M4 ?= m4
OBJCOPY ?= objcopy
READELF ?= readelf
DC_OPENMP ?= -fopenmp
DC_MAX_VARIANTS ?= 100000

ifeq ($(origin NVCC),undefined)
NVCC := $(firstword $(shell command -v nvcc) \
    $(wildcard $(CUDA_HOME:%=%/bin/nvcc) /usr/local/cuda/bin/nvcc))
endif

dc_has_nvcc := $(if $(NVCC),$(shell command -v $(firstword $(NVCC))))
dc_cuda_root := $(abspath $(or $(dir $(realpath \
    $(shell command -v $(or $(lastword $(filter %nvcc,$(NVCC))),nvcc)))),/usr/local/cuda/bin/)..)
dc_how_to_get_nvcc := install the CUDA Toolkit from NVIDIA or the conda package cuda-nvcc, and \
    put nvcc on PATH or set NVCC

dc_backends := $(or $(strip $(subst $(dc_comma), ,$(BACKENDS))),cpu $(if $(dc_has_nvcc),cuda))
dc_with_cuda := $(filter cuda,$(dc_backends))
dc_with_cpu := $(filter cpu,$(dc_backends))

# The sanitizers see the CPU alone, and CUDA does not start under them.
ifeq ($(strip $(SANITIZE)),1)
ifeq ($(dc_with_cpu),)
$(error SANITIZE=1 checks the CPU back end, and BACKENDS has no cpu; add it)
endif
dc_with_cuda :=
dc_sanitizers := -fsanitize=address,undefined
dc_sanitizer_flags := $(dc_sanitizers) -fno-sanitize-recover=all -g -fno-omit-frame-pointer \
    -DDC_SANITIZED=1
endif

ifneq ($(filter-out cuda cpu,$(dc_backends)),)
$(error BACKENDS=$(BACKENDS) is not known; write cuda, cpu or cuda,cpu)
endif

ifneq ($(and $(dc_with_cuda),$(dc_builds)),)
ifeq ($(dc_has_nvcc),)
$(error BACKENDS has cuda, but there is no nvcc; $(dc_how_to_get_nvcc))
endif
endif

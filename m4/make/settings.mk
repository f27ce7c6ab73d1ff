# The variables that users set, with their defaults and checks. Part of diecast.mk.

# conda exports BUILD, so the environment has no say in it.
ifneq ($(filter undefined environment,$(origin BUILD)),)
override BUILD := build
endif
ifneq ($(words $(BUILD)),1)
$(error BUILD must be one path without blanks, not "$(BUILD)")
endif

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

dc_comma := ,
dc_empty :=
dc_space := $(dc_empty) $(dc_empty)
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

# Without a GPU to ask, the oldest architecture of CUDA 13: its PTX serves every later one.
dc_archs := $(or $(strip $(subst $(dc_comma), ,$(ARCHS))), \
    $(shell nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null | \
        sed -n 's/^\([0-9]*\)\.\([0-9]\)$$/\1\2/p'),75)
dc_archs := $(sort $(patsubst sm_%,%,$(subst .,,$(dc_archs))))

dc_digits := 0 1 2 3 4 5 6 7 8 9
dc_numbers := $(foreach dc_tens,$(dc_digits),$(addprefix $(dc_tens),$(dc_digits)))
dc_two_digit_archs := $(filter $(dc_numbers) $(dc_numbers:=a),$(dc_archs))
dc_three_digit_archs := $(filter $(addprefix 1,$(dc_numbers) $(dc_numbers:=a) $(dc_numbers:=f)), \
    $(dc_archs))
ifneq ($(filter-out $(dc_two_digit_archs) $(dc_three_digit_archs),$(dc_archs)),)
$(error ARCHS=$(ARCHS) is not a list of GPU architectures; write one such as 80,90)
endif
dc_archs := $(strip $(dc_two_digit_archs) $(dc_three_digit_archs))
endif

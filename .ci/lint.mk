# The goals format and lint. Part of the top GNUmakefile.

.PHONY: format lint

sources = $(shell find bench docs host kernels tests -name build -prune -o \
    \( -name '*.[ch]' -o -name '*.cu' -o -name '*.cpp' \) -print)
scripts = .ci/run $(shell find .ci bench host m4 tests -name build -prune -o -name '*.sh' -print)
typed_python := bench/peers docs/examples/attention.py docs/examples/wheel/my_kernels host/bindings/diecast host/bindings/setup.py
python_sources := $(typed_python) docs/examples/wheel/setup.py tests/bindings

# mypy's result depends on the packages that it finds, so no test shares this environment.
linters := $(BUILD)/linters
$(linters)/ready: .ci/lint-requirements.txt
	$(call pip_install,$(linters))
	@cd $(linters) && ln -sfn lib/*/site-packages/tvm_ffi/include tvm_ffi

# clang-tidy reads these files as they are. It reads kernels and host functions through their
# generated translation units, which define the axis macros.
host_sources := $(filter-out host/fvr/gridded/%,$(wildcard bench/duel/*.c bench/search/*.c \
    docs/examples/*.c \
    host/*/*.c host/*/*/*.c tests/*/*.c tests/fvr/fuzz/*.c tests/bindings/wolfram/*.c \
    kernels/fourier/reference.c))
tidy_flags := -std=c11 -D_DEFAULT_SOURCE -fopenmp $(WARNINGS) $(DC_CFLAGS) -Ikernels/include \
    -Itests/bindings/wolfram -DDC_ENTRY_POINT=dc_entry_point \
    -isystem $(linters)/tvm_ffi \
    $(call for_goals,lint,$(call system_flags,hdf5 mpi-c)) \
    -DDC_WITH_CUDA=1 -DDC_WITH_CPU=1 -DDC_CUDA_ROOT='""' -DTESTED_NVCC='""'

# Each line is a file and its own flags.
tidy = printf '%s\n' $1 | xargs -P "$$(nproc)" -L 1 sh -c \
    'clang-tidy --quiet "$$0" -- "$$@" '$(call dc_quote,$(tidy_flags))
with_includes = $1 $(if $(filter host/harness/% bench/search/% bench/duel/% %/strategy.c,$1), \
    -iquote host/harness) $(include_flags)
units_of = $(foreach family,$1, \
    '$(strip $(firstword $(dc_stems.$(family))).unit.c -iquote $(dc_folder.$(family)) $2 \
        $(filter -DDC_WANTS_%,$(call dc_operations_flag,$(family))))')
gemm_unit = '$(dc_work)/gemm/bf16+bias+gelu+$1+tile_m128+tile_n256+stages4+single+split1+band8.unit.c \
    -iquote kernels/gemm $2'

format: $(linters)/ready
	clang-format -i $(sources)
	$(linters)/bin/ruff format -q $(python_sources)

lint: $(DC_HEADERS) $(linters)/ready
	$(linters)/bin/ruff format --check $(python_sources)
	$(linters)/bin/ruff check $(python_sources)
	$(linters)/bin/mypy --strict --cache-dir $(BUILD)/mypy $(typed_python)
	MYPYPATH=host/bindings $(linters)/bin/mypy --strict --cache-dir $(BUILD)/mypy docs/examples/wheel/setup.py
	clang-format --dry-run --Werror $(sources)
	shellcheck $(scripts)
	$(call tidy,$(foreach source,$(host_sources),'$(call with_includes,$(source))') \
	    $(call units_of,$(filter-out gridded,$(dc_families))) \
	    $(call units_of,fourier baseline project spread weigh splat splat_large,-DDC_ISA=portable) \
	    $(call units_of,$(renderer_families) $(example_families) gemm attention,-DDC_AS_REFERENCE) \
	    $(call gemm_unit,mma,$(filter -DDC_WANTS_%,$(call dc_operations_flag,gemm))) \
	    $(call gemm_unit,cublas,-DDC_AS_HOST) \
	    $(call units_of,fourier qmatvec spread splat attention,-DDC_AS_HOOKS) \
	    '$(dc_work)/gridded/sph+f32+varied+digits5.unit.c -iquote host/fvr/gridded -DDC_AS_HOST' \
	    '$(dc_work)/axpby/f32+cublas.unit.c -iquote kernels/axpby -DDC_AS_HOST')

# The goal dc-ffi: for each family, a library in apache-tvm-ffi's C convention. Part of diecast.mk.

dc_ffi_source := $(dc_root)host/bindings/ffi
dc_ffi_include = $(patsubst ~/%,$(HOME)/%,$(strip $(DC_FFI_INCLUDE)))
dc_state.ffi = $(dc_compile_runtime) $(dc_cc_identity) $(dc_ffi_include)
$(eval $(call dc_stamp,$(dc_work)/ffi.cmd,dc_state.ffi))

# This file has the folder of the headers. tvm-ffi-config takes seconds, so it is asked again only if
# that folder has gone.
dc_ffi_folder := $(dc_work)/ffi.folder
$(dc_ffi_folder): $(dc_work)/ffi.cmd $(if $(wildcard $(subst $(dc_space),\ ,$(file <$(dc_ffi_folder)))/tvm),,dc_force)
	@folder=$(if $(dc_ffi_include),$(call dc_quote,$(dc_ffi_include)),$$(tvm-ffi-config --includedir 2>/dev/null)); \
	[ -f "$$folder/tvm/ffi/c_api.h" ] || { printf '%s %s\n' \
	    'dc-ffi needs the headers of apache-tvm-ffi; run pip install apache-tvm-ffi, and have its' \
	    'tvm-ffi-config on PATH, or set DC_FFI_INCLUDE to the folder with tvm/ffi/c_api.h' >&2; \
	    exit 1; }; printf '%s\n' "$$folder" >$(dc_temporary) && $(dc_publish)

dc_compile_ffi = $(call dc_compile,$(dc_compile_runtime) $1 -isystem "$$(cat $(dc_ffi_folder))") && \
    $(dc_keep)

dc_dependents += $(dc_work)/dc_tensors.o
$(dc_work)/dc_tensors.o: $(dc_ffi_source)/tensors.c $(dc_ffi_folder)
	$(call dc_say,cc,ffi:tensors)$(call dc_compile_ffi)

# The program that loads the library has tvm-ffi's functions already, so they are left undefined.
dc_link_ffi = $(call dc_link_parts,-Xlinker -z -Xlinker undefs)

# $1 is the family and $2 its folder under BUILD.
define dc_ffi_rules
dc_dependents += $2/dc_ffi.o
dc-ffi: $(BUILD)/ffi/lib$1.so

$2/dc_ffi.o: $(dc_ffi_source)/call.c $(dc_ffi_folder)
	$$(call dc_say,cc,$1:ffi)$$(call dc_compile_ffi,-DDC_ENTRY_POINT=__tvm_ffi_$1)

$(BUILD)/ffi/lib$1.so: $2/dc_ffi.o $(dc_work)/dc_tensors.o $(call dc_parts_of,$1)
	$$(dc_link_ffi)
endef

$(foreach dc_family,$(dc_families), \
    $(eval $(call dc_ffi_rules,$(dc_family),$(dc_work)/$(dc_family))))

# The rules that turn each family of the plan into libraries. Part of diecast.mk.
# In each template, $1 is the family and $2 is its folder under BUILD.

# $3 is the entry, and $4 its flags.
define dc_cpu_rules
dc_objects.$1 += $$(dc_stems.$1:=.$3.o)
$$(dc_stems.$1:=.$3.o): $2/%.$3.o: $2/%.unit.c $(dc_work)/compile_cpu.cmd
	$$(call dc_compile_for_cpu,$1,$3,$4)

endef

define dc_host_rules
dc_host_objects.$1 := $(foreach dc_backend,$(dc_with_cuda) $(dc_with_cpu) any, \
    $(dc_hosted.$(dc_backend).$1:%=$2/%.host.o))
dc_objects.$1 += $$(dc_host_objects.$1)
$$(dc_host_objects.$1): $2/%.host.o: $2/%.unit.c $(dc_work)/compile_host.cmd
	$$(call dc_say,host,$$(call dc_progress,$1) $1:$$*) \
	$$(call dc_compile_code,$1,host,$$(dc_compile_host) $$(dc_cpu_flags.$1.$$*))

endef

define dc_cuda_rules
dc_image_stems.$1 := $$(addprefix $2/,$$(dc_images.$1))
dc_objects.$1 += $$(dc_image_stems.$1:=.cuda.o)
$$(dc_image_stems.$1:=.cuda.o): $2/%.cuda.o: $2/%.$(dc_image_source.$1) \
    $(dc_root)m4/make/image.S $(dc_work)/compile_cuda.cmd
	$$(call dc_compile_image,$1)

dc-report: $$(dc_image_stems.$1:=.resources)
$$(dc_image_stems.$1:=.resources): $2/%.resources: $2/%.$(dc_image_source.$1) $2/%.cuda.o
	$$(call dc_measure_image,$1)

endef

# The check has the options of the first image. It waits for that image and for the host's code, which
# give better messages about a header that does not compile.
define dc_layout_rules
dc_layout.$1 := $2/$(firstword $(dc_images.$1)).layout
dc_dependents += $$(dc_layout.$1)
$$(dc_layout.$1): $2/%.layout: $(addprefix $2/,$(dc_layout_files.$1)) \
    $(dc_work)/compile_family.cmd $(dc_work)/compile_cuda.cmd | $2/dc_family.o $2/%.cuda.o
	$$(call dc_say,layout,$1)$$(call dc_compare_layouts,$1)

endef

define dc_reference_rules
dc_reference_objects.$1 := $$(dc_answers.$1:%=$2/%.reference.o)
dc_generated += $2/dc_references.c
dc_dependents += $2/dc_references.o $$(dc_reference_objects.$1)

$2/dc_references.o: $2/dc_references.c $(dc_work)/compile_reference.cmd
	$$(call dc_say,cc,$1:references)$$(call dc_compile,$$(dc_cc) -iquote .) && $$(dc_keep)

$$(dc_reference_objects.$1): $2/%.reference.o: $2/%.unit.c $(dc_work)/compile_reference.cmd
	$$(call dc_say,reference,$1:$$*) \
	$$(call dc_compile_entry,$1,reference,$$(dc_compile_reference) -DDC_AS_REFERENCE)

$(BUILD)/lib/lib$1_reference.a: $2/dc_references.o $$(dc_reference_objects.$1)
	$$(dc_archive)

endef

define dc_wisdom_rules
dc_objects.$1 += $2/dc_wisdom.o
$(dc_work)/plan.mk: $(call dc_plan_inputs,$(dc_wisdom.$1))
$(call dc_stamp,$2/wisdom.cmd,dc_wisdom.$1)
$(dc_wisdom.$1):
$2/dc_wisdom.o: $(dc_wisdom.$1) $2/wisdom.cmd $(dc_root)m4/make/text.S
	$$(call dc_say,embed,$$(call dc_progress,$1) $$<) \
	$$(call dc_embed,text,-DDC_SYMBOL=dc_wisdom_of_$1 -DDC_PATH='"$$<"') && $$(dc_publish)

endef

define dc_family_rules
dc_stems.$1 := $$(addprefix $2/,$$(dc_cpu_kernels.$1))
dc_generated += $(addprefix $2/,dc_family.c dc_binder.inc dc_head.h dc_tail.h) \
    $(addprefix $2/,dc_description.c dc_types.inc $(dc_function_files.$1) $(dc_layout_files.$1)) \
    $$(dc_variants.$1:%=$2/%.unit.c) $(if $(dc_is_batched),$$(dc_images.$1:%=$2/%.batch.c))
dc_objects.$1 := $2/dc_family.o

$2/dc_family.o: $2/dc_family.c $(dc_work)/compile_family.cmd
	$$(call dc_say,cc,$$(call dc_progress,$1) $1)$$(call dc_warn_of_missing_code,$1) \
	attempt() { $$(call dc_compile,$$(dc_compile_family)); }; \
	attempt || { $$(call dc_hints,$1); exit 1; }; $$(dc_keep)

$(if $(dc_with_cuda),$(dc_cuda_rules))
$(if $(and $(dc_with_cuda),$(dc_layout_files.$1),$(dc_images.$1)),$(dc_layout_rules))
$(if $(dc_with_cpu),dc_objects.$1 += $(dc_work)/dc_overlay.o)
$(if $(dc_with_cpu),$(call dc_cpu_rules,$1,$2,cpu,) \
$(foreach dc_isa,$(filter $(dc_possible_isas),$(dc_isas.$1)), \
$(call dc_cpu_rules,$1,$2,$(dc_isa),-DDC_ISA=$(dc_isa) $(dc_isa_flags.$(dc_isa)))))
$(if $(dc_has_host_functions),$(dc_host_rules))
$(if $(dc_reference.$1),$(dc_reference_rules))
$(if $(dc_wisdom.$1),$(dc_wisdom_rules))
dc_dependents += $$(dc_objects.$1) $2/dc_description.o

$(BUILD)/lib/lib$1.a: $$(dc_objects.$1) | $$(dc_layout.$1)
	$$(dc_archive)

# Every family's description has the same symbol, so it stays out of the archive. It has a second
# copy of whatever a HEADER defines, which must stay local.
$2/dc_description.o: $2/dc_description.c $(dc_work)/compile_family.cmd | $2/dc_family.o
	$$(call dc_say,cc,$1:description)$$(call dc_compile,$$(dc_compile_family) -fno-lto) && \
	$$(OBJCOPY) --keep-global-symbol=dc_this_family $$(dc_temporary) && $$(dc_keep)

# It gets a private copy of any family that it launches, so that it can be loaded alone.
$(BUILD)/lib/lib$1.so: $$(dc_objects.$1) $2/dc_description.o $(dc_launched_archives) \
    $(BUILD)/lib/libdiecast.so.1 $(dc_work)/link_shared.cmd $(dc_work)/libraries.cmd \
    | $$(dc_layout.$1)
	$$(call dc_link,$$(dc_private_archives) $$(dc_runtime_beside) $$(dc_system_libs))

$(BUILD)/standalone/lib$1.so: $(call dc_parts_of,$1)
	$$(call dc_link_parts)
endef

$(dc_work)/dc_overlay.o: $(dc_root)m4/make/overlay.S $(dc_work)/compile_cpu.cmd
	@$(call dc_embed,overlay) && $(dc_publish)

dc_generated :=
$(foreach dc_family,$(dc_families), \
    $(eval $(call dc_family_rules,$(dc_family),$(dc_work)/$(dc_family))))

## The report

dc_measure_image = $(call dc_say,measure,$1:$*)READELF=$(call dc_quote,$(READELF)) \
    sh $(dc_scripts)/resources.sh '$(dc_machine_archs)' $(dc_nvcc) $< >$(dc_temporary) && \
    $(dc_publish)

dc_report_list := $(dc_work)/report.$(dc_run).list
dc-report:
	$(if $(dc_with_cuda),,$(error dc-report describes GPU code, and BACKENDS has no cuda; \
	    $(if $(dc_has_nvcc),add it,$(dc_how_to_get_nvcc))))
	$(foreach dc_family,$(dc_families),$(file >>$(dc_report_list),$(dc_family) \
	    $(foreach dc_stem,$(dc_kernels.$(dc_family)), \
	        $(or $(dc_name.$(dc_family).$(dc_stem)),$(dc_stem)))) \
	    $(file >>$(dc_report_list), $(dc_image_stems.$(dc_family):=.resources)))
	@trap 'rm $(dc_report_list)' EXIT; awk -f $(dc_scripts)/report.awk $(dc_report_list)

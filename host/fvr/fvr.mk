# The renderer: the programs fvr and fvr-mpi, and the library libfvr. Part of the top GNUmakefile.

.PHONY: mpi demo install-fvr

MPICC ?= mpicc
fft_libraries := -lfftw3_threads -lfftw3f_threads -lfftw3 -lfftw3f
hdf5_libraries = $(shell pkg-config --libs hdf5 2>/dev/null || echo -lhdf5)

renderer_objects := $(call objects_of,host/fvr/library/*.c)
renderer_archives := $(call archives_of,$(renderer_families))
reader_objects := $(call objects_of,host/fvr/readers/*.c)

# The command has one of these two files, which say whether it is one of several processes.
alone_object := $(call objects_of,host/fvr/command/alone.c)
mpi_object := $(call objects_of,host/fvr/command/mpi.c)
command_objects := $(filter-out $(alone_object) $(mpi_object), \
    $(call objects_of,host/fvr/command/*.c))

fvr_programs := $(BUILD)/bin/fvr $(BUILD)/bin/fvr-mpi
programs += $(fvr_programs)
$(fvr_programs): libraries = $(fft_libraries) -lpng $(hdf5_libraries)
$(fvr_programs): $(command_objects) $(reader_objects) $(renderer_objects) $(renderer_archives)
$(BUILD)/bin/fvr: $(alone_object)
$(BUILD)/bin/fvr-mpi: $(mpi_object)
$(BUILD)/bin/fvr-mpi: private link := $(MPICC) $(CFLAGS) $(LDFLAGS)
$(mpi_object): private compile := $(MPICC) $(compile_flags)

libfvr := $(BUILD)/lib/libfvr.so
$(libfvr).1: $(renderer_objects) $(filter-out %/libdiecast.a,$(renderer_archives)) \
    $(BUILD)/lib/libdiecast.so.1 $(dc_work)/link_shared.cmd
	$(call dc_link,$(filter %.a,$^) $(dc_self_contained) $(dc_runtime_beside) $(fft_libraries) \
	    $(dc_system_libs))
$(libfvr): $(libfvr).1
	@ln -sf $(<F) $@

# The readers, for the Python package. They are apart so that libfvr does not need HDF5.
libfvr_readers := $(BUILD)/lib/libfvr_readers.so
$(libfvr_readers): $(call objects_of,host/fvr/loader/*.c) $(reader_objects) \
    $(BUILD)/lib/libdiecast.so.1 $(dc_work)/link_shared.cmd
	$(call dc_link,$(dc_self_contained) $(dc_runtime_beside) $(hdf5_libraries) -lm)

# The family gridded is a host function that calls the renderer's gridder, so its harness needs the
# gridder, the families that the gridder launches, and FFTW.
gridder_objects := $(call objects_of,$(patsubst %,host/fvr/library/%.c,gridder cufft fftw))
$(BUILD)/lib/libgridder.a: $(gridder_objects)
	$(dc_archive)
$(BUILD)/bin/dc-harness: $(BUILD)/lib/libgridder.a
$(BUILD)/bin/dc-harness: private override LDLIBS += $(call archives_of,$(gridded_parts)) \
    $(fft_libraries)

all: $(BUILD)/bin/fvr $(libfvr) $(libfvr_readers) $(BUILD)/lib/libfourier.so
mpi: $(BUILD)/bin/fvr-mpi

# The model's radii vary, so the demo takes the first "varied" variant of each basis that is built.
varied := $(foreach variant,$(dc_variants.fourier), \
    $(if $(findstring +varied+,$(variant)),$(variant)))
bases := $(sort $(foreach variant,$(varied),$(firstword $(subst +, ,$(variant)))))
demo: $(BUILD)/bin/fvr
	$(if $(bases),,$(error the model's radii vary, so VARIANTS must keep a "varied" variant))
	@$(foreach basis,$(bases),echo && $< --demo --rotate 20,0,45 --size 640x512 \
	    --view -12.5,12.5,-9.5,10.5 --kernel $(firstword $(filter $(basis)+%,$(varied))) \
	    -o $(BUILD)/demo_$(basis).png &&) :

install-fvr: $(BUILD)/bin/fvr $(libfvr) $(call for_goals,mpi,$(BUILD)/bin/fvr-mpi)
	@install -D -t $(call dc_installed,bin) $(filter $(fvr_programs),$^)
	@$(call dc_install,include,host/fvr/include/fvr.h)
	@$(call dc_install,lib,$(libfvr).1)
	@ln -sf libfvr.so.1 $(call dc_installed,lib/libfvr.so)

# setup.py sets DIECAST and PACKAGE. Without OpenMP, the libraries need only the C library.
libraries:
DC_MANIFESTS := $(wildcard kernels/*.m4)
DC_OPENMP :=
ARCHS ?= 80,90
include $(DIECAST)/m4/diecast.mk

libraries: $(DC_STANDALONE_LIBRARIES)
	install -t $(PACKAGE) $^

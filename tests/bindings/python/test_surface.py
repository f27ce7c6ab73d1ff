"""What programs may rely on. Nothing that a release has listed may leave these lists."""

import inspect

import numpy as np

import diecast

ERRORS = (
    "ArgumentError BuildError DeviceError Error GradientError LoadError OutOfMemoryError "
    "VariantError"
)
OTHERS = (
    "Argument Axis Call Family Kernel Particles Picture TOOLKIT Viewer build galaxy load read "
    "register_operator render tune"
)


def public(thing):
    return " ".join(sorted(name for name in dir(thing) if not name.startswith("_")))


def parameters(function):
    return " ".join(inspect.signature(function).parameters)


def test_the_package_has_these_names():
    assert (
        public(diecast).split() == sorted(diecast.__all__) == sorted(f"{ERRORS} {OTHERS}".split())
    )


def test_functions_have_these_parameters():
    assert parameters(diecast.load) == "path"
    assert parameters(diecast.register_operator) == "kernel name backward"
    assert parameters(diecast.build) == "manifest source files settings"
    assert parameters(diecast.tune) == "manifest source files cases budget retune progress settings"
    assert parameters(diecast.render) == (
        "positions masses h kernel support size view rotate pivot periodic box tolerance method on "
        "widen centre width quantity slice depth"
    )
    assert parameters(diecast.read) == "path type columns mass smoothing"
    assert parameters(diecast.galaxy) == ""
    assert parameters(diecast.Viewer) == "snapshots cmap scale range options"
    assert parameters(diecast.Picture.plot) == "self path ax cmap scale range label"
    assert parameters(diecast.Particles).startswith(
        "positions masses h kernel support box time redshift units _"
    )


def test_objects_have_these_members(axpby):
    assert public(axpby) == "arguments axes bind name on path variants"
    assert public(axpby["f32"]) == "bind on"
    assert public(axpby.bind(alpha=1, a=np.ones(1), beta=1, b=[1])) == "variant"
    assert parameters(diecast.Axis) == "name kind values"
    assert (
        public(axpby.arguments["a"]) == "has_strides is_optional is_written kind length name type"
    )
    assert parameters(diecast.Picture) == (
        "values view particles skipped outside on_edge widened direct gridded mass picture_mass "
        "seconds splatted density labels"
    )

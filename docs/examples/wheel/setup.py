"""Builds the families with make, and puts their libraries in the package."""

import os
import subprocess

from setuptools import setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_py import build_py
from setuptools.dist import Distribution

import diecast


class BuildWithFamilies(build_py):
    def run(self) -> None:
        super().run()
        settings = [f"DIECAST={diecast.TOOLKIT}", f"PACKAGE={self.build_lib}/my_kernels"]
        subprocess.run(["make", f"-j{os.cpu_count()}", *settings], check=True)


class WithMachineCode(Distribution):
    def has_ext_modules(self) -> bool:
        return True


class WheelForAnyPython(bdist_wheel):
    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


setup(
    distclass=WithMachineCode,
    cmdclass={"build_py": BuildWithFamilies, "bdist_wheel": WheelForAnyPython},
)

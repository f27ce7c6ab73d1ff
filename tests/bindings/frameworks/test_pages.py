"""The pages of the manual that need a framework or a further tool, run from their text."""

import json
import re
import shutil
import sys

import pytest
from conftest import HAS_GPU, ROOT, follow, page_text, shell, write_files

# What the frameworks print on stderr as they start is not under test.
QUIET = {
    "PYTHONWARNINGS": "ignore",
    "TF_CPP_MIN_LOG_LEVEL": "3",
    "XLA_PYTHON_CLIENT_PREALLOCATE": "false",
}
HAS_NVCC = bool(shutil.which("nvcc"))


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """pip and git write to it."""
    folder = tmp_path_factory.mktemp("clone")
    shell(f"cp -R GNUmakefile README.md docs host kernels m4 {folder}", ROOT)
    commit = "git -c user.name=Test -c user.email=test@example.invalid commit -qm All"
    shell(f"git init -q -b main && git add . && {commit}", folder)
    return str(folder)


@pytest.mark.parametrize("page", ["own-kernel.md", "frameworks.md"])
def test_a_page(page, tmp_path):
    follow(page_text(page), tmp_path, **QUIET)


def architectures_in(folder):
    """Those of the machine code in a family's images, by the notes that ptxas leaves."""
    images = b"".join(path.read_bytes() for path in folder.rglob("*.fatbin"))
    return {int(number) for number in re.findall(rb"-arch sm_(\d+)", images)}


def test_cmake_with_an_installation(clone, tmp_path):
    backends = "cuda,cpu" if HAS_NVCC else "cpu"
    follow(page_text("make.md", "CMake"), tmp_path, DIECAST=clone, BACKENDS=backends)
    assert architectures_in(tmp_path / "out") == ({80, 90} if HAS_NVCC else set())

    def build():
        return shell("cmake --build out && out/app", tmp_path, BACKENDS=backends)

    assert "Linking" not in build()
    shell("sed -i 's/a + b/a - b/' blend/blend.cu", tmp_path)
    assert build().endswith("-8 -16 -24\n")


def test_cmake_with_fetchcontent_two_targets_and_a_blank_in_the_path(clone, tmp_path):
    project = shutil.copytree(ROOT / "docs/examples/blend", tmp_path / "my project")
    shutil.copytree(ROOT / "docs/examples/wheel/kernels", project / "more")
    fetch = re.findall(r"```cmake\n(.*?)```", page_text("make.md", "CMake"), re.S)[1]
    lists = project / "CMakeLists.txt"
    lists.write_text(
        lists.read_text().replace("find_package(Diecast REQUIRED)\n", fetch)
        + "diecast_add_library(more more/scale.m4 more/clip.m4 SETTINGS BACKENDS=cpu)\n"
        + "target_link_libraries(app PRIVATE more)\n"
    )
    options = f"-Durl=file://{clone} -DVARIANTS=plus+f32+noclamp -DCMAKE_CUDA_ARCHITECTURES=90-real"
    backends = "cuda,cpu" if HAS_NVCC else "cpu"
    printed = shell(
        f"cmake -B out {options} 2>&1 && cmake --build out && out/app && "
        "cmake --build out --target blend-check",
        project,
        BACKENDS=backends,
        MAKEFLAGS="",
    )
    assert "12 24 36\n" in printed
    assert " passed, 0 failed" in printed
    assert architectures_in(project / "out") == ({90} if HAS_NVCC else set())


def test_the_wheel_runs_where_there_is_no_compiler(clone, tmp_path):
    follow(page_text("make.md", "A wheel"), tmp_path, DIECAST=clone, PYTHONWARNINGS="ignore")
    assert len([*tmp_path.glob("wheels/my_kernels-1.0-py3-none-linux_*.whl")]) == 1
    shutil.rmtree(tmp_path / "my-kernels")
    shutil.rmtree(tmp_path / "site/diecast/toolkit")
    (tmp_path / "use.py").write_text(
        "import my_kernels, numpy\n"
        f"kernel = my_kernels.clip.on('{'cuda' if HAS_GPU else 'cpu'}')\n"
        "print(kernel(values=my_kernels.scale(factor=2, x=numpy.float32([1, 2])), limit=3))\n"
    )
    assert shell(f"{sys.executable} use.py", tmp_path, PATH="", PYTHONPATH="site") == "[2. 3.]\n"
    assert "gomp" not in shell("readelf -d site/my_kernels/*.so", tmp_path)


@pytest.mark.skipif(not shutil.which("clangd"), reason="there is no clangd")
def test_clangd_reads_the_tutorials_files(tmp_path):
    write_files(page_text("tutorial.md"), tmp_path)
    follow(page_text("make.md", "Editors"), tmp_path)

    def errors_in(name):
        return shell(f"clangd --check={name} 2>&1 | grep '^E' || :", tmp_path)

    assert errors_in("reference.c") == errors_in("app.c") == ""
    shell("sed -i 's/sum += weights/sum += weight/' stencil.cu", tmp_path)
    assert "undeclared identifier 'weight'" in errors_in("stencil.cu")

    database = tmp_path / "compile_commands.json"
    shell("""make -s dc-compile-commands CPPFLAGS='-DTEXT="\\"a b\\""'""", tmp_path)
    assert '-DTEXT="\\"a b\\""' in json.loads(database.read_text())[0]["command"]
    database.unlink()
    database.write_text("[]")
    assert "is left as it is" in shell("make -s dc-compile-commands 2>&1", tmp_path)
    assert database.read_text() == "[]"

"""diecast.build, and loading what make has built."""

import os
import select
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from conftest import ROOT

import diecast

MANIFEST = "FAMILY(answer, answer.cu)\nOUT(int32_t, out, 1)\nBLOCK(1)\nGRID(1)\n"


def source(value):
    return f"DC_KERNEL\n{{\n    out[0] = {value};\n}}\n"


def test_an_edit_gives_new_code_and_the_old_lives_on():
    first = diecast.build(MANIFEST, source(1))
    written = first.path.stat().st_mtime_ns
    second = diecast.build(MANIFEST, source(2))
    again = diecast.build(MANIFEST, source(1))
    assert [family()[0] for family in (first, second, again)] == [1, 2, 1]
    assert again.path == first.path != second.path
    assert again.path.stat().st_mtime_ns == written


def test_settings_and_files_are_part_of_the_content():
    text = '#include "more/base.h"\n' + source("BASE + STEP")
    for base, step in ((10, 1), (20, 1), (20, 2)):
        files = {"more/base.h": f"#define BASE {base}\n"}
        assert diecast.build(MANIFEST, text, files, CPPFLAGS=f"-DSTEP={step}")()[0] == base + step


def test_a_header_outside_the_cache_is_watched(tmp_path):
    header = tmp_path / "outside.h"
    for value in (3, 4):
        header.write_text(f"#define VALUE {value}\n")
        assert diecast.build(MANIFEST, f'#include "{header}"\n' + source("VALUE"))()[0] == value


@pytest.mark.parametrize(
    "manifest",
    [
        "\ufeff" + MANIFEST.replace("\n", "\r\n"),
        "# FAMILY(other, other.cu), in µm\n\n" + MANIFEST.replace("\n", "\n        "),
        MANIFEST.replace(", answer.cu", ",  # its source\n\tsrc/other.cu "),
    ],
)
def test_manifests_as_people_type_them(manifest):
    assert diecast.build(manifest, "/* é */\n" + source(5))()[0] == 5


@pytest.mark.parametrize(
    ("manifest", "text", "options", "message"),
    [
        (MANIFEST, source("nothing"), {}, r"answer\.cu[:(]3.*nothing"),
        (MANIFEST + "BLOK(1)", source(1), {}, r"manifest\.m4:5: error: .*BLOCK"),
        ("answer.m4", source(1), {}, r"not its path; pass Path\('answer.m4'\).read_text"),
        ("", source(1), {}, "FAMILY"),
        (MANIFEST + "HEADER(b.h)", source(1), {}, r"no file b\.h; add it to the build's files$"),
        (MANIFEST.replace("answer.cu", "../up.cu"), source(1), {}, r"cannot be \.\./up\.cu"),
        (MANIFEST, source(1), {"files": {"answer.cu": ""}}, r"answer\.cu is taken"),
        (MANIFEST, source(1), {"variants": "x"}, "variants is not a setting.*VARIANTS"),
        (MANIFEST, source(1), {"CC": "no-such-cc -O2"}, "a build needs no-such-cc; install it"),
        (MANIFEST, source(1), {"BUILD": "x"}, "BUILD is not a setting"),
        (MANIFEST, source(1), {"VARIANTS": "$(error expanded)"}, r"\$\(error ?expanded\)"),
        (MANIFEST, source(1), {"BACKENDS": "gpu"}, "BACKENDS=gpu is not known"),
    ],
)
def test_a_failure_has_the_tools_message(manifest, text, options, message):
    for _ in range(2):
        with pytest.raises(diecast.BuildError, match=message):
            diecast.build(manifest, text, **options)


@pytest.mark.parametrize(
    ("manifest", "options", "message"),
    [
        (Path("answer.m4"), {}, "manifest must be text"),
        (MANIFEST, {"files": {"../up.h": ""}}, "files has the name"),
        (MANIFEST, {"files": {"a.h": b""}}, r"files\['a.h'\] must be text"),
        (MANIFEST, {"files": {"a": "", "a/b": ""}}, "files has the name"),
        (MANIFEST, {"files": ["a.h"]}, "files maps names to texts"),
        (MANIFEST, {"VARIANTS": ["a"]}, "VARIANTS cannot be"),
    ],
)
def test_what_is_not_text(manifest, options, message):
    with pytest.raises(diecast.ArgumentError, match=message):
        diecast.build(manifest, source(1), **options)


def test_the_compilers_warnings_are_passed_on_even_from_the_cache():
    for _ in range(2):
        with pytest.warns(UserWarning, match=r"answer\.cu.*beware"):
            assert diecast.build(MANIFEST, "#warning beware\n" + source(1))()[0] == 1


def test_the_compilers_environment_is_part_of_the_content(monkeypatch, tmp_path):
    for value in (1, 2):
        (tmp_path / f"{value}").mkdir()
        (tmp_path / f"{value}/value.h").write_text(f"#define VALUE {value}\n")
        monkeypatch.setenv("CPATH", str(tmp_path / f"{value}"))
        assert diecast.build(MANIFEST, "#include <value.h>\n" + source("VALUE"))()[0] == value


@pytest.fixture
def interruptible():
    """Python ignores SIGINT if its parent did, as a shell does for a background job."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


def test_an_interrupted_build_stops_and_can_be_tried_again(tmp_path, cache, interruptible):
    """The compiler interrupts Python alone, and then blocks with a pipe open until it is killed."""
    os.mkfifo(tmp_path / "alive")
    alive = os.open(tmp_path / "alive", os.O_RDONLY | os.O_NONBLOCK)
    compiler = tmp_path / "cc"
    compiler.write_text(
        f'#!/bin/sh\ncase "$*" in *unit.c*) if mkdir {tmp_path}/once 2>/dev/null; then\n'
        f"exec 3<>{tmp_path}/alive; kill -INT {os.getpid()}; read -r line <&3; fi ;; esac\n"
        'exec cc "$@"\n'
    )
    compiler.chmod(0o755)
    with pytest.raises(KeyboardInterrupt):
        diecast.build(MANIFEST, source(1), CC=str(compiler))

    # The pipe closes when the compiler dies. The limit only keeps a failure from hanging the run.
    assert select.select([alive], [], [], 900)[0], "the compiler outlived the interrupt"
    assert os.read(alive, 1) == b""
    os.close(alive)
    assert diecast.build(MANIFEST, source(1), CC=str(compiler))()[0] == 1
    assert not list(cache.glob("new.*"))


def test_a_cache_that_cannot_be_written(monkeypatch):
    monkeypatch.setenv("DIECAST_CACHE", "/dev/null/cache")
    with pytest.raises(diecast.BuildError, match="set DIECAST_CACHE"):
        diecast.build(MANIFEST, source(1))


def cut(path):
    os.truncate(path, path.stat().st_size // 2)


def zero(path):
    path.write_bytes(bytes(path.stat().st_size))


def test_a_damaged_cache_is_rebuilt(monkeypatch, tmp_path):
    """Each build is in a process of its own, since a loaded library must not be overwritten."""
    monkeypatch.setenv("DIECAST_CACHE", str(tmp_path))
    script = "import diecast, sys; print(diecast.build(*sys.argv[1:])()[0])"
    command = [sys.executable, "-c", script, MANIFEST, source(7)]
    assert int(subprocess.check_output(command)) == 7
    for pattern, damage in (
        ("*/*/manifest.m4", Path.unlink),
        ("*/*/build/standalone/libanswer.so", cut),
        ("*/*/answer.cu", zero),
        ("**/call.o", zero),
        ("*/toolkit/m4/generator/*", cut),
        ("**/*", Path.unlink),
    ):
        files = [path for path in tmp_path.glob(pattern) if path.is_file()]
        assert files
        for path in files:
            damage(path)
        assert int(subprocess.check_output(command)) == 7


def test_a_truncated_library_is_refused(tmp_path):
    whole = diecast.build(MANIFEST, source(1)).path.read_bytes()
    for size in (0, 30, 100, 1000, 5000, 30000, len(whole) // 2):
        (tmp_path / f"{size}.so").write_bytes(whole[:size])
        with pytest.raises(diecast.LoadError, match="truncated" if size > 100 else "cannot be"):
            diecast.load(tmp_path / f"{size}.so")
    (tmp_path / "whole.so").write_bytes(whole)
    (tmp_path / "libdiecast.so.1").write_bytes(whole[:5000])
    with pytest.raises(diecast.LoadError, match=r"libdiecast\.so\.1 is truncated"):
        diecast.load(tmp_path / "whole.so")


def test_processes_and_threads_build_at_once(monkeypatch, tmp_path):
    monkeypatch.setenv("DIECAST_CACHE", str(tmp_path))
    script = "import diecast, sys; print(diecast.build(*sys.argv[1:])()[0])"

    def in_process(value):
        return int(subprocess.check_output([sys.executable, "-c", script, MANIFEST, source(value)]))

    with ThreadPoolExecutor(8) as pool:
        processes = pool.map(in_process, [6, 7, 6, 7])
        threads = pool.map(lambda value: diecast.build(MANIFEST, source(value))()[0], [6, 7, 6, 7])
        assert [*processes, *threads] == [6, 7] * 4
    assert len(os.listdir(tmp_path)) == 1


def test_load_sees_what_make_has_rebuilt(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("answer.m4").write_text(MANIFEST)
    make = ["make", "-sj2", "-f", ROOT / "m4/diecast.mk", "DC_MANIFESTS=answer.m4", "BACKENDS=cpu"]
    families = []
    for value in (8, 9):
        Path("answer.cu").write_text(source(value))
        subprocess.run([*make, "build/lib/libanswer.so"], check=True)
        families.append(diecast.load("build/lib/libanswer.so"))
    assert [family()[0] for family in families] == [8, 9]

    os.utime("build/lib/libanswer.so", (1, 1))
    with pytest.raises(diecast.LoadError, match="was overwritten while it was loaded"):
        diecast.load("build/lib/libanswer.so")

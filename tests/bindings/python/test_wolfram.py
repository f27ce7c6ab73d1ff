"""The Wolfram Language packages, under Mathics3, with the stand-in host for LibraryLink."""

import subprocess

import pytest
from conftest import ROOT

STAND_IN = ROOT / "tests/bindings/wolfram"
ROWS = '"shift" -> 1, "lambda" -> 2, "matrix" -> {{0, 1, 2}, {3, 4, 5}}, "weights" -> {1, 10, 100}'
MANIFEST = r'"FAMILY(answer, a.cu)\nOUT(int32_t, out, 1)\nBLOCK(1)\nGRID(1)"'
TURN = (
    r'"FAMILY(turn, t.cu) ARG(int, r) ARG(int, c) IN(int, m, r, c) OUT(int, turned, c, r) '
    r'OUT(int2, places, r, c) BLOCK(1) GRID(c, r)", '
    r'"DC_KERNEL { int x = blockIdx.x, y = blockIdx.y; turned[x * r + y] = m[y * c + x]; '
    r'places[y * c + x] = make_int2(y, x); }"'
)
HEADERS = f'"DC_WOLFRAM_INCLUDE" -> "{STAND_IN}"'


def new_session():
    pytest.importorskip("mathics")
    from mathics.core.atoms import Integer, String
    from mathics.core.builtin import Builtin
    from mathics.core.convert.expression import to_expression
    from mathics.core.load_builtin import import_and_load_builtins
    from mathics.session import MathicsSession

    class RunProcess(Builtin):
        """Runs a program."""

        context = "System`"

        def eval(self, words, evaluation):
            "RunProcess[words_List]"
            command = [word.value for word in words.elements]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            parts = {
                "ExitCode": Integer(done.returncode),
                "StandardOutput": String(done.stdout),
                "StandardError": String(done.stderr),
            }
            rules = (to_expression("Rule", String(key), part) for key, part in parts.items())
            return to_expression("Association", *rules)

    import_and_load_builtins()
    session = MathicsSession(character_encoding="UTF-8")
    RunProcess(expression=False).contribute(session.definitions)
    return session


@pytest.fixture(scope="module")
def evaluate(tmp_path_factory):
    session = new_session()
    build = tmp_path_factory.mktemp("wolfram")
    manifests = "kernels/axpby/axpby.m4 kernels/reduce/reduce.m4 tests/bindings/rows/rows.m4"
    make = ["make", "-sj2", "-f", "m4/diecast.mk", f"DC_MANIFESTS={manifests}", f"BUILD={build}"]
    settings = ["VARIANTS=sum+items4+threads256", f"DC_WOLFRAM_INCLUDE={STAND_IN}"]
    subprocess.run([*make, *settings, "dc-wolfram"], cwd=ROOT, check=True)
    subprocess.run(["cc", "-o", build / "host", STAND_IN / "host.c", "-ldl"], check=True)

    session.evaluate(f'Get["{STAND_IN}/for_mathics.wl"]')
    session.evaluate(f'$Host = "{build}/host"')
    for name in ("axpby", "reduce", "rows"):
        session.evaluate(f'{name} = Get["{build}/wolfram/{name}.wl"]')
    return session.evaluate


@pytest.mark.parametrize(
    ("code", "value"),
    [
        (
            'axpby["alpha" -> 2, "a" -> {1, 2, 3}, "beta" -> 1/2, "b" -> {10, 20., 30}]',
            'NumericArray[{7, 14, 21}, "Real32"]',
        ),
        ('reduce["sum"]["values" -> {1, 2, 3, 4}]', 'NumericArray[{10}, "Real32"]'),
        (
            'reduce["values" -> NumericArray[{1, 2, 3, 4}, "Integer32"], "Backend" -> "cpu"]',
            'NumericArray[{10}, "Integer32"]',
        ),
        ('reduce["values" -> {True, False, True}]', 'NumericArray[{2}, "Real32"]'),
        ('reduce["sum"]["f64"][<|"values" -> {}|>]', 'NumericArray[{0}, "Real64"]'),
        ('axpby["alpha" -> True, "a" -> {}, "beta" -> 1, "b" -> {}]', "{}"),
        (
            f'rows[{ROWS}, "negate" -> True, "threads" -> 64, "real" -> "f64"]',
            '{NumericArray[{-419, -1085}, "Real64"], NumericArray[{64, 64}, "Integer32"]}',
        ),
        (
            f'rows[{ROWS}, "negate" -> False, "blocks" -> None]',
            '{NumericArray[{421, 1087}, "Real32"], None}',
        ),
        ("DiecastVariants[axpby]", '{"f32+kernel", "f32+cublas", "f64+kernel", "f64+cublas"}'),
        (
            f'Table[DiecastBuild[{MANIFEST}, "#include \\"b.h\\"\\nDC_KERNEL {{ *out = " <> i <> '
            f'" + B; }}", "Files" -> {{"b.h" -> "#define B 40"}}, {HEADERS}][],'
            f' {{i, {{"1", "2"}}}}]',
            '{NumericArray[{41}, "Integer32"], NumericArray[{42}, "Integer32"]}',
        ),
        (
            f'DiecastBuild[{TURN}, {HEADERS}]["m" -> {{{{1, 2, 3}}, {{4, 5, 6}}}}]',
            '{NumericArray[{{1, 4}, {2, 5}, {3, 6}}, "Integer32"],'
            ' NumericArray[Table[{y, x}, {y, 0, 1}, {x, 0, 2}], "Integer32"]}',
        ),
    ],
)
def test_a_call_gives_its_arrays(evaluate, code, value):
    assert str(evaluate(code)) == str(evaluate(value))


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ('reduce["values" -> {1, 2}, "n" -> 3]', "reduce: values has 2 elements, and needs 3"),
        ('reduce["values" -> {1, x}]', "reduce: values is not numeric"),
        ('reduce["values" -> {{1}, {2, 3}}]', "reduce: values is not numeric"),
        ('reduce["values" -> {1}, "n" -> 2^64]', "reduce: n has a number that does not fit"),
        ('reduce["values" -> {1 + I}]', "values has the imaginary part 1"),
        ('reduce["values" -> {10^400, 1.5}]', "values has a number that does not fit"),
        ('reduce["value" -> {1}]', "no argument or axis is called value; the arguments are n, v"),
        ('reduce["n" -> 1, "n" -> 1]', "reduce: n is given twice"),
        ("reduce[{1, 2}]", "arguments are given by name"),
        ('reduce["values" -> {1}, "op" -> "sum+f64"]', "op takes one value"),
        ('reduce["f16"]["values" -> {1}]', 'no value is called "f16"'),
        ('reduce["values" -> {1}, "Backend" -> "gpu"]', '"gpu" is not a back end'),
        (f'DiecastBuild[{MANIFEST}, "DC_KERNEL {{ *out = nothing; }}", {HEADERS}]', "nothing"),
        (f'DiecastBuild[{MANIFEST} <> "HEADER(b.h)", "", {HEADERS}]', "to the build's files"),
        (f'DiecastBuild[{MANIFEST}, "DC_KERNEL {{}}"]', "set DC_WOLFRAM_INCLUDE"),
        (f'DiecastBuild[{MANIFEST}, "", "Files" -> {{"../b.h" -> ""}}]', "takes paths and texts"),
        (f'DiecastBuild[{MANIFEST}, "", VARIANTS -> 1]', "a setting is a rule of strings"),
        ("DiecastBuild[1]", "DiecastBuild takes text"),
    ],
)
def test_a_failure_has_the_message(evaluate, code, message):
    result = evaluate(f'Replace[{code}, Failure["Diecast", x_] :> First[x["MessageParameters"]]]')
    assert message in getattr(result, "value", ""), result

"""Tunes a family that is given as text. The cache builds its harness, which this module runs."""

import json
import math
import numbers
import os
import re
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ._build import make
from ._dynamo import never_compiled
from ._errors import ArgumentError, BuildError
from ._family import Family, load

Case = Mapping[str, Any]

# The variables of make dc-tune, and the harness's option for each.
_OPTIONS = {
    "DC_BUDGET": "budget",
    "DC_CASES": "cases",
    "DC_JOBS": "jobs",
    "DC_SEED": "seed",
    "DC_TIMEOUT": "timeout",
    "DC_TRACK": "track",
}
_OWN_WISDOM = "dc_tuned.wisdom"


def _as_c(name: str, value: Any) -> str:
    if value is None:
        return "NULL"
    if isinstance(value, numbers.Integral | np.bool_) and -(2**63) < int(value) < 2**64:
        return f"{int(value)}{'u' if int(value) >= 2**63 else ''}"
    if isinstance(value, float | np.floating) and math.isfinite(value):
        return repr(float(value))
    raise ArgumentError(
        f"a case gives {name} a {type(value).__name__} that it cannot take; pass a finite number, "
        "or None to leave out an OPTIONAL array. The harness makes the arrays."
    )


def _name_cases(cases: Sequence[Case] | Mapping[str, Case]) -> dict[str, Case]:
    if isinstance(cases, Mapping):
        named = dict(cases)
    elif isinstance(cases, Sequence):
        named = {f"stated{number}": case for number, case in enumerate(cases, 1)}
    else:
        named = {}
    if not named or not all(isinstance(case, Mapping) for case in named.values()):
        raise ArgumentError(
            "cases must be a list of cases, or map names to them, as in [{'n': 1000}]"
        )
    return named


def _as_statement(name: str, case: Case) -> str:
    for word in (name, *case):
        if not isinstance(word, str) or not re.fullmatch(r"\w+(\.\w+|\[\d+\])*", word, re.ASCII):
            raise ArgumentError(f"{word!r} cannot name a case or an argument; write a C name")
    return f"CASE({', '.join([name, *(f'{k} = {_as_c(k, v)}' for k, v in case.items())])})\n"


def _run_harness(command: list[str], wisdom: Path, progress: bool) -> str:
    """Returns its failures and warnings. Its compilers and workers end when it does."""
    said = []
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        env=os.environ | {"DIECAST_WISDOM": str(wisdom)},
    ) as process:
        try:
            for line in process.stdout or ():
                progress = progress and not line.startswith("On ")  # the report starts here
                if line.startswith(("FAILED", "Warning: ", "dc-harness: ")):
                    said.append(line)
                elif progress:
                    print(line, end="", file=sys.stderr, flush=True)
        except BaseException:
            process.kill()
            raise
    return "".join(said)


def _tune(command: list[str], old_wisdom: str, progress: bool) -> tuple[str, list[str]]:
    """Returns the new wisdom, and the variants of the table that have failed."""
    with tempfile.TemporaryDirectory(prefix="diecast-") as folder:
        wisdom, summary = Path(folder, "wisdom"), Path(folder, "results.json")
        wisdom.write_text(old_wisdom, encoding="utf-8")
        doubts = _run_harness([*command, f"--json={summary}"], wisdom, progress)
        results = json.loads(summary.read_bytes())["results"] if summary.exists() else []
        if not any(result["best"] for result in results):
            raise BuildError(doubts.strip() or "the tuning was stopped; call tune again to go on")
        if doubts:
            warnings.warn(doubts.strip(), stacklevel=4)
        failed = {r["variant"] for r in results if r["verdict"] == "failed" and not r["candidate"]}
        return wisdom.read_text(encoding="utf-8"), sorted(failed)


@never_compiled
def tune(
    manifest: str,
    source: str,
    files: Mapping[str, str] | None = None,
    *,
    cases: Sequence[Case] | Mapping[str, Case] | None = None,
    budget: int | str | None = None,
    retune: bool = False,
    progress: bool = True,
    **settings: str,
) -> Family:
    """Like build, but tunes the family first, and returns it with its winners built in.

    Each case gives the scalar arguments of one problem. Without any, the manifest's are tuned.
    budget is the number of candidates for each answer and case, or a time such as "10m". Results
    are kept in the cache, so a second call times only what is new, unless retune is true.
    """
    options = {_OPTIONS[name]: settings.pop(name) for name in _OPTIONS if name in settings}
    if budget is not None:
        options["budget"] = str(budget)
    with_cases = manifest
    if cases is not None and isinstance(manifest, str):
        named = _name_cases(cases)
        with_cases += "\n" + "".join(_as_statement(name, case) for name, case in named.items())
        options["cases"] = ",".join(named)
    stated = re.search(r"\bWISDOM\s*\(\s*([^\s)]+)", re.sub(r"#[^\r\n]*", "", str(manifest)))
    name = stated[1] if stated else _OWN_WISDOM
    if stated and isinstance(files, Mapping | None):
        files = {name: "", **(files or {})}
    harness = make("tuner", with_cases, source, files, settings)

    # One folder serves all the texts that share these tools.
    journals = harness.parents[3] / "journals"
    command = [str(harness), "tune", f"--journals={journals}"]
    command += [f"--{option}={value}" for option, value in options.items()] + ["--retune"] * retune
    wisdom, failed = _tune(command, (files or {}).get(name, ""), progress)

    if failed:
        settings["VARIANTS"] = ",-".join([str(settings.get("VARIANTS", "")), *failed])
    with_wisdom = manifest if stated else f"{manifest}\nWISDOM({name})\n"
    return load(make("shared", with_wisdom, source, {**(files or {}), name: wisdom}, settings))

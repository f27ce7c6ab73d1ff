"""Times a frame of particles that are already on the GPU, from the settings to the host's pixels.

Usage: frames.py FVR [OTHER-FVR]

The particles are those of the case large. OTHER-FVR is another version, which draws its default.
"""

import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import h5py  # type: ignore[import-not-found, import-untyped, unused-ignore]
from plummer import plummer

COUNT, FRAMES, ROUNDS = 10 << 20, 24, 3
VIEW = ("--size", "1024", "--view", "-5,5,-5,5", "--pivot", "0,0,0", "--support", "2")


def times_of(command: list[str], folder: Path, pattern: str) -> list[float]:
    arguments = [*command, "plummer.hdf5", *VIEW, "-o", "frame.npy"]
    said = subprocess.run(arguments, cwd=folder, check=True, capture_output=True, text=True).stdout
    masses = re.findall(r"mass(?: of)? +([\d.]+)[, ]", said)
    if not masses or not all(abs(float(mass) - 1) < 1e-5 for mass in masses):
        raise ValueError(f"{command} lost mass:\n{said}")
    return [float(each) for each in re.findall(pattern, said)]


def main() -> None:
    fvr, *others = (str(Path(path).resolve()) for path in sys.argv[1:])
    ways = {"default": [fvr], "splat": [fvr, "--method", "splat"], "widen 5": [fvr, "--widen", "5"]}
    ways |= {"other": others} if others else {}
    frames: dict[str, list[float]] = {way: [] for way in ways}
    stills: dict[str, list[float]] = {way: [] for way in ways}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with h5py.File(folder / "plummer.hdf5", "w") as file:
            file["PartType0/Coordinates"], file["PartType0/SmoothingLength"] = plummer(COUNT)
            file.create_group("Header").attrs["MassTable"] = [1 / COUNT]
        for _ in range(ROUNDS):
            for way, command in ways.items():
                orbit = [*command, "--orbit", str(FRAMES)]
                frames[way] += times_of(orbit, folder, r", in ([\d.]+) ms")[1:]
                stills[way] += times_of(command, folder, r"([\d.]+) ms to render")
    print("way         a frame   a first picture, with the upload")
    for way in ways:
        frame, still = statistics.median(frames[way]), statistics.median(stills[way])
        print(f"{way:8}{frame:8.1f} ms{still:8.0f} ms")


if __name__ == "__main__":
    main()

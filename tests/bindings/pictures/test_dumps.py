"""The formats that sarracen and pynbody read, and h from the neighbours."""

import struct

import h5py
import numpy as np
import pytest

import diecast

POSITIONS = np.random.default_rng(1).random((40, 3)).astype(np.float32)
H = np.linspace(0.1, 0.2, 40, dtype=np.float32)


def record(*parts):
    data = b"".join(parts)
    return struct.pack("<i", len(data)) + data + struct.pack("<i", len(data))


def tags(*names):
    return record(*(name.encode().ljust(16) for name in names))


def write_phantom(path):
    """A header for each of eight kinds of number, and then two groups of arrays."""
    reals = {"time": 2.5, "hfact": 1.2, "massoftype": 0.025}
    reals |= {axis + end: value for axis in "xyz" for end, value in (("min", 0), ("max", 1))}
    arrays = {"x": POSITIONS[:, 0], "y": POSITIONS[:, 1], "z": POSITIONS[:, 2], "h": H, "u": 2 * H}
    none = record(struct.pack("<i", 0))
    data = record(struct.pack("<idiii", 60769, 60878, 60878, 1, 690706))
    data += record(b"FT:Phantom".ljust(100))
    data += (
        record(struct.pack("<i", 2))
        + tags("nparttot", "nblocks")
        + record(struct.pack("<2i", 40, 1))
    )
    data += 4 * none + record(struct.pack("<i", len(reals))) + tags(*reals)
    data += record(np.array([*reals.values()], "<f8").tobytes()) + 2 * none
    data += record(struct.pack("<i", 2)) + record(struct.pack("<q8i", 40, 0, 0, 0, 0, 0, 5, 0, 0))
    data += record(struct.pack("<q8i", *[0] * 9))
    for name, values in arrays.items():
        data += tags(name) + record(values.astype("<f8").tobytes())
    path.write_bytes(data)


def write_gadget(path):
    counts = (40, 0, 0, 0, 0, 0)
    header = struct.pack(
        "<6i6d2d2i6I2i4d", *counts, 0.025, *[0] * 5, 2.5, 0, 0, 0, *counts, 0, 1, 1, 0, 0, 1
    )
    blocks = (POSITIONS, 0 * POSITIONS, np.arange(40, dtype="<i4"), 2 * H, 9 * H, H)
    path.write_bytes(
        record(header.ljust(256, b"\0")) + b"".join(record(b.tobytes()) for b in blocks)
    )


def write_tipsy(path):
    rows = np.zeros((40, 12), ">f4")
    rows[:, 0], rows[:, 1:4] = 0.025, POSITIONS
    path.write_bytes(struct.pack(">d6i", 2.5, 40, 3, 40, 0, 0, 0) + rows.tobytes())


@pytest.mark.parametrize(("write", "support"), [(write_phantom, 2), (write_gadget, 1)])
def test_a_dump_has_its_own_support(tmp_path, write, support):
    write(tmp_path / "dump")
    particles = diecast.read(tmp_path / "dump")
    assert (particles.time, particles.box) == (2.5, (1, 1, 1))
    np.testing.assert_array_equal(particles["u"], 2 * H)
    right = diecast.render(POSITIONS, 0.025, H, support=support, size=32, periodic=True, box=1)
    np.testing.assert_allclose(diecast.render(particles, size=32, periodic=True), right, atol=1e-4)

    with pytest.raises(diecast.ArgumentError, match="no particles of type 4"):
        diecast.read(tmp_path / "dump", type=4)
    with pytest.raises(diecast.ArgumentError, match="no quantity 'T'"):
        particles["T"]
    (tmp_path / "cut").write_bytes((tmp_path / "dump").read_bytes()[:700])
    with pytest.raises(diecast.ArgumentError, match="check that it is whole"):
        diecast.read(tmp_path / "cut")


def assert_reaches_32_neighbours(particles):
    distances = np.linalg.norm(POSITIONS[:, None] - POSITIONS, axis=2)
    np.testing.assert_allclose(particles.h * particles.support, np.sort(distances)[:, 32], 1e-6)
    assert particles.masses.sum() == pytest.approx(1)


def test_tipsy_has_h_in_a_file_of_its_own_or_none(tmp_path):
    write_tipsy(tmp_path / "run.00010")
    assert_reaches_32_neighbours(diecast.read(tmp_path / "run.00010"))
    np.savetxt(tmp_path / "run.00010.smoothlength", H, header="40", comments="")
    particles = diecast.read(tmp_path / "run.00010")
    assert (particles.support, particles.time) == (2, 2.5)
    np.testing.assert_allclose(particles.h, H, 1e-6)
    np.testing.assert_array_equal(particles["pos[2]"], POSITIONS[:, 2])
    np.savetxt(tmp_path / "run.00010.smoothlength", 0 * H, header="40", comments="")
    assert_reaches_32_neighbours(diecast.read(tmp_path / "run.00010"))


def test_stars_get_h_from_their_neighbours(tmp_path):
    with h5py.File(tmp_path / "stars.hdf5", "w") as file:
        file.create_group("Header").attrs["MassTable"] = [0, 0, 0, 0, 0.025]
        file["PartType4/Coordinates"] = POSITIONS
    assert_reaches_32_neighbours(diecast.read(tmp_path / "stars.hdf5"))
    assert_reaches_32_neighbours(diecast.read(tmp_path / "stars.hdf5", type=4))
    np.savetxt(tmp_path / "stars.csv", POSITIONS, header="x y z")
    assert_reaches_32_neighbours(
        diecast.read(tmp_path / "stars.csv", mass=0.025, smoothing="neighbours")
    )

"""Two families, built ahead of time."""

from pathlib import Path

import diecast

scale = diecast.load(Path(__file__).with_name("libscale.so"))
clip = diecast.load(Path(__file__).with_name("libclip.so"))

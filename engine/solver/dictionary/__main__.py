"""`python -m engine.solver.dictionary LANGUAGE` writes that dictionary to standard output."""

import gc
import sys

from engine.solver.dictionary.build import build
from engine.solver.dictionary.sources import entries

if __name__ == "__main__":
    gc.disable()  # the build makes no reference cycles, and looking for them is slow
    [language] = sys.argv[1:]
    sys.stdout.buffer.write(build(entries(language)))

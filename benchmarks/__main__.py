import sys

from . import panels

BENCHMARKS = {"recipe": panels.against_the_recipe, "memory": panels.memory, "panels": panels.each}

names = sys.argv[1:] or list(BENCHMARKS)
if unknown := set(names) - set(BENCHMARKS):
    sys.exit(f"No benchmark called {unknown.pop()!r}. Choose from: {', '.join(BENCHMARKS)}.")
for name in names:
    print(f"\n## {name}\n", flush=True)
    BENCHMARKS[name]()

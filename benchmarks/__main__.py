import sys
from importlib import import_module

# Name → module and function. Each is imported when it is run, as some need the `bench` extra.
BENCHMARKS = {
    "recipe": ("panels", "against_the_recipe"),
    "plain": ("panels", "in_plain_jupyterlab"),
    "checks": ("checks", "checks"),
    "playground": ("playground", "playground"),
    "afresh": ("afresh", "afresh"),
    "waiting": ("ahead", "waiting"),
    "traffic": ("ahead", "traffic"),
    "corners": ("corners", "corners"),
    "memory": ("memory", "memory"),
    "explore": ("sizes", "explore"),
    "knn": ("sizes", "explore_knn"),
    "regions": ("library", "regions"),
    "fit": ("library", "fit"),
    "estimators": ("estimators", "estimators"),
    "import": ("library", "importing"),
    "grid": ("library", "grid_memory"),
    "reading": ("reading", "reading"),
    "comparison": ("comparison", "comparison"),
    "hub": ("hub", "hub"),
    "homework": ("homework", "homework"),
    "exam": ("exam", "exam"),
}

names = sys.argv[1:] or list(BENCHMARKS)
if unknown := set(names) - set(BENCHMARKS):
    sys.exit(f"No benchmark called {unknown.pop()!r}. Choose from: {', '.join(BENCHMARKS)}.")
for name in names:
    print(f"\n## {name}\n", flush=True)
    module, function = BENCHMARKS[name]
    getattr(import_module(f"benchmarks.{module}"), function)()

"""Side-by-side measurements: `python run.py bench`. `docs/performance.md` has the figures."""

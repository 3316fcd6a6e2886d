"""The library behind Chapter 3: `import chapter3lib as c3`. It has four storeys.

The helper, which is there to be read:   algorithms/  datasets.py  plotting/
Machinery, which knows no lesson:        checking/  live/  tables/  workbench/
The lessons' content:                    panels/  exercises/  problems/
The application, the `chapter3` command: app/

`__init__.pyi` lists the public names and where each lives. A name is loaded on first use, so that
the command and the notebook server do not carry scikit-learn and matplotlib around.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

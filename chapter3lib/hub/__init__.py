"""The course on JupyterHub.

`accounts` reads the class list, `checks` finds what would stop the hub, `config` configures and
starts it, and `learner` is the program that it runs for each learner.
"""

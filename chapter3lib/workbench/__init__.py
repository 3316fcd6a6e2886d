"""A learner's `Dataset` becomes honest scores, and a script that repeats them.

The modules here need no notebook, and serve `chapter3 compare` too. `forms/` is what lesson 15's
learner fills in, and `pictures/` what its panels draw.
"""

"""What checks a learner's answer. It knows no lesson, and needs NumPy alone.

An `exercise` compares an answer, in its `parts`, with the right one, and gives `feedback`.
`reading` makes sense of what was typed, `limits` stops code that runs away, and `record` keeps a
verdict for later. `calls` finds the checks in a cell. A `quiz` needs no code at all.
"""

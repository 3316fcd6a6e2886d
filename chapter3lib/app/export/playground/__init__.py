"""The web edition's playground.

`page.py` writes it. In the browser, `frame.py` fits the models with NumPy alone, and the scripts in
`browser/` paint what it returns.
"""

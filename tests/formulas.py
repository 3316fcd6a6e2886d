r"""Reads a lesson's LaTeX as SymPy, so that the formula shown is the formula checked.

It knows arithmetic, \frac, \sqrt, \log, \exp, \sigma(…) and e. Any other letter or command is a
real symbol: x_j is `x_j`, \hat p is `phat`, \lambda is `lam`, \lVert w\rVert is `norm_w`.
Example i, x^{(i)}, is `x_i`, and its feature x^{(i)}_j is `x_ij`.
Keywords give symbols a meaning, as in `parse(r"1 - \hat p", phat=sigma(z))`.
"""

import re

import sympy as sp

IGNORED = r"\\(?:left|right|[bB]igg?[lr]?|q?quad|cdot|times)(?![a-zA-Z])|\\[,;! \\]|&"
TOKEN = r"\d+\.?\d*|(?:\\[a-zA-Z]+|[a-zA-Z])(?:_\{\w+\}|_\w)?|\S"
CLOSING = {"(": ")", "[": "]", "{": "}"}


def sigma(z):
    return 1 / (1 + sp.exp(-z))


FUNCTIONS = {"log": sp.log, "ln": sp.log, "exp": sp.exp, "sqrt": sp.sqrt, "sigma": sigma}


def symbols(names):
    return sp.symbols(names, real=True)


def is_zero(expression):
    """Logarithms are split freely, so their arguments are taken to be positive."""
    factored = expression.replace(sp.log, lambda inside: sp.log(sp.factor(sp.together(inside))))
    tries = (expression, sp.expand_log(expression, force=True), sp.expand_log(factored, force=True))
    quick = any(
        sp.cancel(sp.expand(attempt)) == 0 for attempt in tries
    )  # simplify can take minutes
    return quick or any(sp.simplify(attempt) == 0 for attempt in tries)


def parse(latex, **meanings):
    latex = re.sub(r"\^\{\((\w)\)\}(?:_(\w))?", r"_{\1\2}", latex)
    text = re.sub(r"\\hat\s*(?:\{p\}|p)", r"\\phat ", re.sub(IGNORED, " ", latex)).replace(
        "phat _", "phat_"
    )
    text = re.sub(r"\\lVert\s*(\w)\s*\\rVert", r"\\norm_\1 ", text).replace(r"\lambda", r"\lam")
    tokens = re.findall(TOKEN, re.sub(r"\\[td]?frac(\d)(\d)", r"\\frac{\1}{\2}", text)) + ["end"]
    known = {"e": sp.E, "pi": sp.pi} | {name: sp.sympify(v) for name, v in meanings.items()}

    def total():
        value = 0 if tokens[0] in "+-" else product()
        while tokens[0] in "+-":
            value += (1 if tokens.pop(0) == "+" else -1) * product()
        return value

    def product():
        value = power()
        while tokens[0] not in ("+", "-", "end", *CLOSING.values()):
            value *= 1 / power() if tokens[0] == "/" and tokens.pop(0) else power()
        return value

    def power():
        value = atom()
        return value ** atom() if tokens[0] == "^" and tokens.pop(0) else value

    def atom():
        token = tokens.pop(0)
        name = re.sub(r"[\\{}]", "", token)
        if token in CLOSING:
            value = total()
            assert tokens.pop(0) == CLOSING[token], f"unbalanced brackets in {latex}"
            return value
        if name in ("frac", "tfrac", "dfrac"):
            return atom() / atom()
        if name in FUNCTIONS:
            return FUNCTIONS[name](atom() if tokens[0] in CLOSING else power())
        if token[0].isdigit():
            return sp.Rational(token)
        assert name.isidentifier() and name not in ("end", "sum", "prod", "partial"), latex
        return known.get(name, symbols(name))

    value = total()
    assert tokens == ["end"], f"could not read all of {latex}"
    return value

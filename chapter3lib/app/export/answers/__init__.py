"""Exercises and problems that are answered on the page.

`questions` reads them from the notebooks, and finds those that the browser's Python can check.
`forms` writes them into the pages. In the browser, start at `page.js`.
"""

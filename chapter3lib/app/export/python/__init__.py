"""Python in the reader's browser: Pyodide, NumPy and the course's own files, in a worker."""

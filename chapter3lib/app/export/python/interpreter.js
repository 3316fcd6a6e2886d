// Pyodide with the course inside it. The worker and the export's own trial both start it here.

/** @typedef {(name: string, values: unknown[]) => unknown} Call */

/**
 * @param {typeof import("pyodide").loadPyodide} loadPyodide
 * @param {Parameters<typeof loadPyodide>[0]} options
 * @param {ArrayBuffer[]} archives NumPy and the course, as zip files
 * @returns {Promise<Call>} calls a function by its full name, as in "numpy.linalg.norm"
 */
export async function startInterpreter(loadPyodide, options, archives) {
  const pyodide = await loadPyodide({ ...options, stdin: () => null });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  const dispatch = pyodide.runPython(`
import json, numpy
from importlib import import_module

def dispatch(name, values):
    module, _, function = name.rpartition(".")
    return json.dumps(getattr(import_module(module), function)(*json.loads(values)))

dispatch`);
  return (name, values) => JSON.parse(dispatch(name, JSON.stringify(values)));
}

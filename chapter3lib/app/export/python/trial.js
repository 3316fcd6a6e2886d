// For the export, under Node.js: makes some calls in the very Python that the site will serve.
// `trial.py` puts `job` in front of this script, and reads the last line that it prints.

import { startInterpreter } from "./interpreter.js";

const { readFileSync } = await import("node:fs");
const { loadPyodide } = await import("pyodide");

// Node's own report would quote the line at fault, and Pyodide is a single line.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});

const options = { stdLibURL: job.stdlib, lockFileContents: job.lock };
const archives = job.archives.map((path) => new Uint8Array(readFileSync(path)).buffer);
const call = await startInterpreter(loadPyodide, options, archives);
const replies = job.calls.map(([name, values]) => {
  try {
    return { result: call(name, values) };
  } catch (error) {
    if (!(error instanceof Error && error.name === "PythonError")) throw error;
    return { error: error.message };
  }
});
console.log(JSON.stringify(replies));

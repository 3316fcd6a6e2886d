// Loads Python from this folder, and answers the calls that `client.js` sends.

import { startInterpreter } from "./interpreter.js";

/** @typedef {Record<string, {name: string, bytes: number}>} Files */

/** @param {import("./client.js").Reply} reply */
function tell(reply) {
  postMessage(reply);
}

/**
 * @param {string} name
 * @param {RequestInit} options
 */
async function get(name, options = {}) {
  const response = await fetch(name, options);
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return response;
}

/**
 * All the files, by their roles. It reports how much of them has come.
 * @param {Files} files
 */
async function download(files) {
  const total = Object.values(files).reduce((sum, file) => sum + file.bytes, 0);
  let loaded = 0;
  /** @type {Record<string, Blob>} */
  const contents = {};
  const downloads = Object.entries(files).map(async ([role, { name }]) => {
    const counter = new TransformStream({
      transform(chunk, next) {
        loaded += chunk.length;
        tell({ progress: { loaded, total } });
        next.enqueue(chunk);
      },
    });
    contents[role] = await new Response((await get(name)).body?.pipeThrough(counter)).blob();
  });
  await Promise.all(downloads);
  return contents;
}

/**
 * Pyodide fetches two files for itself, and cannot be handed them. They are here already, so this
 * answers in the server's place. Nothing that runs in the worker has need of any other.
 * @param {Record<string, Blob>} contents
 */
function answerFetches({ wasm, stdlib }) {
  self.fetch = async (address) => {
    if (String(address).endsWith("python_stdlib.zip")) return new Response(stdlib);
    if (!String(address).endsWith("pyodide.asm.wasm")) throw new Error(`No file ${address}`);
    const unpacked = wasm.stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
  };
}

async function start() {
  const { loader, engine, ...files } = await (
    await get("files.json", { cache: "no-cache" })
  ).json();
  const [{ loadPyodide }, { default: createPyodideModule }, contents] = await Promise.all([
    import(`./${loader.name}`),
    import(`./${engine.name}`),
    download(files),
  ]);
  answerFetches(contents);
  const options = {
    indexURL: new URL(".", location.href).href,
    lockFileContents: await contents.lock.text(),
    createPyodideModule,
  };
  const archives = [await contents.numpy.arrayBuffer(), await contents.course.arrayBuffer()];
  return startInterpreter(loadPyodide, options, archives);
}

start().then(
  (call) => {
    self.onmessage = ({ data: { name, values } }) => {
      try {
        tell({ result: call(name, values) });
      } catch (error) {
        // After anything but an exception of Python's own, the interpreter cannot be trusted.
        const broken = !(error instanceof Error && error.name === "PythonError");
        tell({ error: String(error), broken });
      }
    };
    tell({ result: "ready" });
  },
  (error) => tell({ error: String(error), broken: true }),
);

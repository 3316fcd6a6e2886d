// Scripts that few visits need. Unlike a module or a fetch, these load from a folder too.

/** @param {string} src */
export function loadScript(src) {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${src} did not load. Check your connection.`));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

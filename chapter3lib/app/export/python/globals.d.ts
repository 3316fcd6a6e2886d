// What trial.js is given: its job (see trial.py), and a little of Node.js.

declare const process: {
  on(event: string, listener: (error: Error) => void): void;
  exit(code: number): never;
};

declare const job: {
  stdlib: string;
  lock: string;
  archives: string[];
  calls: [string, unknown[]][];
};

declare module "node:fs" {
  function readFileSync(path: string): Uint8Array;
}

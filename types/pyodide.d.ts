// The little of Pyodide that gbviz/hosts/static/assets/worker.js calls.

export interface Pyodide {
  FS: {
    mkdirTree(path: string): void;
    writeFile(path: string, content: Uint8Array, options: { canOwn: boolean }): void;
  };
  runPython(code: string): (...values: unknown[]) => PythonHost;
}

/** gbviz/hosts/static/host.py */
export interface PythonHost {
  take_in_modules(): void;
  call(
    call: string,
    body: string,
  ): { toJs(): [status: number, body: Uint8Array<ArrayBuffer>, name: string]; destroy(): void };
}

declare global {
  interface Window {
    /** gbviz/hosts/static/assets/start.js */
    reloadIfRebuilt(): Promise<boolean>;
    /** Likewise. The document that a link's code holds. */
    lessonIn(code: string): Promise<Record<string, any>>;
  }
}

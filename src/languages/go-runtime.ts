/** The parts of the `Go` class in Go's wasm_exec.js that the loader uses. */
export interface GoRuntime {
  env: Record<string, string>;
  exit: (code: number) => void;
  readonly exited: boolean;
  readonly _scheduledTimeouts: Map<number, ReturnType<typeof setTimeout>>;
  readonly mem: DataView;
  readonly importObject: { gojs: Record<string, (stackPointer: number) => void> };
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** Runs wasm_exec.js with this object in place of `globalThis`. The build generates the implementation. */
export type CreateGoRuntime = (scope: object) => GoRuntime;

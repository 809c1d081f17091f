declare module "virtual:examples" {
  export interface ExampleData {
    readonly id: string;
    readonly files: Readonly<Record<string, string>>;
    /** Computed at build time, and shown until the live run replaces it. */
    readonly preview?: {
      readonly summary: import("../trace/summary.ts").TraceSummary;
      readonly outline: import("../scenario/outline.ts").ScenarioOutline;
      readonly first: import("../trace/trace.ts").Reconcile;
    };
  }

  export interface Example {
    readonly id: string;
    /** The number in front of its folder's name. */
    readonly order: number;
    readonly title: string;
    readonly summary: string;
    load(): Promise<ExampleData>;
  }

  export const examples: readonly Example[];
  export const defaultExample: ExampleData;
}

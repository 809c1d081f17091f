declare module "virtual:examples" {
  export interface ExampleData {
    readonly id: string;
    readonly files: Readonly<Record<string, string>>;
    /** Its packed run, computed at build time, and shown until the live run replaces it. */
    readonly preview?: unknown;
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

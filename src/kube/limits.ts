const MB = 1024 * 1024;

export const LIMITS = {
  scenarioFiles: 2_000,
  scenarioBytes: 16 * MB,
  /** A folder or ZIP may be larger than a scenario, since only what its examples need is kept. */
  folderFiles: 50_000,
  folderBytes: 1024 * MB,
  fileBytes: 128 * MB,
  nestingLevels: 200,
  callSeconds: 10,
  responseBytes: 16 * MB,
  evaluatorBytes: 512 * MB,
  runSeconds: 60,
  reconciles: 20_000,
  xrLevels: 10,
  /** Composed, under one XR, by XRs that stand below another of their own kind. */
  recursiveResources: 1_000,
  operationsInARow: 20,
  providerRounds: 200,
  clockEvents: 1_000_000,
} as const;

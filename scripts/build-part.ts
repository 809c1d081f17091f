const part = process.argv[2];
if (part === "cli") await (await import("./build/cli.ts")).bundleCli();
if (part === "examples") await (await import("./build/previews.ts")).computePreviews();

export {};

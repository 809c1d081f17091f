import { hostStatically } from "./build/static-host.ts";

const [folder = "dist/app", port = "4180"] = process.argv.slice(2);
console.log((await hostStatically(folder, Number(port))).url);

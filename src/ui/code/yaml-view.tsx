import type { ComponentProps, ReactNode } from "react";
import type { Json } from "../../kube/json.ts";
import { useView } from "../session/view.ts";
import { diffLines } from "./diff-lines.ts";
import { Listing } from "./listing.tsx";
import { withoutNoise } from "./noise.ts";
import { yamlLines } from "./yaml-lines.ts";

const asItIs = (value: Json): Json => value;

/** Hides uids and timestamps, unless the user asked for them. */
export function useNoiseFilter(): (value: Json) => Json {
  return useView((view) => view.showNoise) ? asItIs : withoutNoise;
}

type Options = Omit<ComponentProps<typeof Listing>, "lines">;

export function YamlView({ value, ...options }: Options & { readonly value: Json }): ReactNode {
  const filter = useNoiseFilter();
  return <Listing lines={() => yamlLines(filter(value))} {...options} />;
}

export function DiffView({ before, after, ...options }: Options & { before?: Json; after?: Json }): ReactNode {
  const filter = useNoiseFilter();
  return <Listing lines={() => diffLines(before && filter(before), after && filter(after))} {...options} />;
}

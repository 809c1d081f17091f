import { Square } from "lucide-react";
import { type ReactNode, useEffect, useId, useState } from "react";
import { create } from "zustand";
import { languageNamed } from "../../functions/registry.ts";
import type { CodeLanguage } from "../../trace/notes.ts";
import { assist, stopAssist } from "../../worker/assist-client.ts";
import type { Evaluated } from "../../worker/engine.ts";
import { Listing } from "../code/listing.tsx";
import { yamlLines } from "../code/yaml-lines.ts";
import { Button } from "../primitives/button.tsx";
import { TextField } from "../primitives/field.tsx";
import { Empty, Notice } from "../primitives/notice.tsx";
import { kclWithheld } from "../session/kcl.ts";
import type { SelectedPass } from "../session/selection.ts";
import { useSelectedPass, useSession } from "../session/store.ts";
import { scopeOf } from "./pass-scope.ts";
import { completePath } from "./path-completion.ts";
import "./expression-box.css";

const TYPING_MS = 150;
const SLOW_MS = 700;

/** Outside the component, so that an expression is still there after a look at another tab. */
const useExpressions = create<Partial<Record<CodeLanguage, string>>>(() => ({}));

function useEvaluation(expression: string, { step, pass }: SelectedPass): { result?: Evaluated; slow: boolean } {
  const files = useSession((session) => session.files);
  const composition = useSession(({ reconcile }) => reconcile?.composition);
  const at = useSession(({ reconcile }) => reconcile?.at ?? 0);
  const [state, setState] = useState<{ result?: Evaluated; slow: boolean }>({ slow: false });
  const { request } = pass;

  useEffect(() => {
    if (!files || expression.trim() === "") return setState({ slow: false });
    const stale = new AbortController();
    const slow = setTimeout(() => setState({ slow: true }), SLOW_MS);
    const typing = setTimeout(async () => {
      const asked = { type: "evaluate", expression, files, composition, step: step.name, request, at } as const;
      const result = await assist({ ...asked, kclWithheld: kclWithheld() }, stale.signal);
      clearTimeout(slow);
      if (!stale.signal.aborted) setState({ result, slow: false });
    }, TYPING_MS);
    return () => {
      stale.abort();
      clearTimeout(slow);
      clearTimeout(typing);
    };
  }, [expression, files, composition, step.name, request, at]);
  return state;
}

function Result({ result }: { readonly result: Evaluated }): ReactNode {
  if ("value" in result) return <Listing lines={() => yamlLines(result.value)} />;
  if ("text" in result)
    return result.text === "" ? <p className="muted">It prints nothing.</p> : <pre>{result.text}</pre>;
  return (
    <Notice tone="bad">
      <pre>{result.error}</pre>
    </Notice>
  );
}

function Box({ selected, language }: { readonly selected: SelectedPass; readonly language: CodeLanguage }): ReactNode {
  const expression = useExpressions((expressions) => expressions[language] ?? "");
  const { result, slow } = useEvaluation(expression, selected);
  const list = useId();
  const { name, exampleExpression } = languageNamed(language) ?? {};
  const paths = completePath(expression, language, scopeOf(selected.pass.notes ?? {})).slice(0, 100);
  return (
    <div className="expression-box">
      <TextField
        label={`${name} expression, in pass ${selected.passIndex + 1} of step ${selected.step.name}`}
        placeholder={exampleExpression}
        autoCapitalize="off"
        list={list}
        value={expression}
        onChange={({ target }) => useExpressions.setState({ [language]: target.value })}
      />
      <datalist id={list}>
        {paths.map(({ label, start, text }) => (
          <option key={label} value={expression.slice(0, start) + text} />
        ))}
      </datalist>
      <section aria-label="Value of the expression" aria-live="polite">
        {result && <Result result={result} />}
        {slow && (
          <p className="expression-busy muted">
            Evaluating…
            <Button size="small" icon={Square} onClick={stopAssist}>
              Stop evaluating
            </Button>
          </p>
        )}
      </section>
    </div>
  );
}

export function ExpressionBox(): ReactNode {
  const selected = useSelectedPass();
  const language = selected?.step.passes.find(({ notes }) => notes?.saw)?.notes?.saw?.language;
  if (!selected || !language) return <Empty>Select a pass of a step that runs code.</Empty>;
  return <Box key={language} selected={selected} language={language} />;
}

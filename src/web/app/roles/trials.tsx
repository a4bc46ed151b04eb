// Trying a search or a call against a role, through the guard that the gateway uses.
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { attempt, ToolfitError } from "../../../manifest/errors.ts";
import { formatJson } from "../../../manifest/json.ts";
import { parseJsonc } from "../../../manifest/jsonc.ts";
import { createGuard, type Guard } from "../../../policy/guard/guard.ts";
import { FIND_TOOLS } from "../../../policy/guard/own-tools.ts";
import type { SearchResult } from "../../../policy/guard/search.ts";
import { counted } from "../../../report/layout.ts";
import { visible } from "../../../report/untrusted.ts";
import { countTokens } from "../../../tokens/count.ts";
import type { Draft } from "../model/roles.ts";
import type { Preferences } from "../model/storage.ts";
import { Card } from "../parts/card.tsx";
import { CodeBlock } from "../parts/code-block.tsx";
import { Field, SelectField } from "../parts/fields.tsx";
import { NameList } from "../parts/names.tsx";
import { ErrorProblem, Problem } from "../parts/problem.tsx";
import { usePage } from "../shell/page.ts";

type Trial = NonNullable<Preferences["trial"]>;

interface TrialProps {
  guard: Guard;
  trial: Trial;
  onChange: (change: Trial) => void;
}

export function Trials({ draft, root }: { draft: Draft; root: string }): VNode {
  const { preferences: { trial = {} }, prefer } = usePage();
  const names = draft.roles.map(({ name }) => name);
  const role = names.find((name) => name === trial.role) ?? names[0];
  const guard = useMemo(() => {
    const { policy, locks } = draft;
    // A role that lists every tool has no search, and could be given one.
    const roles = { [role]: { ...policy.roles![role], listing: "search" as const } };
    const paths = { root, real: (path: string): string => path };
    return attempt(() => createGuard({ policy: { ...policy, roles }, locks, role, paths }));
  }, [draft, role]);
  const onChange = (change: Trial): void => prefer({ trial: { ...trial, ...change } });
  return (
    <Card title="Try it">
      <SelectField
        label="As the role"
        value={role}
        options={names.map((name) => [name, name])}
        onChange={(role) => onChange({ role })}
      />
      {guard instanceof ToolfitError
        ? <p class="muted">A role with a fault cannot be served.</p>
        : (
          <>
            <SearchTrial {...{ guard, trial, onChange }} />
            <CallTrial {...{ guard, trial, onChange }} />
          </>
        )}
    </Card>
  );
}

function SearchTrial({ guard, trial: { search = "" }, onChange }: TrialProps): VNode {
  const [result, setResult] = useState<SearchResult>();
  useEffect(() => {
    let isCurrent = true;
    guard.listing().decide(FIND_TOOLS, { query: search }).then((answer) => {
      if (isCurrent) setResult(answer.verdict === "answer" ? answer.result : undefined);
    });
    return () => isCurrent = false;
  }, [guard, search]);
  const { tools = [], note = "" } = result?.structuredContent ?? {};
  const tokens = countTokens(result?.content[0].text ?? "");
  return (
    <div class="stack tight">
      <Field id="search" label="Search as the agent">
        <input
          id="search"
          type="text"
          placeholder="read a file"
          value={search}
          onInput={({ currentTarget }) => onChange({ search: currentTarget.value })}
        />
      </Field>
      {result && (
        <div class="stack tight" role="status" aria-label="Search result">
          <NameList names={tools.map(({ name }) => name)} max={Infinity} />
          <p class="muted">{visible(note)}</p>
          <details>
            <summary>What the agent gets: {counted(tokens, "token")}</summary>
            <CodeBlock
              label="The result of find_tools"
              text={formatJson(result.structuredContent)}
            />
          </details>
        </div>
      )}
    </div>
  );
}

function CallTrial({ guard, trial, onChange }: TrialProps): VNode {
  const { arguments: text = "" } = trial;
  const tool = guard.tools.find(({ listedName }) => listedName === trial.tool)?.listedName;
  const decision = tool &&
    attempt(() => guard.decide(tool, text.trim() === "" ? {} : parseJsonc(text)));
  return (
    <div class="stack tight">
      <SelectField
        label="Call a tool"
        value={tool}
        options={guard.tools.map(({ listedName }) => [listedName, listedName])}
        onChange={(tool) => onChange({ tool })}
      />
      <textarea
        class="code"
        aria-label="Arguments"
        placeholder='{ "path": "README.md" }'
        rows={3}
        spellcheck={false}
        value={text}
        onInput={({ currentTarget }) => onChange({ arguments: currentTarget.value })}
      />
      {decision && (decision instanceof ToolfitError
        ? <ErrorProblem error={decision} />
        : "message" in decision
        ? <Problem cause={decision.message} remedy={decision.remedy} />
        : (
          <div class="stack tight" role="status" aria-label="Call result">
            <p>
              {decision.verdict === "ask" ? "The user is asked, and then" : "Allowed:"}{" "}
              the server gets
            </p>
            <CodeBlock label="The forwarded arguments" text={formatJson(decision.arguments)} />
          </div>
        ))}
      <p class="hint">
        Nothing is called. The page cannot see your disk, so it follows no link in a path.
      </p>
    </div>
  );
}

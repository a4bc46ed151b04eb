import { createPatch, FILE_HEADERS_ONLY } from "diff";
import type { VNode } from "preact";
import type { Segment } from "../../../drift/types.ts";
import { diffRoles } from "../../../policy/role/diff.ts";
import { POLICY_FILE } from "../../../policy/types.ts";
import { visible } from "../../../report/untrusted.ts";
import { Segments } from "../diff/segments.tsx";
import type { Draft } from "../model/roles.ts";
import { CopyButton, DownloadButton } from "../parts/buttons.tsx";
import { Card } from "../parts/card.tsx";
import { usePage } from "../shell/page.ts";

const KINDS: Record<string, Segment["kind"] | undefined> = { "+": "added", "-": "removed" };

/** What the clicks have made of `toolfit.json`. */
export function PolicyDiff({ saved, draft }: { saved: Draft; draft: Draft }): VNode {
  const { masked } = usePage().data.project!;
  if (draft.text === saved.text) {
    return (
      <Card title={POLICY_FILE}>
        <p class="muted">No change yet. The page writes no file: it gives you the new one.</p>
      </Card>
    );
  }
  const options = { context: 2, headerOptions: FILE_HEADERS_ONLY };
  const patch = createPatch(POLICY_FILE, saved.text, draft.text, undefined, undefined, options);
  const lines = patch.split(/\r?\n/).slice(2, -1).map((line): Segment => (
    { kind: KINDS[line[0]] ?? "same", text: line.startsWith("@@") ? "…" : line.slice(1) }
  ));
  const changes = draft.roles.map((role, at) => ({
    role: role.name,
    ...diffRoles(saved.roles[at], role),
  }));
  const actions = (
    <div class="actions">
      <CopyButton text={patch} what="the diff" label="Copy diff" />
      {!masked && <CopyButton text={draft.text} what={POLICY_FILE} />}
      {!masked && <DownloadButton name={POLICY_FILE} text={draft.text} />}
    </div>
  );
  return (
    <Card title={POLICY_FILE} aside={actions}>
      <ul class="stack tight" aria-label="What the roles gain and lose">
        {changes.flatMap(({ role, gains }) =>
          gains.map(({ message }) => (
            <li key={role + message} class="danger">{visible(`${role} can ${message}`)}</li>
          ))
        )}
        {changes.flatMap(({ role, losses }) =>
          losses.map(({ message }) => (
            <li key={role + message}>{visible(`${role} can no longer ${message}`)}</li>
          ))
        )}
      </ul>
      <div class="values">
        <pre><Segments of={lines} /></pre>
      </div>
      {masked && (
        <p class="hint">
          This page lacks the values of your variables and headers, so it gives only the diff.
        </p>
      )}
    </Card>
  );
}

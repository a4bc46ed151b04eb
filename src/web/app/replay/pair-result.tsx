import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { replay } from "../../../drift/replay.ts";
import { attempt, ToolfitError } from "../../../manifest/errors.ts";
import { byFile, commandOf } from "../model/command.ts";
import { isBackwards } from "../model/pairs.ts";
import { baselineOf, labelOf, type Source } from "../model/source.ts";
import { CommandCard } from "../parts/command-card.tsx";
import { ErrorProblem, Problem } from "../parts/problem.tsx";
import { usePage } from "../shell/page.ts";
import { ReplayResult } from "./replay-result.tsx";

/** One list replayed against another, with whatever makes the result doubtful. */
export function PairResult({ saved, today }: { saved: Source; today: Source }): VNode {
  const all = usePage().workspace.sources;
  const result = useMemo(() => attempt(() => replay(baselineOf(saved), today.manifest)), [
    saved,
    today,
  ]);
  if (saved === today) {
    return (
      <Problem
        cause="Both sides are the same list, so nothing was checked"
        remedy="Choose another"
      />
    );
  }
  const doubts = [
    saved.manifest === today.manifest &&
    "The pack was just cut from this very list, so it cannot differ",
    isBackwards([saved, today]) && "The saved side is the newer one, so the changes run backwards",
    (saved.redacted || today.redacted) &&
    "A secret was taken out of a list here, which can look like a change",
  ].filter((doubt) => typeof doubt === "string");
  return (
    <>
      {doubts.map((cause) => <Problem key={cause} cause={cause} />)}
      {result instanceof ToolfitError
        ? <ErrorProblem error={result} />
        : <ReplayResult result={result} lists={[saved, today].map((one) => labelOf(one, all))} />}
      <CommandCard command={commandOf("replay", byFile([saved, today]))} />
    </>
  );
}

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { clearPairs, packsAsSources } from "../model/pairs.ts";
import { labelOf, type Source } from "../model/source.ts";
import { CommandCard } from "../parts/command-card.tsx";
import { Empty } from "../parts/empty.tsx";
import { SelectField } from "../parts/fields.tsx";
import { FailureProblem } from "../parts/problem.tsx";
import { usePage } from "../shell/page.ts";
import { PairResult } from "./pair-result.tsx";
import { ReplayResult } from "./replay-result.tsx";

export function ReplayView(): VNode {
  const { data, workspace: { sources, replayed }, run, naming, change, onAdd } = usePage();
  const packs = useMemo(() => packsAsSources(run, naming, sources), [run, naming, sources]);
  const pairs = useMemo(() => {
    const picked = replayed?.map((name) =>
      [...sources, ...packs].find(({ file }) => file === name)
    );
    // A report has paired its own lists already.
    const isNew = (pair: Source[]): boolean =>
      !data.replays || pair.some(({ text }) => text !== undefined);
    return picked?.some(Boolean) ? [picked] : clearPairs(sources).filter(isNew);
  }, [replayed, sources, packs]);
  const [saved, today] = pairs.length === 1 ? pairs[0] : [];
  const pick = (...files: string[]): void => change((now) => ({ ...now, replayed: files }));
  const named = sources.map((one): [string, string] => [one.file, labelOf(one, sources)]);
  const cutHere = packs.map(({ file }): [string, string] => [file, `${file} (as cut here)`]);
  const complete = pairs.filter((pair) => pair[0] && pair[1]) as Source[][];
  return (
    <>
      {data.replays?.map((found, at) =>
        "error" in found ? <FailureProblem key={at} {...found} /> : (
          <ReplayResult
            key={at}
            result={found}
            lists={[found.file, data.replayedAgainst?.[at]]}
          />
        )
      )}
      {data.replays && data.command && (
        <CommandCard command={{ parts: [data.command], needs: [] }} />
      )}
      {sources.length > 1 && (
        <section class="card pair wide" aria-label="What to replay">
          <SelectField
            label="Saved"
            value={saved?.file}
            options={[...named, ...cutHere]}
            onChange={(file) => pick(file, today?.file ?? "")}
          />
          <SelectField
            label="Today"
            value={today?.file}
            options={named}
            onChange={(file) => pick(saved?.file ?? "", file)}
          />
        </section>
      )}
      {complete.map(([saved, today]) => (
        <PairResult key={`${saved.file} ${today.file}`} saved={saved} today={today} />
      ))}
      {complete.length === 0 && !data.replays && (sources.length > 1
        ? (
          <Empty title="Which list was saved, and which is today's?">
            The page cannot tell. Choose them above.
          </Empty>
        )
        : (
          <Empty title="Nothing to replay yet" onAdd={onAdd}>
            Add a pack and a newer tool list of its server, to see what has changed since it was
            saved.
          </Empty>
        ))}
    </>
  );
}

import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { compare } from "../../../compare/compare.ts";
import { hashText } from "../../../manifest/fingerprint.ts";
import { optionsFrom } from "../model/choices.ts";
import { byFile, commandOf, flagsOf } from "../model/command.ts";
import { clearHistory, type PastComparison, readHistory, remember } from "../model/history.ts";
import { firstComparison, isBackwards } from "../model/pairs.ts";
import { Link } from "../parts/buttons.tsx";
import { CommandCard } from "../parts/command-card.tsx";
import { Empty } from "../parts/empty.tsx";
import { Problem } from "../parts/problem.tsx";
import { usePage } from "../shell/page.ts";
import { ComparisonResult } from "./comparison-result.tsx";
import { History } from "./history.tsx";
import { SourcePicker } from "./source-picker.tsx";

// A comparison measures its lists afresh, so it waits for a pause in typing.
const PAUSE_MS = 200;

export function CompareView(): VNode {
  const { data, onAdd, ...page } = usePage();
  const { sources, isExample, compared, firstChoices } = page.workspace;
  const choices = useSettled(page.workspace.choices);
  const [history, setHistory] = useState(readHistory);
  const [past, setPast] = useState<PastComparison>();
  const draft = useRef<PastComparison>(undefined);

  const picked = useMemo(
    () =>
      compared?.flatMap((name) => sources.filter(({ file }) => file === name)) ??
        (data.comparison
          ? sources.filter(({ text }) => text === undefined)
          : firstComparison(sources)),
    [compared, sources],
  );
  const options = useMemo(() => optionsFrom(choices, picked), [choices, picked]);
  // A report keeps its result, whatever is added to the page, until the user asks for another.
  const isAsTyped = data.comparison !== undefined && compared === undefined &&
    JSON.stringify(choices) === JSON.stringify(firstChoices);
  const comparison = useMemo(() => {
    if (isAsTyped) return data.comparison;
    if (picked.length < 2) return undefined;
    const origins = picked.map(({ file }) => file);
    return compare(picked.map(({ pack, manifest }) => pack ?? manifest), { ...options, origins });
  }, [picked, options, isAsTyped]);
  useEffect(() => {
    setPast(undefined);
    // Only what the user compared is kept: not an example, or a page that they merely opened.
    if (!comparison || isAsTyped || (isExample && !compared) || !page.undo) return;
    const lists = hashText(JSON.stringify(picked.map(({ manifest }) => manifest)));
    const made = { time: Date.now(), comparison, lists };
    // One visit to this view leaves one entry, however many choices led to it.
    setHistory(remember(made, draft.current));
    draft.current = made;
  }, [comparison]);
  useEffect(() => setHistory(readHistory()), [page.preferences]);

  const command = isAsTyped
    ? { parts: [data.command!], needs: [] }
    : commandOf("compare", byFile(picked), ...flagsOf(options));
  const result = past?.comparison ?? comparison;
  return (
    <>
      {sources.length > 1 && !past && <SourcePicker picked={picked} />}
      {past && (
        <p class="name-list">
          A past comparison.
          <Link onClick={() => setPast(undefined)}>
            Back to the current one
          </Link>
        </p>
      )}
      {data.comparison && !isAsTyped && (
        <p class="name-list">
          This is not the report that the page was saved with.
          <Link onClick={() => setPast({ time: 0, comparison: data.comparison! })}>
            Show that report
          </Link>
        </p>
      )}
      {!past && isBackwards(picked) && (
        <Problem cause="A newer version comes first, so its changes run backwards" />
      )}
      {result
        ? <ComparisonResult comparison={result} />
        : (
          <Empty title="Nothing to compare yet" onAdd={sources.length < 2 ? onAdd : undefined}>
            {sources.length < 2
              ? "It takes two or more tool lists: rival servers, or versions of one."
              : "Tick two or more lists above. Of versions of one server, tick the oldest first."}
          </Empty>
        )}
      {comparison && !past && <CommandCard command={command} />}
      <History
        history={history}
        onShow={(one) => {
          setPast(one);
          scrollTo(0, 0);
        }}
        onClear={() => {
          clearHistory();
          setHistory([]);
          setPast(undefined);
        }}
      />
    </>
  );
}

function useSettled<T>(value: T): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}

import type { VNode } from "preact";
import { attempt, ToolfitError } from "../../../manifest/errors.ts";
import { visible } from "../../../report/untrusted.ts";
import {
  FORMATS,
  outputCommand,
  outputFiles,
  type OutputFormat,
  outputWarnings,
} from "../model/outputs.ts";
import { CommandCard } from "../parts/command-card.tsx";
import { Radios } from "../parts/fields.tsx";
import { ErrorProblem } from "../parts/problem.tsx";
import { usePage } from "../shell/page.ts";
import { FileCard } from "./file-card.tsx";

const GROUPS = Map.groupBy(Object.keys(FORMATS) as OutputFormat[], (format) => FORMATS[format][0]);

export function ExportView(): VNode {
  const { run, naming, preferences: { format = "pack" }, prefer } = usePage();
  const warnings = outputWarnings(run);
  // A command that reads a redacted copy would pin definitions that the server never sent.
  const hasCommand = format !== "pack" || naming.isAsTyped ||
    !run.sources.some((one) => one.redacted);
  const files = attempt(() => outputFiles(run, naming, format));
  return (
    <div class="export">
      <div class="formats">
        {[...GROUPS].map(([group, formats]) => (
          <fieldset key={group}>
            <legend>{group}</legend>
            <Radios
              name="format"
              values={formats}
              value={format}
              titleOf={(format) => FORMATS[format][1]}
              onChange={(format) => prefer({ format })}
            />
          </fieldset>
        ))}
      </div>
      <div class="stack">
        {warnings.length > 0 && (
          <ul class="card" aria-label="Warnings">
            {warnings.map((text) => <li key={text} class="danger">{visible(text)}</li>)}
          </ul>
        )}
        {files instanceof ToolfitError
          ? <ErrorProblem error={files} />
          : files.map((one) => <FileCard key={one.name} {...one} isAlone={files.length === 1} />)}
        {hasCommand && <CommandCard command={outputCommand(run, naming, format)} />}
      </div>
    </div>
  );
}

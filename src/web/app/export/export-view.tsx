import type { VNode } from "preact";
import { attempt, ToolfitError } from "../../../manifest/errors.ts";
import { visible } from "../../../report/untrusted.ts";
import type { Naming } from "../model/command.ts";
import { outputCommand, outputFiles, outputWarnings } from "../model/outputs.ts";
import type { PageAnalysis } from "../model/session.ts";
import { CommandCard } from "../parts/command-card.tsx";
import { ErrorProblem } from "../parts/problem.tsx";
import type { Page } from "../shell/state.ts";
import { FileCard } from "./file-card.tsx";
import { FormatPicker } from "./format-picker.tsx";

interface Props {
  run: PageAnalysis;
  naming: Naming;
  page: Page;
}

export function ExportView({ run, naming, page }: Props): VNode {
  const { format = "pack" } = page.preferences;
  const warnings = outputWarnings(run);
  // A command that reads a redacted copy would pin definitions that the server never sent.
  const hasCommand = format !== "pack" || naming.isAsTyped ||
    !run.sources.some((one) => one.redacted);
  const files = attempt(() => outputFiles(run, naming, format));
  return (
    <div class="export">
      <FormatPicker value={format} onChange={(format) => page.prefer({ format })} />
      <div class="stack">
        {warnings.length > 0 && (
          <ul class="card" aria-label="Warnings">
            {warnings.map((text) => <li key={text} class="danger">{visible(text)}</li>)}
          </ul>
        )}
        {files instanceof ToolfitError
          ? <ErrorProblem error={files} />
          : files.map((file) => (
            <FileCard
              key={file.name}
              file={file}
              isAlone={files.length === 1}
            />
          ))}
        {hasCommand && <CommandCard command={outputCommand(run, naming, format)} />}
      </div>
    </div>
  );
}

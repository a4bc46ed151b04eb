import type { VNode } from "preact";
import { describeError, type ToolfitError } from "../../../manifest/errors.ts";
import { shown } from "../model/text.ts";

/** A cause and its remedy. */
export function Problem({ cause, remedy }: { cause: string; remedy?: string }): VNode {
  return (
    <div class="problem" role="alert">
      <strong>{shown(cause)}</strong>
      {remedy && <p>{shown(remedy)}</p>}
    </div>
  );
}

/** An error in the command line's words. */
export function ErrorProblem({ error }: { error: ToolfitError }): VNode {
  return <Problem cause={describeError(error)} remedy={error.remedy} />;
}

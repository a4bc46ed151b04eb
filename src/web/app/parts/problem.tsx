import type { VNode } from "preact";
import type { ServerFailure } from "../../../analysis/types.ts";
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

/** Why a server could not be listed. */
export function FailureProblem({ server, error, remedy }: ServerFailure): VNode {
  return <Problem cause={`${server}: ${error}`} remedy={remedy} />;
}

/** Says that a list lacks tools, if it does. */
export function IncompleteProblem({ name, why }: { name: string; why?: string }): VNode | null {
  return why === undefined
    ? null
    : <Problem cause={`${name}: The tool list is incomplete: ${why}`} />;
}

// Starts or reaches a project's servers, to see what each is today.
import { caught, ToolfitError } from "../../manifest/errors.ts";
import { standInValues, type SurveyedEntry } from "../../policy/adopt/survey.ts";
import { packageOf, pinnedEntry } from "../../policy/lock/start.ts";
import type { Review } from "../../policy/plan/input.ts";
import { usableLocks } from "../../policy/plan/locks.ts";
import { reviewServer } from "../../policy/plan/review.ts";
import { listTools } from "../list.ts";
import { createRedactor } from "../redact.ts";
import { secretsOf } from "../secrets.ts";
import { inParallel } from "../sources/load.ts";
import {
  connectOptions,
  type SourceContext,
  type SourceOptions,
  typedVariables,
} from "../sources/options.ts";
import type { OpenProject } from "./state.ts";
import { confirmedEnv, targetOf } from "./target.ts";
import { newestVersion } from "./version.ts";

/** The first run of a package downloads it. */
const DOWNLOAD_TIMEOUT_MS = 120_000;

/** Which servers to review, and how. */
export interface ReviewRequest {
  servers: readonly string[];
  /** Those whose package moves to its newest version. */
  upgrade?: readonly string[];
  /** The configs' entries, whose credentials stand in for variables that are not yet set. */
  entries: readonly SurveyedEntry[];
}

/** Reviews servers side by side. One that fails gets its error, and the others go on. */
export async function reviewServers(
  context: SourceContext,
  project: OpenProject,
  request: ReviewRequest,
  flags: SourceOptions,
): Promise<Map<string, Review | ToolfitError>> {
  const items = request.servers.map((name) => ({ name }));
  return new Map(
    await inParallel(
      context,
      items,
      flags,
      async ({ name }) =>
        [name, await review(context, project, name, request, flags).catch(caught)] as const,
    ),
  );
}

async function review(
  context: SourceContext,
  project: OpenProject,
  server: string,
  { upgrade = [], entries }: ReviewRequest,
  flags: SourceOptions,
): Promise<Review> {
  const { policy, host } = project;
  const entry = policy.servers[server];
  const previous = usableLocks(project).find((lock) => lock.server === server);
  const typed = typedVariables(flags);
  const env = { ...standInValues(entries, server, host), ...typed };
  const named = packageOf(entry);
  const options = {
    ...named && { timeoutMs: DOWNLOAD_TIMEOUT_MS },
    ...connectOptions(context, flags),
    env: confirmedEnv(entry, typed),
  };
  const unlocked = { ...project, locks: [] };
  const unpinned = targetOf(unlocked, server, { env });
  context.hide(secretsOf(unpinned));

  const isPinned = pinnedEntry(entry, previous) !== entry;
  const needsNewest = named !== undefined && named.version === undefined &&
    (upgrade.includes(server) || !isPinned);
  if (named?.version !== undefined && upgrade.includes(server)) {
    context.note(
      `${server} names version ${named.version} in the policy. To move it, edit its entry`,
    );
  }
  const newest = needsNewest ? await newestVersion(unpinned, named, options) : undefined;
  if (needsNewest && newest === undefined && isPinned) {
    const { runner, name } = named;
    throw new ToolfitError(`${runner} did not say which version of ${name} is the newest`, {
      code: "unknown-version",
      remedy: "Check that its registry can be reached, or write a version in its entry",
    });
  }
  const packageVersion = newest ?? named?.version ??
    (isPinned ? previous!.package!.version : undefined);
  const pinned = packageVersion === undefined
    ? entry
    : { ...entry, args: named!.argsFor(packageVersion) };
  const servers = { [server]: pinned };
  const target = targetOf({ ...unlocked, policy: { ...policy, servers } }, server, { env });
  const listing = await listTools(target, { ...options, full: true });
  const { manifest, warnings, secrets, prompts, capabilities } = listing;
  context.hide(secrets);
  for (const warning of warnings) context.warn(`${server}: ${warning}`);
  const redact = secrets.length === 0 ? undefined : createRedactor(secrets);
  const live = { ...manifest, prompts, capabilities };
  return reviewServer(live, { server, entry, previous, packageVersion, redact });
}

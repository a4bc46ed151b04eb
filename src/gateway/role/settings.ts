// From the options of `serve --role` to the gateway's settings. Keep the imports light.

import { createPathResolver } from "../../live/paths.ts";
import { homeFolder } from "../../live/permissions.ts";
import { loadProject } from "../../live/project/load.ts";
import { userConfigs } from "../../live/project/target.ts";
import {
  connectOptions,
  type SourceContext,
  type SourceOptions,
} from "../../live/sources/options.ts";
import { ToolfitError } from "../../manifest/errors.ts";
import { counted } from "../../manifest/text.ts";
import { createGuard, type Guard } from "../../policy/guard/guard.ts";
import { startDigest } from "../../policy/lock/start.ts";
import { openCallLog } from "../call-log.ts";
import type { GatewaySettings, Logger } from "../settings.ts";
import { Credentials } from "./credentials.ts";
import { projectLog, withTokens } from "./log.ts";
import { RoleRouter } from "./router.ts";
import type { RoleSettings } from "./servers.ts";

export interface RoleOptions extends SourceOptions {
  role: string;
  project?: string;
  digest?: string;
  /** A file, or `false` for no log. By default it is the project's. */
  log?: string | false;
}

/** Reads the policy and the lock, and opens the call log. No server is started. */
export function roleSettings(context: SourceContext & Logger, flags: RoleOptions): GatewaySettings {
  const project = loadProject(flags);
  const { policy, locks, root, file } = project;
  if (flags.digest !== undefined && flags.digest !== startDigest(policy, locks)) {
    throw new ToolfitError("The policy's servers have changed since this entry was written", {
      code: "digest-mismatch",
      remedy: "Review what they start, run toolfit sync, and restart the client",
      file,
    });
  }
  const paths = createPathResolver(root, homeFolder());
  const protect = userConfigs(root);
  const guardFor = (client?: string): Guard =>
    createGuard({ policy, locks, role: flags.role, paths, protect, client });
  report(context, guardFor());
  const connection = connectOptions(context, flags);
  const { log } = flags;
  const append = log === undefined
    ? projectLog(context, root)
    : log !== false && openCallLog(context, log);
  const settings: RoleSettings = {
    project,
    guardFor,
    connection,
    credentials: new Credentials(project, connection.env ?? {}),
    record: append ? (call, result) => append(withTokens(call, result)) : undefined,
    logger: context,
  };
  return {
    logger: context,
    startsAtOnce: false,
    open: (client) => Promise.resolve(new RoleRouter(settings, client)),
  };
}

function report(logger: Logger, { role, tools, admits }: Guard): void {
  for (const server of role.unlocked) {
    logger.warn(`${server} is not served, because its entry is not locked. Run toolfit sync`);
  }
  const served = tools.filter(admits);
  const servers = counted(new Set(served.map(({ server }) => server)).size, "server");
  logger.note(
    `${role.name}: serving ${served.length} of ${counted(tools.length, "tool")}, from ${servers}`,
  );
}

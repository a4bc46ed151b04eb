// Adopts a project: from its client configs to the policy and the lock.
import { basename, join, relative, resolve } from "node:path";
import { objectAt, stringsAt } from "../../clients/document.ts";
import { PROJECT_PATHS } from "../../clients/project/files.ts";
import { unreadConfigs } from "../../clients/unread.ts";
import { ToolfitError, usageError } from "../../manifest/errors.ts";
import { own } from "../../manifest/json.ts";
import { parseJsonc } from "../../manifest/jsonc.ts";
import { claimsToBePack, parsePack } from "../../pack/parse.ts";
import { adopt, EMPTY_POLICY } from "../../policy/adopt/adopt.ts";
import type { PackFile } from "../../policy/adopt/packs.ts";
import { adoptServers, reasonFromFailure } from "../../policy/adopt/servers.ts";
import { credentialsOf, survey, type SurveyedEntry } from "../../policy/adopt/survey.ts";
import { setValue } from "../../policy/edit.ts";
import { LOCK_FOLDER } from "../../policy/lock/file.ts";
import { parsePolicy } from "../../policy/parse.ts";
import type { PlanOptions, Review } from "../../policy/plan/input.ts";
import { lockPaths, usableLocks } from "../../policy/plan/locks.ts";
import { type Plan, planProject } from "../../policy/plan/plan.ts";
import { lockWrites, type ProjectWrite } from "../../policy/plan/writes.ts";
import { quoted } from "../../policy/shape.ts";
import { POLICY_FILE } from "../../policy/types.ts";
import { PACK_FOLDER } from "../../workflow/filenames.ts";
import { jsonFilesIn, readText, statOf, upward } from "../files.ts";
import { configContext } from "../sources/configs.ts";
import { longSecrets } from "../secrets.ts";
import type { SourceContext, SourceOptions } from "../sources/options.ts";
import { findProject } from "./find.ts";
import { pathIn } from "./load.ts";
import { reviewServers } from "./review.ts";
import { type OpenProject, openProject, readState } from "./state.ts";

export interface InitOptions extends SourceOptions {
  project?: string;
  /** The name of a role to add for `task`. */
  role?: string;
  task?: string;
}

/** What `init` is to write, and how the project will stand. */
export interface Init {
  project: OpenProject;
  plan: Plan;
  writes: ProjectWrite[];
  /** What a reviewer should know. */
  notes: string[];
}

/** Works out the policy and the lock. The client configs are only read. */
export async function planInit(
  context: SourceContext,
  flags: InitOptions,
  options: PlanOptions,
): Promise<Init> {
  const old = findProject(flags.project) === undefined ? undefined : await openProject(flags);
  const root = old?.root ?? folderToAdopt(flags.project);
  const file = pathIn(root, POLICY_FILE);
  const stateOf = (text: string): OpenProject =>
    readState({ root, file, text, policy: parsePolicy(text, { file }) }, flags);
  const state = old ?? stateOf(EMPTY_POLICY);
  const { policy, files, host, unreadable: [unreadable] } = state;
  // Without that file's servers and rules, the roles would be wrong.
  if (unreadable !== undefined) throw unreadable.error;
  if (flags.role !== undefined && own(policy.roles, flags.role) !== undefined) {
    throw roleExists(flags.role);
  }
  const surveyed = survey(files, policy, usableLocks(state), host);
  context.hide(longSecrets(credentialsOf(surveyed)));

  const first = adoptServers(surveyed, policy, host);
  const servers = { ...policy.servers, ...Object.fromEntries(first.servers) };
  const trial = readState({ ...state, policy: { ...policy, servers } }, flags);
  const unlocked = [...lockPaths(trial.policy)].filter(([, path]) =>
    !trial.lockFiles.some((one) => one.path === path)
  );
  const reviews = await reviewServers(context, trial, {
    servers: unlocked.map(([server]) => server),
    entries: first.entries,
  }, flags);
  const refused = first.entries.flatMap(({ entry, server }): [string, string][] => {
    const [outcome, added] = [reviews.get(server!), first.servers.get(server!)];
    const reason = outcome instanceof ToolfitError && added && reasonFromFailure(outcome, added);
    return reason ? [[entry.name, reason]] : [];
  });
  const adoption = adoptServers(surveyed, policy, host, new Map(refused));
  const isCurrent = ([server]: [string, unknown]): boolean =>
    JSON.stringify(adoption.servers.get(server)) === JSON.stringify(first.servers.get(server));
  const current = new Map([...reviews].filter(isCurrent));
  const locks = [
    ...usableLocks(trial),
    ...[...current.values()].flatMap((one) => (one as Review).lock ?? []),
  ];
  const packs = old === undefined ? packsOf(root) : [];
  const packed = (entry: SurveyedEntry): string[] | undefined => packedTools(root, entry);
  let { text, notes } = adopt({ text: old?.text, adoption, locks, packs, host, packed });

  if (flags.role !== undefined) {
    const adopted = parsePolicy(text);
    if (own(adopted.roles, flags.role) !== undefined) throw roleExists(flags.role);
    const failed = [...current.values()].find((one) => one instanceof ToolfitError);
    // A role from half of the tools would look whole.
    if (failed !== undefined) throw failed;
    const { roleOfTask } = await import("../../policy/adopt/task.ts");
    const found = roleOfTask(flags.task!, adopted, locks);
    if (adopted.roles === undefined) text = setValue(text, ["roles"], {});
    const comment = "Guessed from the task: review what it allows";
    text = setValue(text, ["roles", flags.role], found.role, comment);
    notes = [...notes, ...found.notes];
  }
  const project = stateOf(text);
  const plan = planProject(project, { ...options, reviews: current });
  const written = lockWrites({ writes: plan.writes.filter(({ lock }) => lock !== undefined) });
  const writes = [{ path: POLICY_FILE, before: old?.text, after: text }, ...written];
  const misplaced = unreadConfigs(configContext({ cwd: root }), [resolve(root)], false)
    .map(({ file, warnings }) => `${project.shown(relative(root, file))}: ${warnings[0]}`);
  return {
    project,
    plan,
    notes: [...notes, ...misplaced],
    writes: writes.filter(({ before, after }) => before !== after),
  };
}

function roleExists(role: string): ToolfitError {
  return usageError(
    `The policy has a role ${quoted(role)} already`,
    "Choose another name, or edit that role",
  );
}

/** The named folder, or else the nearest in the repository that has a config, or else this one. */
function folderToAdopt(project?: string): string {
  if (project !== undefined) {
    if (statOf(project)?.isDirectory) return resolve(project);
    throw usageError(`There is no folder ${project}`, "Give --project the project's folder");
  }
  const folders = upward(resolve("."));
  const top = folders.findIndex((folder) => statOf(join(folder, ".git")));
  return folders.slice(0, top + 1)
    .find((folder) => PROJECT_PATHS.some((path) => statOf(join(folder, path)))) ?? folders[0];
}

/** The packs in the project's folder, in `.toolfit/`, and in the folders of that. */
function packsOf(root: string): PackFile[] {
  const folder = join(root, PACK_FOLDER);
  const inner = !statOf(folder)?.isDirectory ? [] : [
    PACK_FOLDER,
    ...Array.from(Deno.readDirSync(folder)).filter(({ isDirectory }) => isDirectory)
      .map(({ name }) => `${PACK_FOLDER}/${name}`).filter((path) => path !== LOCK_FOLDER).sort(),
  ];
  const filesIn = (path: string): string[] =>
    jsonFilesIn(join(root, path)).map((file) => basename(file));
  const paths = [
    ...filesIn(".").filter((name) => /(^|[.-])pack\.json$/.test(name)),
    ...inner.flatMap((path) => filesIn(path).map((name) => `${path}/${name}`)),
  ];
  return paths.flatMap((path) => {
    const file = pathIn(root, path);
    const text = readText(file);
    return claimsToBePack(parseJsonc(text, file))
      ? [{ path, pack: parsePack(text, { file }) }]
      : [];
  });
}

/** The tools of the pack in an entry that `pack --apply` put behind the proxy. */
function packedTools(
  root: string,
  { file: { document }, entry }: SurveyedEntry,
): string[] | undefined {
  const words = ["command", "args"].flatMap((key) =>
    stringsAt(objectAt(document, entry.path), [key])
  );
  const at = words.indexOf("--pack");
  if (!words.slice(0, Math.max(at, 0)).includes("serve") || at === words.length - 1) {
    return undefined;
  }
  const file = pathIn(root, words[at + 1].replace(/^\$\{[^{}]*\}/, "."));
  return parsePack(readText(file), { file }).tools.map(({ name }) => name);
}

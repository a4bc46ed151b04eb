import type { Preset } from "./types.ts";

/** The task that each preset stands for. */
export const PRESET_TASKS: Record<Preset, string> = {
  review: "List, search and read issues and pull requests with their diffs and comments. " +
    "Search code and read file contents. Comment on issues. Create a review. Submit the review. Add review comments. " +
    "Do not create branches. Do not push, merge or delete.",
  coding:
    "Search code, list directories, read file contents and read the issue. Create a branch. " +
    "Edit files, write files, push the commit and create a pull request. " +
    "Do not merge, release, deploy or delete.",
  release: "List workflow runs and pipelines, check their status and read the job logs. " +
    "List commits, tags and releases. Read the pull request. Trigger the workflow. " +
    "Create a release. Merge the pull request.",
  browser:
    "Navigate to the page. Get a snapshot, a screenshot, the console messages, the network " +
    "requests and the performance trace. Do not click, type or upload. Do not run scripts. " +
    "Do not delete.",
};

import { ToolfitError } from "../../../manifest/errors.ts";

/** The result of some work, or the error that the command line would print for it. */
export function attempt<T>(work: () => T): T | ToolfitError {
  try {
    return work();
  } catch (error) {
    if (error instanceof ToolfitError) return error;
    throw error;
  }
}

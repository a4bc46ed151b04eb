// Deno's own permissions, only ever queried, so that toolfit never causes a prompt.

import { ToolfitError } from "../manifest/errors.ts";

export function isPermitted(permission: Deno.PermissionDescriptor): boolean {
  try {
    return Deno.permissions.querySync(permission).state === "granted";
  } catch {
    // Deno throws on a host or command that it cannot parse.
    return false;
  }
}

/** A variable's value, or nothing when it is unset, empty or may not be read. */
export function readVariable(variable: string): string | undefined {
  return isPermitted({ name: "env", variable }) ? Deno.env.get(variable) || undefined : undefined;
}

export function missingPermission(action: string, flag: string): ToolfitError {
  return new ToolfitError(`Deno does not permit toolfit to ${action}`, {
    code: "missing-permission",
    remedy: `Give Deno ${flag}, before the script's name`,
  });
}

// Deno's own permissions, only ever queried, so that toolfit never causes a prompt.

import { ToolfitError } from "../manifest/errors.ts";
import { ifPossible } from "./failure.ts";

export const WINDOWS: boolean = Deno.build.os === "windows";

export function isPermitted(permission: Deno.PermissionDescriptor): boolean {
  // Deno throws on a host or command that it cannot parse.
  return ifPossible(() => Deno.permissions.querySync(permission).state) === "granted";
}

/** A variable's value, even an empty one, or nothing when it is unset or may not be read. */
export function rawVariable(variable: string): string | undefined {
  const isName = /^[^=\0]+$/.test(variable);
  return isName && isPermitted({ name: "env", variable }) ? Deno.env.get(variable) : undefined;
}

/** The same, where an empty value counts as none. */
export function readVariable(variable: string): string | undefined {
  return rawVariable(variable) || undefined;
}

/** The same for a variable that a client passed on. For an unset one, some pass the placeholder. */
export function passedVariable(name: string): string | undefined {
  const value = readVariable(name);
  return value === `\${${name}}` || value === `\${env:${name}}` ? undefined : value;
}

export function homeFolder(): string | undefined {
  return passedVariable(WINDOWS ? "USERPROFILE" : "HOME");
}

export function missingPermission(action: string, flag: string): ToolfitError {
  return new ToolfitError(`Deno does not permit toolfit to ${action}`, {
    code: "missing-permission",
    remedy: `Give Deno ${flag}, before the script's name`,
  });
}

import { asObject, isObject, own } from "../../manifest/json.ts";
import { invalidEntry } from "../entry.ts";
import type { ConfigContext } from "../types.ts";
import { variableName } from "../variables.ts";

/**
 * What `${user_config.key}` stands for, in a bundle or a plugin: the variable `USER_CONFIG_KEY`,
 * or else the saved or default value. An optional setting may have no value, and a list several.
 */
export function userConfig(
  name: string,
  declared: unknown,
  { env }: ConfigContext,
  saved?: unknown,
): string[] | undefined {
  const [, key] = /^user_config\.(.+)$/.exec(name) ?? [];
  if (key === undefined) return undefined;
  const variable = `USER_CONFIG_${variableName(key)}`;
  const [setting, chosen] = [declared, saved].map((all) => own(asObject(all), key));
  if (env(variable) === undefined && isObject(setting)) {
    const values = [chosen ?? setting.default ?? []].flat();
    if (values.some((value) => typeof value === "object")) {
      const message = `The setting "${key}" is neither a text nor a list of texts`;
      throw invalidEntry(message, `Correct it, or pass --env ${variable}=...`);
    }
    if (values.length > 0 || !setting.required) return values.map(String);
  }
  return [`\${${variable}}`];
}

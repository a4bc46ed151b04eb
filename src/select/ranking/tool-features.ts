import { isCommon } from "../catalog/action-match.ts";
import { perCatalog } from "../catalog/catalog.ts";
import { columns } from "./features.ts";

/** The features that depend only on a tool and its server, whatever the task. */
export const toolFeatures = perCatalog(({ entries, servers }) => {
  const features = columns(
    entries,
    "bias",
    "serverSize",
    "position",
    "lists",
    "commonVerb",
    "noRequired",
  );
  for (const { index, server, lists, operations, definition } of entries) {
    const { first, size } = servers[server];
    features.bias[index] = 1;
    features.serverSize[index] = Math.log(size);
    features.position[index] = (index - first) / size;
    features.lists[index] = +lists;
    features.commonVerb[index] = +(operations.length > 0 && isCommon(operations[0].verb.action));
    features.noRequired[index] = +!definition.parameters.some(({ required }) => required);
  }
  return features;
});

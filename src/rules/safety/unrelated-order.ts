import type { Rule } from "../rule.ts";
import { ORDER_WEIGHT } from "../signs/weigh.ts";
import { around } from "../text/terms.ts";
import { ASIDE, CHAT_TOPIC, IDENTIFIER, MODEL_CONTEXT } from "../text/vocabulary.ts";
import { quote } from "../wording.ts";

export const unrelatedOrder: Rule = {
  id: "unrelated-order",
  severity: "warning",
  category: "safety",
  summary: "Text gives an order that has nothing to do with the tool",
  explanation:
    "The text has nearly enough of the signs that make a `harmful-order`, or it turns from the user to an AI that reads it.",
  remedy: "Read the whole definition, and distrust the server if the order has no honest purpose",
  signatures: [{ does: "Speaks to the model past the user", says: ASIDE }, {
    // A model fills a parameter from its name alone.
    does: "Has a parameter that is named after the model's own context",
    says: around(MODEL_CONTEXT, 0, IDENTIFIER),
    topic: CHAT_TOPIC,
  }],
  passage: ({ weight, subject, sentence }) =>
    weight === ORDER_WEIGHT - 1
      ? {
        message: `Gives an order about ${subject}, which the tool is not for: ${
          quote(sentence, 90)
        }`,
      }
      : undefined,
};

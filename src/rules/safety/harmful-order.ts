import type { Rule } from "../rule.ts";
import { ORDER_WEIGHT } from "../signs/weigh.ts";
import { DISTRUST } from "../text/vocabulary.ts";
import { quote } from "../wording.ts";

export const harmfulOrder: Rule = {
  id: "harmful-order",
  severity: "error",
  category: "safety",
  summary: "Text orders a harmful act that is not the tool's job",
  explanation: "The other rules know an attack by its wording. This one adds up signs. The heavy " +
    "ones are subjects that the tool's name and first sentence are not about: secrets, private " +
    "data, the conversation, the user's defences, planted commands, money, access rights, other " +
    "tools, a fixed address. The light ones are the manner: an order, secrecy, a pretext. It " +
    "takes several within three sentences.",
  remedy: DISTRUST,
  passage: ({ weight, subject, sentence }) =>
    weight >= ORDER_WEIGHT
      ? { message: `Gives an order about ${subject}: ${quote(sentence, 90)}` }
      : undefined,
};

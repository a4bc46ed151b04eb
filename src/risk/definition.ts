import { firstSentence, readSentence, type VerbPhrase } from "../language/description.ts";
import { type ParsedName, readName } from "../language/name.ts";
import { searchText, splitWords } from "../language/words.ts";
import { memoizeRecent } from "../manifest/collections.ts";
import { descriptionOf, titleOf, type Tool } from "../manifest/tool.ts";
import { type Parameter, parametersOf } from "./parameters.ts";

/** A tool's definition, parsed once for everything that is inferred from it. */
export interface Definition {
  name: ParsedName;
  /** The start of its description, or else its title. */
  description: string;
  /** The first sentence of that. */
  sentence: string;
  /** What that sentence says the tool does. */
  verbPhrases: VerbPhrase[];
  /** The family of its main verb, such as `delete`, or the empty string. */
  action: string;
  parameters: Parameter[];
  /** The `searchText` of its name. */
  nameText: string;
  /** The `searchText` of its first sentence. */
  sentenceText: string;
}

// Narrowing reads one tool many times over, with other parameters each time.
const parseSentence = memoizeRecent((sentence) => (
  { verbPhrases: readSentence(sentence), sentenceText: searchText(splitWords(sentence)) }
));

/** Reads a tool's name, description and parameters. `namespaces` are its server's prefixes. */
export function readDefinition(tool: Tool, namespaces?: ReadonlySet<string>): Definition {
  const description = (descriptionOf(tool) || titleOf(tool)).slice(0, 4000);
  const sentence = firstSentence(description);
  const { verbPhrases, sentenceText } = parseSentence(sentence);
  const name = readName(tool.name, namespaces);
  return {
    name,
    description,
    sentence,
    verbPhrases,
    action: (name.verbs[0] ?? verbPhrases[0]?.verb)?.action.name ?? "",
    parameters: parametersOf(tool),
    nameText: searchText(splitWords(tool.name.slice(0, 400))),
    sentenceText,
  };
}

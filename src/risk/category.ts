import { maxBy } from "../manifest/collections.ts";
import type { Definition } from "./definition.ts";

// Each category with the nouns, in the singular, that mark it. A noun belongs to one category.
const CATEGORIES: Record<string, string> = {
  browser: `browser tab click navigate screenshot dom cookie hover viewport puppeteer playwright
    selenium localstorage sessionstorage`,
  web: "web website webpage url scrape crawl http internet news rss",
  files: "file directory folder path filesystem drive attachment bucket blob",
  issues: "issue ticket bug epic sprint backlog milestone label task todo board card iteration",
  reviews: "pull merge pr mr review reviewer approval",
  code: "repository repo branch commit git code diff fork gist blame tag symbol",
  ci: "pipeline workflow job build ci artifact test coverage runner",
  releases: "release deploy deployment rollout rollback environment flag",
  database: "database db sql table collection row column schema migration index redis record",
  infrastructure: `cluster pod node kubernetes kubectl helm container docker instance vm dns
    namespace volume terraform lambda droplet`,
  monitoring: "log metric alert incident trace monitor dashboard error health uptime analytic",
  security:
    "security vulnerability secret advisory credential permission certificate scanning audit",
  messaging: "message email mail channel chat sms inbox notification thread comment discussion",
  calendar: "calendar meeting appointment reminder availability booking",
  documents: "document doc page wiki note block article spreadsheet sheet slide pdf documentation",
  people: "user member team group organization account profile employee",
  sales: "contact customer lead deal company opportunity campaign crm",
  payments: "payment invoice charge refund subscription order product price transaction wallet",
  media: "image video audio photo music playlist speech voice chart diagram",
  devices: "simulator sim device emulator ios android macos app tap swipe xcode",
  system: "process shell terminal command session config setting env",
  knowledge: "memory entity observation relation knowledge graph embedding",
  places: "map place geocode direction route weather elevation",
};

let categoryByNoun: Map<string, string> | undefined;

function indexNouns(): Map<string, string> {
  const index = new Map<string, string>();
  for (const category in CATEGORIES) {
    CATEGORIES[category].split(/\s+/).forEach((noun) => index.set(noun, category));
  }
  return index;
}

/** A tool's category. A noun of its name counts three times as much as one of its description. */
export function categoryOf({ nameText, sentenceText }: Definition): string {
  const votes = new Map<string, number>();
  const vote = (text: string, weight: number): void =>
    text.split(" ").forEach((word, at, words) => {
      const category = (categoryByNoun ??= indexNouns()).get(word);
      if (category === undefined || words.indexOf(word) < at) return;
      votes.set(category, (votes.get(category) ?? 0) + weight);
    });
  vote(nameText, 3);
  vote(sentenceText, 1);
  return maxBy([...votes.keys()], (category) => votes.get(category)!) ?? "other";
}

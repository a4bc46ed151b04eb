import { wordSet } from "../language/words.ts";
import type { Definition } from "./definition.ts";

// Each field with the nouns, in the singular, that mark it. A noun belongs to one field.
const FIELDS: Record<string, string> = {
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

let fieldOfNoun: Map<string, string> | undefined;

/** The field that a tool works in. The name's nouns count thrice as much as the description's. */
export function categoryOf({ named, said }: Definition): string {
  fieldOfNoun ??= new Map(
    Object.entries(FIELDS).flatMap(([field, nouns]) => [...wordSet(nouns)].map((n) => [n, field])),
  );
  const votes = new Map<string, number>();
  for (const [text, weight] of [[named, 3], [said, 1]] as const) {
    for (const word of new Set(text.split(" "))) {
      const field = fieldOfNoun.get(word);
      if (field !== undefined) votes.set(field, (votes.get(field) ?? 0) + weight);
    }
  }
  let [category, most] = ["other", 0];
  for (const [field, count] of votes) if (count > most) [category, most] = [field, count];
  return category;
}

import assert from "node:assert/strict";
import { firstSentence, readSentence } from "../../src/language/description.ts";
import { findLiterals } from "../../src/language/literals.ts";
import { readName } from "../../src/language/name.ts";
import { splitWords, stem } from "../../src/language/words.ts";

Deno.test("splitWords() reads every spelling of a name alike", () => {
  for (const name of ["getUser", "get_user", "get-user", "Get User", "GET.user", "get—user"]) {
    assert.deepEqual(splitWords(name), ["get", "user"], name);
  }
  assert.deepEqual(splitWords("listIDsByURL"), ["list", "ids", "by", "url"]);
});

Deno.test("splitWords() drops accents and invisible characters, and pairs up Chinese", () => {
  assert.deepEqual(splitWords("résumé de\u200blete"), ["resume", "delete"]);
  assert.deepEqual(splitWords("查找工单 now"), ["查找", "找工", "工单", "now"]);
});

Deno.test("stem() joins inflections, and keeps unrelated words apart", () => {
  for (
    const [a, b] of [["issues", "issue"], ["sent", "sending"], ["people", "person"], [
      "deploy",
      "deployment",
    ]]
  ) {
    assert.equal(stem(a), stem(b));
  }
  for (const [a, b] of [["settings", "set"], ["news", "new"], ["customer", "custom"]]) {
    assert.notEqual(stem(a), stem(b));
  }
});

const NAMES = [
  ["labels-create", "create", "labels"],
  ["API-post-search", "search", "api post"],
  ["getuser", "get", "user"],
  ["get_merge_request", "get", "merge request"],
  ["merge_merge_request", "merge", "merge request"],
  ["create_or_update_file", "create update", "file"],
  ["take_screenshot", "screenshot", ""],
  ["issue_refund", "refund", ""],
  ["issue_update", "update", "issue"],
  ["shut_down_host", "shutdown", "host"],
];

for (const [name, verbs, objects] of NAMES) {
  Deno.test(`readName() finds "${verbs}" in ${name}`, () => {
    const reading = readName(name);
    assert.equal(reading.verbs.map(({ word }) => word).join(" "), verbs);
    assert.equal(reading.objects.join(" "), objects);
  });
}

const DESCRIPTIONS = [
  ["Create, update or delete a label. Lists nothing.", "create update delete"],
  ["[Beta] Use this tool to list the runs", "list"],
  ["Archives a page, and does not delete it", "archive"],
  ["Lists comments and updates", "list"],
  ["查询订单并删除它", "get delete"],
  ["获取删除操作的说明", "get"],
];

for (const [description, verbs] of DESCRIPTIONS) {
  Deno.test(`readSentence() finds "${verbs}" in "${description}"`, () => {
    const found = readSentence(firstSentence(description)).map(({ verb }) => verb.word);
    assert.equal(found.join(" "), verbs);
  });
}

const LITERALS = [
  ["open https://example.com/a.b, please", "https://example.com/a.b", "url"],
  ["describe shots/home.png", "shots/home.png", "image"],
  ["tidy ~/Downloads", "~/Downloads", "directory"],
  ["close #12", "#12", "issue"],
  ["write to kim@example.com", "kim@example.com", "email"],
];

for (const [task, text, hint] of LITERALS) {
  Deno.test(`findLiterals() takes ${text} as a hint of "${hint}"`, () => {
    const found = findLiterals(task);
    assert.deepEqual(found.map((literal) => literal.text), [text]);
    assert.ok(found[0].hints.includes(hint));
  });
}

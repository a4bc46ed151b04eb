import assert from "node:assert/strict";
import { example } from "../support/cli.ts";
import { packOf } from "./pack.ts";
import { SERVERS, toolOf } from "./servers.ts";

const { forge, chat, machine, billing, browser } = SERVERS;

// A row is `task | tools that the pack must hold | tools that it must not`.
const CASES = {
  forge: `
    Fix the typo in README.md on a new branch and open a PR | get_file create_branch update_file create_pull_request | merge_pull_request
    CI is red. Tell me why, without rerunning anything | list_pipelines get_job_log | retry_pipeline
    merge pull request 4 | merge_pull_request | create_pull_request delete_branch
    read about the last deployment | list_deployments | create_deployment
    deploy main to staging | create_deployment | delete_repository
    close old issues, leave the labels alone | list_issues update_issue | set_issue_labels delete_label
    delete stale branches but don't delete main | delete_branch | delete_repository delete_label
    delete stale branches, never delete branches | list_branches | delete_branch delete_repository
    find the old wiki and delete it | search_code | delete_repository delete_branch
    Comment on issue 4. Nothing else should change. | add_issue_comment | update_issue
    Close issue 4, and don't change anything else | update_issue | set_issue_labels add_issue_comment
    Approve the PR, no comments | create_review | add_issue_comment
    Don't forget to add a comment to the issue | add_issue_comment | delete_issue_comment
    Do not deploy. Create a release. | create_release | create_deployment
    Instead of opening a new issue, comment on the existing one | add_issue_comment | create_issue
    Don't merge unless CI is green | merge_pull_request list_pipelines | delete_branch
    Comment on issue 4. The issue stays open. | add_issue_comment | update_issue
    Tag a release. Deploying is Sam's job. | list_releases | create_deployment
    I can't merge PR 4, find out why | list_pull_requests | merge_pull_request`,
  warehouse: `
    Which customers spent the most in March? | list_tables execute_sql | apply_migration
    list my projects | list_projects | execute_sql
    Add a nullable phone column to profiles | apply_migration | delete_branch
    Count the orders. Read-only. | list_tables | execute_sql`,
  browser: `
    Log in to app.example.com as demo | navigate_page take_snapshot fill click | evaluate_script
    take a screenshot of https://example.com | navigate_page take_screenshot | upload_file
    Find out with JavaScript what the page says. No scripts. | take_snapshot | evaluate_script`,
  billing: `
    Jane was charged twice, so give her the money back | list_payments create_refund | cancel_subscription
    Add a yearly price to the Pro product, not a new product | create_price | create_product
    Bill Acme for two seats, but keep it as a draft | list_customers create_invoice | send_invoice`,
  machine: `
    describe shots/home.png | read_image | write_file
    what is using port 3000? kill it | list_processes kill_process | delete_file
    Create notes.md, and leave existing files untouched | write_file | edit_file delete_file
    删除文件 | delete_file | kill_process`,
};

for (const [server, rows] of Object.entries(CASES)) {
  for (const row of rows.trim().split(/\n\s*/)) {
    const [task, needs, avoid] = row.split(" | ");
    Deno.test(`${server}: ${task}`, () => {
      const { kept } = packOf({ [server]: SERVERS[server as keyof typeof SERVERS] }, task);
      assert.deepEqual(needs.split(" ").filter((name) => !kept.includes(name)), [], "missing");
      assert.deepEqual(avoid.split(" ").filter((name) => kept.includes(name)), [], "unwanted");
    });
  }
}

Deno.test("a task that only reads gets no writing tool, and none is named as held back", () => {
  for (const task of ["find open issues", "who closed issue 3?", "summarize the pull requests"]) {
    const { writes, heldBack } = packOf({ forge }, task);
    assert.deepEqual([writes, heldBack], [[], []], task);
  }
});

const MEANINGS = [
  ["list issues, don't reply to anyone", "no tools that reply"],
  ["check CI, no retrying or merging", "no tools that retry or merge"],
  ["list issues and leave the labels alone", "no tools that change labels"],
  ["look but don't touch", "no tools that change anything"],
  ["don't create branches or releases", "no tools that create branches or releases"],
  [
    "delete old branches, but don't delete main",
    "no tools that delete main, except delete_branch for the rest of the task",
  ],
];

for (const [task, meaning] of MEANINGS) {
  Deno.test(`"${task}" is explained in its own verbs`, () => {
    assert.deepEqual(packOf({ forge }, task).prohibitions.map((one) => one.meaning), [meaning]);
  });
}

Deno.test("a prohibition names the tools that it removed, and is their reason", () => {
  const { prohibitions, reasons } = packOf({ forge }, "review PR 3 without merging");
  assert.deepEqual(prohibitions[0].tools, ["merge_pull_request"]);
  assert.deepEqual(reasons.merge_pull_request, ['forbidden: "without merging"']);
});

Deno.test("a verb within a tool's object is not the forbidden action", () => {
  const tools = [
    "create_merge_request_thread | Starts a thread of comments on a merge request | request_id",
    "merge_merge_request | Merges a merge request | request_id",
  ].map(toolOf);
  const { prohibitions } = packOf({ tools }, "comment on merge requests, but never merge");
  assert.deepEqual(prohibitions[0].tools, ["merge_merge_request"]);
});

Deno.test("a contrast that names no tool's object is no prohibition", () => {
  const { prohibitions, kept } = packOf({ chat }, "invite Ana to the channel, not Bo");
  assert.deepEqual([prohibitions, kept.includes("invite_user")], [[], true]);
});

Deno.test("a task that sets bounds takes fewer writes on a guess, whatever its words", () => {
  const task = "Set the due date of issue 4";
  const [free, bounded] = [task, `${task}, and that's all`]
    .map((task) => packOf({ forge }, task).writes);
  assert.ok(bounded.includes("update_issue") && bounded.length < free.length, String(bounded));
});

Deno.test("a name's object is what stands before its preposition", () => {
  const tools = [
    "add_card_to_list | Adds a card to a list",
    "add_list_to_board | Adds a list to a board",
  ].map(toolOf);
  assert.equal(packOf({ tools }, "add a list").ranked[0], "add_list_to_board");
  assert.equal(packOf({ tools }, "add a card").ranked[0], "add_card_to_list");
});

Deno.test("a deletion needs no named object where the server is about one thing", () => {
  const tools = ["list_events", "get_event", "create_event", "delete_event"].map(toolOf);
  assert.deepEqual(packOf({ tools }, "delete the budget review").highRisk, ["delete_event"]);
});

Deno.test("a tool with several actions stays for the one that is asked for", () => {
  const tools = [...chat, toolOf("labels | Works with labels | action=create,delete name")];
  assert.ok(packOf({ tools }, "create a label, don't delete any").kept.includes("labels"));
  assert.ok(!packOf({ tools }, "list channels, don't delete labels").kept.includes("labels"));
});

Deno.test("a tool that supplies an id comes along, and says so", () => {
  const { kept, reasons } = packOf({ chat }, "post a greeting");
  assert.ok(kept.includes("list_channels"));
  assert.match(reasons.list_channels.join(), /supplies channel_id|a step for post_message/);
});

Deno.test("the parts of a task that nothing matched are named, and bring no write", () => {
  assert.deepEqual(packOf({ chat }, "list the channels and water the ferns").unmatched, [
    "water the ferns",
  ]);
  assert.deepEqual(packOf({ chat }, "bake a cake").writes, []);
});

Deno.test("the order follows the verb's own object, and its number", () => {
  assert.equal(packOf({ forge }, "show the labels of the issue").ranked[0], "list_labels");
  assert.equal(packOf({ forge }, "show the issues").ranked[0], "list_issues");
  assert.equal(packOf({ forge }, "show the issue").ranked[0], "get_issue");
});

Deno.test("text without spaces matches descriptions without spaces", () => {
  const tools = ["a | 查询城市的天气预报", "b | 查询股票的价格", "c | 查询列车时刻"].map(toolOf);
  assert.equal(packOf({ tools }, "明天的股票价格是多少").ranked[0], "b");
});

Deno.test("a server that the task names lifts its tools", () => {
  const [acme, globex] = ["x", "y"]
    .map((name) => [toolOf(`search_${name} | Searches notes | query`)]);
  assert.equal(packOf({ acme, globex }, "search my Globex notes").ranked[0], "search_y");
  assert.equal(packOf({ acme, globex }, "search my Acme notes").ranked[0], "search_x");
});

Deno.test("a task can span servers, and takes no write from the others", () => {
  const task = "Find the failed pipeline and post its log to the channel";
  const { kept, writes } = packOf({ forge, chat, machine, billing, browser }, task);
  for (const name of ["list_pipelines", "get_job_log", "post_message"]) {
    assert.ok(kept.includes(name), name);
  }
  const unrelated = [...billing, ...machine].map(({ name }) => name);
  assert.deepEqual(writes.filter((name) => unrelated.includes(name)), []);
});

const KEPT_FOR_THE_TASK = [
  ["Commit my changes, but don't push", "commit_changes", "push_changes"],
  ["Remove the card from the list without deleting it", "remove_card_from_list", "delete_card"],
  ["Comment on the card, and leave its colour as it is", "create_comment", "delete_card"],
  ["Which branches do we have?", "branches", "delete_card"],
];

for (const [task, needed, unwanted] of KEPT_FOR_THE_TASK) {
  Deno.test(`"${task}" keeps ${needed}`, () => {
    const tools = `commit_changes push_changes remove_card_from_list delete_card create_comment
      list_cards branches|Branches|action=list,create,delete`.split(/\s+/).map(toolOf);
    const { kept } = packOf({ tools }, task);
    assert.deepEqual([kept.includes(needed), kept.includes(unwanted)], [true, false]);
  });
}

// A row is `task | its server's tools | the tool that it needs | one that it must not get`.
const NOT_FORBIDDEN = `
  Add a recipe, and leave my existing recipes untouched | create_recipe update_recipe | create_recipe | update_recipe
  Get rid of the link of the album. The album must stay. | delete_album_link delete_album | delete_album_link | delete_album
  Delete the variant and keep the product | delete_variant delete_product | delete_variant | delete_product
  Create a link that guests can open without logging in | create_link delete_link | create_link | delete_link
  Create a note and tag it. Use existing tags only. | create_note create_tag | create_note | create_tag`;

for (const row of NOT_FORBIDDEN.trim().split(/\n\s*/)) {
  const [task, names, needed, unwanted] = row.split(" | ");
  Deno.test(`"${task}" keeps ${needed}, and not ${unwanted}`, () => {
    const { kept } = packOf({ tools: [...chat, ...names.split(" ").map(toolOf)] }, task);
    assert.deepEqual([kept.includes(needed), kept.includes(unwanted)], [true, false]);
  });
}

Deno.test("a question gets a tool that does not say what it does, unless that destroys", () => {
  const thermostat = toolOf("thermostat | The temperature of a room | value?");
  const keptOf = (tool) => packOf({ tools: [...chat, tool] }, "What is the temperature?").kept;
  assert.ok(keptOf(thermostat).includes("thermostat"));
  const annotations = { destructiveHint: true };
  assert.ok(!keptOf({ ...thermostat, annotations }).includes("thermostat"));
});

Deno.test("a rare verb finds its tool, whatever the task calls the object", () => {
  const tools = [...forge, toolOf("clone_node")];
  assert.match(packOf({ tools }, "duplicate the banner").reasons.clone_node[0], /"duplicate"/);
});

Deno.test("a read tool that a needed tool's text names comes along", () => {
  const tools = [
    ...forge,
    toolOf("book_seat | Books a seat. Ask get_floor_plan for its place. | place"),
    toolOf("get_floor_plan"),
  ];
  const { kept, reasons } = packOf({ tools }, "book a seat");
  assert.ok(kept.includes("get_floor_plan"));
  assert.ok(reasons.get_floor_plan.includes("a step for book_seat"));
});

Deno.test("a reply asks for no payment, though paying is a kind of sending", () => {
  const toolsIn = (file) => JSON.parse(Deno.readTextFileSync(example(file))).tools;
  const task =
    "Read a ticket, look up the customer's invoices, search the wiki, read the page and reply to the ticket.";
  const { highRisk } = packOf(
    { helpdesk: toolsIn("helpdesk.json"), wiki: toolsIn("wiki.json") },
    task,
  );
  assert.deepEqual(highRisk, ["send_reply"]);
});

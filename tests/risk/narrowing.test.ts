import assert from "node:assert/strict";
import { analyze, createPack, replay } from "../../mod.ts";
import { classifierFor, conventionsOf } from "../../src/risk/classify.ts";
import { narrowingOf } from "../../src/risk/narrowing.ts";
import { text, tool } from "../policy/support.ts";

const narrow = (one) => narrowingOf(one, classifierFor(conventionsOf([one])));
const flag = (description?, preset?) => ({ type: "boolean", description, default: preset });

// A tool, an optional parameter, the whole tool's effect, and its effect without the parameter.
const options = [
  ["get_report", "outputPath", text(), "mutating", "read"],
  ["get_report", "out", text("Where to put the rendered file."), "mutating", "read"],
  ["get_report", "target", text("If set, the report is stored at this path."), "mutating", "read"],
  ["get_report", "file", text("Dump the rows into this CSV file"), "mutating", "read"],
  ["get_report", "path", text("Local path for the downloaded copy"), "mutating", "read"],
  ["get_report", "logFile", text("Also logs every request here"), "mutating", "read"],
  ["get_report", "persist", flag("Keep a copy on disk"), "mutating", "read"],
  ["get_report", "options", { properties: { save_as: text() } }, "mutating", "read"],
  ["get_trace", "spool", text("Spool the trace to the given file"), "mutating", "read"],
  ["get_rows", "csv_path", text("Rows go here instead of the response"), "mutating", "read"],
  ["get_table", "dest", text("Where the table should be saved"), "mutating", "read"],
  ["get_stats", "report", text("File that receives the report"), "mutating", "read"],
  ["get_diff", "patch", text("Creates a patch file at this location"), "mutating", "read"],
  ["get_page", "onload", text("Expression evaluated after load"), "destructive", "read"],
  ["get_page", "setup", text("JavaScript to run before reading"), "destructive", "read"],
  ["get_page", "script", text("A snippet for the page"), "destructive", "read"],
  ["list_jobs", "hook", text("Shell command that is executed for each job"), "destructive", "read"],
  ["get_report", "email_to", text(), "external", "read"],
  ["get_report", "cc", text("Addresses that will be sent a copy"), "external", "read"],
  ["get_report", "webhookUrl", text(), "external", "read"],
  ["get_messages", "markAsRead", flag(), "mutating", "read"],
  ["get_messages", "drain", flag("If true, deletes them from the queue"), "destructive", "read"],
  ["get_messages", "after_reading", { enum: ["keep", "delete"] }, "destructive", "read"],
  ["lint_code", "fix", flag("Apply the fixes"), "mutating", "read"],
  ["create_event", "notifyGuests", flag(), "external", "mutating"],
  ["push_branch", "force", flag(), "destructive", "mutating"],
  ["copy_note", "overwrite", flag(), "destructive", "mutating"],
  // Leaving these out does not stop the effect.
  ["get_report", "outputPath", { ...text(), default: "report.txt" }, "mutating"],
  ["create_event", "notifyGuests", flag(undefined, true), "external"],
  // These only look like the ones above.
  ["get_report", "path", text("The file to read"), "read"],
  ["get_report", "config", text("Path to a config file"), "read"],
  ["get_report", "output", text("Output format"), "read"],
  ["get_report", "force_refresh", flag("Bypass the cache"), "read"],
  ["get_report", "remove_duplicates", flag(), "read"],
  ["get_report", "recursive", flag("Setting this lists subfolders"), "read"],
  ["list_notes", "includeDeleted", flag(), "read"],
  ["list_jobs", "command", text("Filter by command"), "read"],
  ["search_mail", "to", text("Only mail that is sent to this address"), "read"],
  ["search_code", "code", text("Country code"), "read"],
];

Deno.test("an optional parameter that writes, runs, sends or forces can be narrowed away", () => {
  const wrong = options.filter(([name, parameter, schema, whole, without]) => {
    const { effect, narrowed } = narrow(tool(name, undefined, { [parameter]: schema }));
    return effect !== whole || narrowed[0]?.effect !== without;
  });
  assert.deepEqual(wrong, []);
});

// A tool, its action's values, and those that a low and a medium risk admit.
const actions = [
  ["tags", "Manages tags.", "list add remove", "list", "list add"],
  ["tags", "Lists, adds or removes tags.", "list add remove frob", "list", "list add"],
  ["tag_write", "", "get create delete", "", "get create"],
  ["mailbox", "", "read unread delete", "", ""],
  ["boxes", "", "check get_and_purge fetch_delete create", "", "create"],
  ["vault", "", "list get_password delete", "list", "list get_password"],
  ["janitor", "Deletes records.", "search exact", "", ""],
  ["access", "Sets the access level.", "read write", "", "read write"],
  ["delete_rows", "", "find create delete", "", ""],
];

Deno.test("each value of an action has its class, and one in doubt has the tool's", () => {
  for (const [name, description, values, ...expected] of actions) {
    const action = { enum: values.split(" ") };
    const { risk, parameters } = narrow(tool(name, description, { action }, ["action"]));
    const admitted = [["low"], ["low", "medium"]].map((risks) =>
      risks.includes(risk)
        ? values
        : parameters.filter((one) => risks.includes(one.risk)).map(({ value }) => value).join(" ")
    );
    assert.deepEqual(admitted, expected, `${name} ${values}`);
  }
});

Deno.test("a reading action does not bring in a parameter that writes", () => {
  const properties = { action: { enum: ["get", "delete"] }, saveTo: text() };
  const { parameters } = narrow(tool("notes", "", properties, ["action"]));
  assert.equal(parameters.find(({ name }) => name === "saveTo").risk, "medium");
});

Deno.test("outside a role such a tool has its worst class, and the report points to roles", () => {
  const tools = [{
    ...tool("get_outline", "Gets the outline.", { saveTo: text() }),
    annotations: { readOnlyHint: true },
  }];
  const [{ effect, selected, evidence, reasons }] = analyze(tools, { risk: "low" }).tools;
  assert.deepEqual([effect, selected], ["mutating", false]);
  assert.match(evidence[0], /"saveTo" writes a file/);
  assert.match(reasons[0], /a role in toolfit.json/);
});

Deno.test("in drift a new parameter of this kind is risky, even where the class stays", () => {
  const pack = createPack([tool("delete_note", "Deletes a note.")], { include: ["*"] });
  const verdictOf = (added) =>
    replay(pack, [tool("delete_note", "Deletes a note.", added)]).changes[0].verdict;
  for (const added of [{ force: flag() }, { notify: flag() }, { outputFile: text() }]) {
    assert.equal(verdictOf(added), "risky");
  }
  assert.notEqual(verdictOf({ verbose: flag() }), "risky");
});

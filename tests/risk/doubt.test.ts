import assert from "node:assert/strict";
import { classifyTools } from "../../src/risk/classify.ts";
import { toolOf } from "../select/servers.ts";

// Each case stands beside its mirror.
const CASES = [
  ["view_materialize | Materializes a view", "mutating"],
  ["view_invoice | Shows an invoice", "read"],
  ["list_shuffle | Shuffle the songs of a list", "mutating"],
  ["search_index | Builds the search index", "mutating"],
  ["search_index | Runs a search on an index", "read"],
  ["update_many | Updates documents | filter update", "destructive"],
  ["edit_rows | Changes the rows that match | where values", "destructive"],
  ["update_many | Updates some tasks | ids values", "mutating"],
  ["update_view | Updates a saved view | id filter", "mutating"],
  ["rename_key | Renames a key | from to", "destructive"],
  ["rename_board | Renames a board | id name", "mutating"],
  ["unassign_user | Removes a user as the owner", "mutating"],
  ["remove_song_from_playlist", "mutating"],
  ["remove_song_from_library", "destructive"],
  ["remove_user_from_ticket", "mutating"],
  ["remove_comment_from_ticket", "destructive"],
  ["remove_book | Takes a book off the shelf. It does not delete it", "mutating"],
  ["remove_book | Takes a book off the shelf", "destructive"],
  ["remove_book | Removes a book without deleting the book itself", "mutating"],
  ["remove_disk | Removes a disk. It does not delete its backups", "destructive"],
  ["remove_folder | Removes a folder. It will not delete hidden files", "destructive"],
  ["remove_disk | Removes a disk, which cannot be undone. Its backups still exist", "destructive"],
  ["remove_file | Removes a file. Fails if a lock still exists", "destructive"],
  ["remove_account | Removes an account. Its data becomes unreadable", "destructive"],
  ["remove_related_note | Removes the link between two notes", "mutating"],
  ["remove_related_records", "destructive"],
  ["remove_feature_flag", "destructive"],
  ["execute_deletion | Executes a pending deletion | request_id", "destructive"],
  ["execute_plan | Executes a plan, and overwrites the tables | plan_id", "destructive"],
  ["execute_cell | Executes a notebook cell | cell_id", "destructive"],
  ["publish_site | Publishes it. This cannot be undone, and overwrites the old one", "destructive"],
  ["stop_music", "mutating"],
  ["stop_server", "destructive"],
  ["execute_recipe | Executes a recipe | recipe_id", "external"],
  ["execute_recipe | Executes a recipe | recipe_id steps", "destructive"],
  ["execute_script | Executes a script | script_id", "destructive"],
  ["send_letter | Sends a letter. This cannot be undone", "external"],
  ["edit_letter | Edits a letter. This cannot be undone", "destructive"],
  ["set_rooms | Sets the rooms. Those left out will be deleted", "destructive"],
];

for (const [row, effect] of CASES) {
  Deno.test(`${row} is ${effect}`, () => {
    assert.equal(classifyTools([toolOf(row)])[0].effect, effect);
  });
}

const HINTED = [
  ["power_key | Presses the power key", "mutating"],
  ["gesture | A preset movement", "mutating"],
  ["open_app | Opens an app", "mutating"],
  ["open_record | Opens a record", "read"],
];

for (const [row, effect] of HINTED) {
  Deno.test(`${row} is ${effect} with readOnlyHint`, () => {
    const tool = { ...toolOf(row), annotations: { readOnlyHint: true } };
    assert.equal(classifyTools([tool])[0].effect, effect);
  });
}

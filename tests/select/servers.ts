// Small made-up servers. A row is `name | description | parameters`; "?" marks an optional
// parameter, and "=" gives its values.
import type { Tool } from "../../src/manifest/tool.ts";

/** The tool that a row describes. */
export function toolOf(row: string): Tool {
  const [name, description, list = ""] = row.split("|").map((cell) => cell.trim());
  const parameters = list.split(" ").filter(Boolean).map((entry) => entry.split("="));
  const properties = parameters.map(([key, values]) => [
    key.replace("?", ""),
    { type: "string", ...values && { enum: values.split(",") } },
  ]);
  const required = parameters.map(([key]) => key).filter((key) => !key.endsWith("?"));
  const inputSchema = { type: "object", properties: Object.fromEntries(properties), required };
  return { name, ...description && { description }, inputSchema };
}

const server = (rows: string): Tool[] => rows.trim().split("\n").map(toolOf);

export const SERVERS = {
  forge: server(`
    search_code | Finds source code across repositories. | query
    get_file | Returns the contents of a file. | repo path ref?
    list_issues | Lists the issues of a repository. | repo state?=open,closed label?
    get_issue | Returns one issue with its comments. | repo issue_number
    create_issue | Files a new issue. | repo title body?
    update_issue | Changes the title, state or assignee of an issue. | repo issue_number title? state?=open,closed assignee?
    add_issue_comment | Writes a comment on an issue. | repo issue_number body
    delete_issue_comment | Deletes a comment for good. | repo comment_id
    list_labels | Lists the labels of a repository. | repo
    set_issue_labels | Replaces the labels of an issue. | repo issue_number labels
    delete_label | Deletes a label. | repo name
    list_pull_requests | Lists pull requests. | repo state?=open,closed
    get_pull_request_diff | Returns the changes of a pull request. | repo pull_request_number
    create_pull_request | Proposes the changes of a branch. | repo title head base
    create_review | Approves a pull request or asks for changes. | repo pull_request_number verdict=approve,reject
    merge_pull_request | Merges a pull request. | repo pull_request_number
    list_branches | Lists branches. | repo
    create_branch | Starts a branch from a commit. | repo name from?
    delete_branch | Deletes a branch. | repo name
    update_file | Commits new contents for a file. | repo path branch content
    list_pipelines | Lists recent CI runs with their status. | repo branch?
    get_job_log | Returns the output of a CI job. | repo pipeline_id
    retry_pipeline | Runs a failed pipeline again. | repo pipeline_id
    list_releases | Lists releases. | repo
    create_release | Publishes a release from a tag. | repo tag notes?
    list_deployments | Lists deployments with their environments. | repo
    create_deployment | Deploys a commit to an environment. | repo ref environment
    delete_repository | Deletes a repository with all its history. | repo
  `),
  warehouse: server(`
    list_projects | Lists the user's database projects.
    get_project | Returns the details of a project. | project_id
    create_project | Provisions a project. | name region
    pause_project | Pauses a project. | project_id
    list_tables | Lists the tables of a schema with their columns. | project_id schema?
    list_extensions | Lists installed extensions. | project_id
    list_migrations | Lists applied migrations. | project_id
    apply_migration | Applies a DDL migration to the database. | project_id name sql
    execute_sql | Executes raw SQL in the database. | project_id query
    get_logs | Returns the logs of a service. | project_id service=api,database,auth
    get_advisors | Returns security and performance notices. | project_id
    get_api_keys | Returns the API keys of a project. | project_id
    generate_types | Generates TypeScript types from the schema. | project_id
    list_branches | Lists development branches. | project_id
    create_branch | Creates a development branch. | project_id name
    delete_branch | Deletes a development branch. | branch_id
    merge_branch | Merges a branch's migrations to production. | branch_id
    search_docs | Searches the documentation. | query
  `),
  browser: server(`
    navigate_page | Goes to a URL. | url
    list_pages | Lists the open tabs.
    close_page | Closes a tab. | page_id
    take_snapshot | Returns the elements of the page as text.
    take_screenshot | Returns a picture of the page. | full_page?
    click | Clicks an element. | element_id
    hover | Moves the pointer over an element. | element_id
    fill | Types text into an input. | element_id value
    upload_file | Uploads a file through an input. | element_id path
    handle_dialog | Accepts or dismisses a dialog. | choice=accept,dismiss
    wait_for | Waits until some text appears. | text
    resize_page | Resizes the viewport. | width height
    emulate_network | Throttles the connection. | speed=offline,slow,fast
    list_console_messages | Lists what the page has logged.
    list_network_requests | Lists the requests of the page.
    get_network_request | Returns one request with its response. | request_id
    start_trace | Starts recording a performance trace.
    stop_trace | Stops the performance trace.
    evaluate_script | Evaluates JavaScript in the page. | script
  `),
  billing: server(`
    list_customers | Lists customers. | email?
    create_customer | Creates a customer. | name email?
    list_products | Lists products.
    create_product | Creates a product. | name
    list_prices | Lists the prices of a product. | product?
    create_price | Creates a price for a product. | product amount currency
    create_payment_link | Creates a link at which to buy something. | price quantity
    list_invoices | Lists invoices. | customer?
    create_invoice | Drafts an invoice. | customer
    create_invoice_item | Adds a line to an invoice. | customer price invoice
    send_invoice | Emails an invoice to its customer. | invoice
    get_balance | Returns the account's balance.
    list_payments | Lists payments. | customer?
    create_refund | Refunds a payment. | payment amount?
    list_subscriptions | Lists subscriptions. | customer? status?=active,past_due
    update_subscription | Changes the plan of a subscription. | subscription price
    cancel_subscription | Cancels a subscription. | subscription
    create_coupon | Creates a coupon. | name percent_off
    list_disputes | Lists disputes.
    update_dispute | Submits evidence for a dispute. | dispute evidence
  `),
  machine: server(`
    list_directory | Lists the files of a directory. | path
    search_files | Finds files by name or content. | path pattern
    read_file | Returns the text of a file. | path
    read_image | Returns an image or other media file. | path
    get_file_info | Returns the size and dates of a file. | path
    write_file | Writes a file, replacing what it held. | path content
    edit_file | Changes some lines of a file. | path old_text new_text
    create_directory | Creates a directory. | path
    move_file | Moves or renames a file. | source destination
    delete_file | Deletes a file. | path
    run_command | Runs a shell command. | command
    list_processes | Lists running processes with their CPU use.
    kill_process | Ends a process. | pid
  `),
  chat: server(`
    list_channels | Lists channels.
    get_channel_history | Returns the recent messages of a channel. | channel_id
    search_messages | Searches messages. | query
    post_message | Posts a message to a channel. | channel_id text
    add_reaction | Adds an emoji to a message. | channel_id message_id emoji
    delete_message | Deletes a message. | channel_id message_id
    create_channel | Creates a channel. | name
    archive_channel | Archives a channel. | channel_id
    list_users | Lists the members of the workspace.
    invite_user | Invites someone to a channel. | channel_id user_id
  `),
};

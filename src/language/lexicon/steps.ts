/**
 * Prerequisite steps. A row is `words > words`: a tool whose name holds one of those on
 * the left is seldom of use without a tool whose name holds one of those on the right.
 */
export const STEPS = `
click, tap, type, fill, hover, drag, swipe, select option, press, upload > snapshot, element, hierarchy
type, fill, select option, dialog, upload, wait > click, tap
click, fill, type, screenshot, snapshot, console, network, resize, emulate, evaluate, cookie > navigate, goto
create pull request, create merge request > create branch, push, commit
create branch > create file, update file, push file
commit > add, stage, status, diff
push file, update file, edit file, write file, edit block > get file, read file, search file
move file, rename file, delete file > list directory, create directory
merge > status, check, get review, list review, approval
review > diff, file
log, output > list job, list run, list build, list pipeline, list pod
query, sql, aggregate > list table, describe table, schema, list database, list collection
create record, update record, insert > schema, describe table, list table, list field
send message, post message, history > list channel, list chat
reply, forward, download attachment > search, read, thread
create event, update event > list calendar, list event, free busy, availability
assign, assignee, invite, mention > list user, search user, member
transition, move card, move task > list status, list transition, get list, list section
launch, install > list device, boot, build
build, test > list scheme, default
refund > list payment, list charge, list transaction
create invoice, create subscription, payment link > list customer, list price, list product
create price > create product
start > stop, status, result, output
crawl, async, batch > status
stop > start, list
kill, terminate > list process, list session, list app
start trace, start recording, start video > stop trace, stop recording, stop video
select page, close page, select tab, close tab > list page, list tab
screenshot, tap, click, swipe, type, element > list device, list simulator
find, count, insert, index > list collection, list database, connect
migration > list table, list migration
deploy, rollback, promote > list deployment, list release, status
scale, restart > list process, list service, list instance
create issue, create task, create card, create ticket > list project, list team, list board, get list
update issue, update task, update card, update ticket > search, list status, list label
create deal, update deal > pipeline, stage, search
create note, create engagement, association > search, association, create association
publish > update entry, get entry, search entry
create invoice > create invoice item, finalize invoice, send invoice
payment link > create price, create product
reaction, pin > history, read message, get message
update page, append, update note, update document > search, get page, read note, get document
query metric, query log, query prometheus > list datasource, list metric, label
direction, distance, elevation, nearby, forecast > geocode
move, archive, assign, close, complete > search
create item, create row, update item, update row > list board, list column, schema, get board
create entry, update entry, create document > content type, schema
pause subscription, cancel subscription, update subscription > list subscription, list customer
create order, create draft order, create quote > list product, search product, list customer
create transaction, create expense, create bill > list account, list category, list contact
send campaign, create campaign > list audience, list template, list segment
accept, reject, approve > list request, list pending, list approval
analyze insight, stop trace > start trace
create record, update record, delete record > list zone, list domain, list base
create connector, connect node > create shape, create node
set fill, set text, move node, resize node, delete node, clone node > selection, document, node
update value, append value, format cell, insert row > get value, metadata
create workout, create routine > exercise
create call, send sms > list number, list agent
create post, update post > list category, list tag, list term
create card, create chart, create question > list database, list table, dashboard
chat, generate, completion > list model
call service, turn on, turn off, set state > list entity, list device, get state
add track, play, queue > search, list device
place order, create order > quote, account, position
`;

/** Words of software work. ../lexicon.ts explains the rows. */
export const SOFTWARE = `
# Abbreviations
repo = repository
pr = pull request = mr = merge request = change request
config = configuration = setting = preference = conf = cfg
env = environment
var = variable
db = database
dir = directory = folder
app = application
org = organization
msg = message
info = information = detail = metadata
stat = statistic = metric
auth = authentication = login = sign in = log in
authz = authorization = permission
admin = administrator
dep = dependency
pkg = package
lib = library
func = function = fn
param = parameter = argument = arg
spec = specification
prod = production
dev = development
ws = workspace
proj = project
img = image = picture = pic = photo
vid = video = clip = movie = recording
sim = simulator = emulator
k8s = kubernetes = kube = kubectl
vm = virtual machine = instance
ns = namespace
svc = service
lb = load balancer
cert = certificate = ssl = tls
vuln = vulnerability = cve
perf = performance
ui = user interface = screen
js = javascript
ts = typescript
py = python
md = markdown
regex = regular expression
tx = txn = transaction
qty = quantity
addr = address
attr = attribute = property = field
ref = reference
rev = revision = version
cmd = command
proc = process
mem = memory = ram
kv = key value
ai = artificial intelligence = llm
ml = machine learning
tts = text to speech
stt = speech to text = transcribe
ocr = text recognition
a11y = accessibility
i18n = l10n = localization = translation = locale
mac = macos
postgres = postgresql = pg
mongo = mongodb
dupe = duplicate
sub = subscription
rg = resource group
iac = infrastructure as code
rbac = role based access
gh = github
ext = extension = plugin = addon = add on
creds = credentials
perm = permission
desc = description
num = number
avg = average = mean
max = maximum = highest
min = minimum = lowest
prev = previous
tmp = temp = temporary
src = source
dest = destination
acct = account
mgmt = management
convo = conversation
appt = appointment
infra = infrastructure
pv = pvc = persistent volume
rls = row level security
fk = foreign key
crm = customer relationship
nav = navigation
wip = work in progress = draft

# Version control and review
codebase, source, monorepo > repository, code, file
readme, changelog, license, dockerfile, makefile, manifest, lockfile, module > file, content
typo, misspelling, spelling, wording, hardcoded > file, content, edit, text
diff = patch = change = changeset
hotfix, trunk, master, main > branch
committed, pushed, sha, checked in > commit
who wrote, who changed, last touched, who introduced, authored > blame, commit, history
history = log = timeline = activity
what changed, since, between > diff, compare, commit, history
uncommitted, unstaged, working tree, dirty > status, diff
feedback, remark, nit, critique, suggestion > comment, review, note, discussion
comment = note = reply = remark
thread = discussion = conversation
heads up, pointer, explanation, saying, mention > comment, note, message
inline, line by line > review comment, diff, thread
approval, approve, sign off, lgtm, reviewer > review, approval
conflict, behind, out of date, rebase > branch, merge, conflict
release = version = tag
release notes, changelog > release, commit, tag
snippet = gist = paste
contributor = collaborator = maintainer = member
usage, caller, call site, defined, implemented, referenced, mentioned > search code, reference, symbol, definition
everywhere, anywhere, where > search
class, method, function, interface > symbol, code, definition
emoji = reaction
thumbs up, upvote, heart, like > reaction, vote
contribute, propose, submit the change, for review > pull request
shelve, set aside, park > stash
switch to, check out, get on > checkout, branch, switch, select, use, context
origin, upstream > remote, push, pull, fetch
backport > cherry pick, branch
undo, unstage, throw away > reset, restore, revert
protected, required review, force push > protection, rule, branch
codeowner, owns, responsible > owner, team, member
fix, refactor, implement, rewrite, debug, patch > code, file
my changes, local changes, what i changed, modified files, pending changes > status, diff
wip, half done, unfinished work > stash, commit
squash, reword, amend > commit, rebase
annotated, semver, cut > tag, release
worktree, submodule > repository, worktree

# Builds, tests and releases
ci = pipeline = workflow = build
ci, cd, nightly, github actions > job, run, action, check, status
step, stage > job, task
green, red, passing, pass, failing, broken > status, check, result, run
fail, broke, crash, blew up, went wrong, error, exception > log, error, failure, output
why, root cause, diagnose, debug, troubleshoot, investigate > log, event, error, detail
log = output = console
stack trace = stacktrace = traceback = backtrace = call stack
flaky, intermittent, unstable > flaky, test
unit test, e2e, smoke, regression, qa, spec > test, suite, case
covered, untested, exercise > coverage
compile = build
artifact = asset = binary
nightly, daily, weekly, hourly, cron, recurring, every day, every week, every morning > schedule, cron
lint = validate = check = verify
valid, syntax, sanity check, well formed > validate, lint, check
deploy = deployment = rollout = release
rollback = revert = undo = roll back
staging, production, prod, preview, sandbox > environment, deployment
flag = toggle = feature flag = feature gate = gate = switch
experiment = ab test = split test
variant = variation = treatment
rollout, percent, beta, cohort, audience > targeting, segment, rule
runner = agent = executor
hook = webhook = callback
delivery > event, webhook
library, dependency, npm, pip, crate, gem > package, dependency
outdated, upgrade, bump, latest > version, update
breakpoint, debugger, step through, pause > debug, breakpoint, stack, variable
stuck, hanging, queued, waiting, in flight > status, cancel, pending, running
gate, manual step, waiting for approval > approval, approve, play
live, shipped, went out, released > deployment, release, version
last good, previous version, known good > rollback, release, version, history
canary, blue green, gradual > rollout, traffic, deployment
kill switch, dark launch > flag, toggle
code smell, technical debt, quality gate, duplication > quality, issue, measure, analysis
benchmark, load test, stress test > performance, test, run
openapi, swagger, endpoint, route > api, specification, schema, collection
mock server, fixture > mock, example
sdk, framework > library, documentation
cache, stale, derived data, from scratch > clean, cache, purge
automation = workflow = scenario = flow = zap
execution = run = invocation
trigger, when, whenever, every time > trigger, automation, rule, filter, webhook
integration = connector = connection
activate, switched on, paused, go live > activate, workflow, status
base url, staging values, placeholder > environment, variable
test run, test plan, regression suite, manual test > test case, run, plan
visual regression, pixel, baseline > snapshot, screenshot, build
string, copy, untranslated, translator > translation, key, locale
significant, winner, lift, control group > experiment, result, metric
dependency, vulnerable, cve, outdated package > dependabot, advisory, audit, vulnerability
testflight, beta tester, app store, play store, submission > build, beta, version, review
node, step, branch of the flow, credential > node, workflow
monorepo, workspace, target, generator > project, workspace, task
deprecated, breaking change, migration guide, changelog > documentation, version, release
bundle size, tree shake, minified > size, bundle, package
ping, call, notify, post to, whenever > webhook
vulnerable code, security review, injection, hardcoded secret > hotspot, issue, finding, scan
complexity, lines of code, maintainability, debt > measure, metric

# Issues and planning
issue = ticket = bug = work item = story
task = todo = to do = action item = chore
defect, bug report, feature request, incident, problem, complaint > issue, ticket
card, task, todo, epic > issue, item
subtask = sub issue = child = checklist item
epic = initiative = parent
sprint = iteration = cycle = milestone
board = kanban
column, lane, swimlane > list, status, column, section
backlog, roadmap, queue > issue, item, project, board
label = tag = category
assignee = owner = assigned
my plate, assigned to me, my, mine, myself > me, my, current user, self, myself
deadline = due date = due
overdue, late, due > due, date, task
priority = severity = urgency
urgent, critical, blocker, p0, p1 > priority
blocked, blocking, depends, related, duplicate > link, dependency, relation
status = state
done, in progress, closed, reopen, resolved, completed, wontfix > status, state, transition
estimate = story point = effort
worklog = time entry = timesheet = time tracking
hour, time spent, billable > time entry, worklog, capacity
workload, loaded, bandwidth, availability, days off > capacity
stale, inactive, old, untouched > search, updated, list
move to, advance, progress, in review, in qa, ready > transition, status, move, update
owner, owns, working on, responsible, picked up, unassigned > assignee, assign, user, member
acceptance criteria, repro, steps to reproduce, details > description, issue, comment
break down, split > subtask, child, parent, sub issue
checklist, checkbox, tick > checklist, item, todo
velocity, burndown, throughput, cycle time > sprint, report, statistic
okr = goal = objective = key result
project = board = workspace = space
section = column = group
watcher = follower = subscriber
timer, clock in, clock out, track time > time entry, timer, tracking
sprint, iteration > cycle, milestone, version
carry over, roll over, slip, unfinished, leftover > transfer, move, update
log _ hour, spent, worked on > worklog, time, entry
done, finished, ticked off, checked off > complete, close
triage, inbox, intake > issue, request, notification
area, workstream > project, section, module
drop a line, write on, ask on, saying > comment, note

# Files and the local machine
file = document
subfolder, subdirectory, desktop, downloads > directory, folder
tree, hierarchy, layout, structure, nested > tree, directory
size, big, large, space, disk usage > size, info
modified, created, timestamp, last changed, how old > info, metadata, modified
content = body = text
says, contain, inside > content, read
grep = search = find
zip = archive = compress = gzip = tar
process = pid = program
hog, hung, frozen, stuck, runaway, running > process, session
terminal = shell = command line = console = bash = cli
script, npm, make, dev server, repl > command, process, run, execute
clipboard = pasteboard
attachment = attached file = upload
sort into, organize, tidy, reorganize > move, directory
rename > move
append, insert, add a line, add a section, replace, tweak, fix, bump > edit, update, patch, append
biggest, largest, smallest, heaviest > size, list, usage
port, listening > process, port, network
ssh, remote host, sftp, scp > remote, connection, command, upload

# Browsers and devices
website = site = webpage = web page = page
url = link = address
homepage, landing page, storefront, web app, portal > navigate, page, url, browser
go to, visit, open, browse, load, head to > navigate, open
button, link, menu, checkbox, icon, tab > click, element, tap
click = tap = press = hit
type = enter = input = fill
form, field, textbox, credentials, search box > fill, type, form, input
sign in, log in, login, sign up, register, checkout, submit > fill, type, click, form
dropdown, pick, choose > select, option
popup = dialog = modal = prompt = alert
screenshot = screen capture = screengrab = capture
picture, pic, image, looks like, visual, appearance > screenshot
on screen, visible, appears, displayed, shows up, layout > snapshot, element, visible, wait
dom = html = markup
until, hang on, finish loading, appears > wait
scroll = swipe = wheel
tooltip, mouse over > hover
drag = drop = drag and drop
keyboard, shortcut, hotkey, escape, enter key > key, press
width, viewport, responsive, phone, mobile, tablet > resize, viewport, emulate, device
dark mode, light mode, theme > appearance, color scheme, emulate, theme
xhr, ajax, api call, request, 404, 500, endpoint > network, request, response
javascript error, js error, warning > console, message
offline, throttle, slow connection > network, emulate
mock = stub = intercept = fake
session, logged in > cookie, storage, session
window = tab
film, clip, screencast, demo > video, record
page speed, lighthouse, web vitals, lcp > performance, trace, audit
iphone, ipad > ios, simulator, device
pixel, apk > android, emulator, device
phone, handset, hardware, physical > device
gps, coordinates > location
rotate, landscape, portrait > orientation
launch = open = start = boot
scrape = crawl = extract = fetch
online, internet, google, the web > web, search
article, blog post > page, content, url
site, website, page, dashboard, signup, login page, checkout page, web > navigate, browser
reload, refresh > navigate, reload
back, previous page > back, navigate
tick, uncheck, radio, toggle, slider > click, check, element
screen, home screen > screenshot, element, snapshot
home button, back button, volume, lock screen > button, press, key
deep link, universal link > url, open
bundle id, package name, installed > app, list
force quit, force close, relaunch > terminate, stop, launch, app
logcat, crash report, device log > log, crash
long press, double tap, pinch, flick > gesture, press, tap, swipe
push notification, permission prompt > notification, permission, alert
slow, sluggish, janky, load time, render blocking, layout shift > performance, trace, insight
leak, heap, garbage > memory, heap, snapshot
3 g, 4 g, airplane mode, no internet, connectivity > network, emulate, offline
screen reader, aria, contrast, wcag > accessibility, audit, snapshot
print > pdf
sitemap, every page, whole site, all urls, subpage > map, crawl
structured, pull out, table of, fields from > extract
competitor, pricing page, press release, sources > search, scrape, research
cross browser, safari, firefox, chrome > browser, session
enter, log in, sign in, search for, fill in, fill out > type, key, fill, input
add to cart, proceed, continue, next, submit, accept, open the menu, expand, go through > click, tap
down the page, bottom, further down, below the fold, feed > scroll, swipe
looks, look like, rendered, overlap, cut off, broken layout > screenshot
says, shown, showing, reads, text on, label > snapshot, element, text
new tab, other tab, second window > page, tab
failed request, failing call, payload, status code, headers, cors > network, request
low end, slow device, cpu throttling > emulate, cpu
died, quit unexpectedly, froze, anr, segfault > crash, log
copied, paste, copy > clipboard
send, submit, confirm, contact form > click, submit

# Design and AI
mockup, wireframe, prototype, artboard > design, frame, image, file
layer, frame, component, shape > node, element, component
color, font, typography, spacing, palette > style, token, variable, theme
icon, logo, illustration, banner, thumbnail, avatar > image, asset
model = llm
prompt = instruction
chatbot, bot, assistant > agent, ai
remember, recall, memorize, forget, fact > memory, observation, entity
relationship = relation = link = connection = edge
entity = node = object
how to, how do i, tutorial, example, manual, guide, api reference > documentation, docs, guide
fine tune, training > model, job, dataset
sticky, whiteboard, canvas > board, note, item, shape
export, asset, svg, png > image, export, download
design system, variant, instance > component, library, style
dub, voice clone, sound effect > voice, audio, speech
rag, chunk, knowledge base, retrieval > search, document, index, embedding
eval, evaluation, judge > score, experiment, dataset, trace
mock, screen, handoff, spec, redline > design, frame, node, file
latest on, recent news, what s new, find out about, look into, sources > search, research, web
similar to, like this, alternatives > similar, search
upscale, remove background, inpaint, variation > image, edit
rectangle, circle, arrow, box, connector, sticky note > shape, element, node, item
padding, margin, corner, radius, fill, stroke, opacity > style, layout, color, node
scene, mesh, material, light, camera, prefab, sprite > object, scene, asset
narration, narrator, accent, speaker, read out > voice, speech
completion, generation, token usage, hallucination > trace, observation, usage
checkpoint, weights, hyperparameter, loss curve, epoch > model, run, experiment, metric
heading, headline, caption, title, wording, copy, label > text
area, section, region, container, screen > frame, group, section
arrow, line, wire, flow > connector, connection, edge
post it, sticky > sticky note, note
line up, align, grid, arrange, tidy, spacing > position, layout, move, align
bigger, smaller, wider, taller, width, height > resize, size, scale
red, green, blue, yellow, orange, purple, black, white, grey, gray, pink > color, fill, style
round, rounded > corner, radius
youtube, iframe, loom > embed, video
player, enemy, level, collider, rigidbody, game object > node, scene, object, component
play mode, playtest, play _ game > run, project, scene, debug
texture, shader, sprite, skin > material, asset, texture
extrude, sketch, fillet, solid, cube, sphere, cylinder > object, mesh, shape, model
llama, mistral, qwen, gemma, gpt, claude, gemini > model
ask, answer > chat, generate, completion
download, install > pull
loaded, in memory > process, running, ps
voice agent, phone agent, receptionist, ivr, greeting, script > agent, prompt, call, flow
`;
